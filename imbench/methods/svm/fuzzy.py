"""SVMs in which each row has a cost of its own, with the defaults of Wei, Huang and Kang (2019)."""

from dataclasses import replace

import numpy as np

from imbench.methods.estimator import Count, Positive, Share
from imbench.methods.fold import Fold
from imbench.methods.svm.memberships import centrality, error_costs, information, tightness
from imbench.methods.svm.solver import Gamma, Solver
from imbench.methods.svm.svc import KernelClassifier
from imbench.methods.traits import Traits


class _CostPerRow(KernelClassifier):
    C: Positive = 2.0
    gamma: Gamma = 0.01

    @property
    def traits(self) -> Traits:
        return replace(super().traits, class_one="rarer")


class DECSVM(_CostPerRow):
    """An SVM with different error costs: a positive row costs the imbalance ratio times a negative one.

    Veropoulos, Campbell and Cristianini, IJCAI 1999.

    Parameters
    ----------
    C, gamma, tol, max_iter, cache_size
        As in `svm`.
    """

    def _memberships(self, fold: Fold, solver: Solver) -> np.ndarray:
        return error_costs(fold)


class FSVM(_CostPerRow):
    """A fuzzy SVM: a row counts less the farther it is from the mean of its class.

    Lin and Wang, IEEE Transactions on Neural Networks 13(2), 2002.

    Parameters
    ----------
    C, gamma, tol, max_iter, cache_size
        As in `svm`.
    delta : float
        Keeps the farthest row's membership above 0.
    """

    delta: Positive = 1e-13

    def _memberships(self, fold: Fold, solver: Solver) -> np.ndarray:
        return centrality(fold, self.delta)


class DECFSVM(FSVM):
    """A fuzzy SVM with different error costs: the memberships of `fsvm` times the costs of `dec_svm`.

    Batuwita and Palade, IEEE Transactions on Fuzzy Systems 18(3), 2010.

    Parameters
    ----------
    C, gamma, tol, max_iter, cache_size, delta
        As in `fsvm`.
    """

    def _memberships(self, fold: Fold, solver: Solver) -> np.ndarray:
        return error_costs(fold) * super()._memberships(fold, solver)


class DECFSVMJu(FSVM):
    """`dec_fsvm`, in which a row also counts less the farther it is from its nearest neighbours in its class.

    Ju et al., as described by Wei, Huang and Kang (2019). The formula is reconstructed from that paper's prose.

    Parameters
    ----------
    C, gamma, tol, max_iter, cache_size, delta
        As in `fsvm`.
    k_neighbors : int
        The paper's K.
    alpha : float
        The weight of the distance to the class mean. The neighbours get the rest.
    power : float
        The paper's M, to which the membership is raised.
    """

    k_neighbors: Count = 3
    alpha: Share = 0.5
    power: Positive = 0.5

    @property
    def traits(self) -> Traits:
        return replace(super().traits, nominal="codes")  # a mismatch counts 1 among neighbours, and 2 when one-hot

    def _memberships(self, fold: Fold, solver: Solver) -> np.ndarray:
        central, tight = super()._memberships(fold, solver), tightness(fold, self.k_neighbors, self.delta)
        return error_costs(fold) * (self.alpha * central + (1 - self.alpha) * tight) ** self.power


class DECIFSVM(DECFSVMJu):
    """`dec_fsvm_ju`, in which positives far from a plain SVM's boundary and negatives near it count more.

    Wei, Huang and Kang (2019). The formula for a row's information is reconstructed from the paper's prose.

    Parameters
    ----------
    C, gamma, tol, max_iter, cache_size, delta, k_neighbors, alpha, power
        As in `dec_fsvm_ju`. The plain SVM has the same C and gamma.
    """

    def _memberships(self, fold: Fold, solver: Solver) -> np.ndarray:
        plain = solver.separate(fold.y, self.C)
        return super()._memberships(fold, solver) * information(fold, plain.decisions)
