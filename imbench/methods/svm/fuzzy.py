"""SVMs in which each row has a cost of its own, with the defaults of Wei, Huang and Kang (2019)."""

import math
from dataclasses import replace
from typing import Self

import numpy as np

from imbench.methods.context import Context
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
        return replace(super().traits, class_one="rarer", two_classes=True)

    def fit_fold(self, fold: Fold, context: Context, weights: np.ndarray | None = None) -> Self:
        super().fit_fold(fold, context, weights)
        if self._decomposed is not None:
            self.n_iter_ = sum(getattr(member, "n_iter_", 0) for member in self._decomposed.estimators_.values())
        return self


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
    rescale : bool
        Bring the memberships to a mean of 1, so that they only shift the cost between rows and do not lower it.
    """

    delta: Positive = 1e-13
    rescale: bool = False

    def _memberships(self, fold: Fold, solver: Solver) -> np.ndarray:
        factors = self._factors(fold, solver)
        costs = math.prod(factors, start=self._class_costs(fold))
        return costs / np.prod(factors, axis=0).mean() if self.rescale else costs

    def _class_costs(self, fold: Fold) -> np.ndarray:
        return np.ones(len(fold))

    def _factors(self, fold: Fold, solver: Solver) -> list[np.ndarray]:
        """Their product is each row's membership."""
        return [centrality(fold, self.delta)]


class DECFSVM(FSVM):
    """A fuzzy SVM with different error costs: the memberships of `fsvm` times the costs of `dec_svm`.

    Batuwita and Palade, IEEE Transactions on Fuzzy Systems 18(3), 2010.

    Parameters
    ----------
    C, gamma, tol, max_iter, cache_size, delta, rescale
        As in `fsvm`.
    """

    def _class_costs(self, fold: Fold) -> np.ndarray:
        return error_costs(fold)


class DECFSVMJu(DECFSVM):
    """`dec_fsvm`, in which a row also counts less the farther it is from its nearest neighbours in its class.

    Ju et al., as described by Wei, Huang and Kang (2019). The formula is reconstructed from that paper's prose.

    Parameters
    ----------
    C, gamma, tol, max_iter, cache_size, delta, rescale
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

    def _factors(self, fold: Fold, solver: Solver) -> list[np.ndarray]:
        central, tight = centrality(fold, self.delta), tightness(fold, self.k_neighbors, self.delta)
        return [(self.alpha * central + (1 - self.alpha) * tight) ** self.power]


class DECIFSVM(DECFSVMJu):
    """`dec_fsvm_ju`, in which positives far from a plain SVM's boundary and negatives near it count more.

    Wei, Huang and Kang (2019). The formula for a row's information is reconstructed from the paper's prose.

    Parameters
    ----------
    C, gamma, tol, max_iter, cache_size, delta, rescale, k_neighbors, alpha, power
        As in `dec_fsvm_ju`. The plain SVM has the same C and gamma.
    """

    def _factors(self, fold: Fold, solver: Solver) -> list[np.ndarray]:
        plain = solver.separate(fold.y, self.C)
        return [*super()._factors(fold, solver), information(fold, plain.decisions)]
