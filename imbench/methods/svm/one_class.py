"""The region in which one class lies."""

import numpy as np

from imbench.methods.context import Context
from imbench.methods.fold import Fold
from imbench.methods.geometry.encoding import OneHot
from imbench.methods.svm.solver import TOLERANCE, Gamma, Points, Solver


class OneClassSVM:
    """A one-class SVM (Schölkopf et al. 2001) on these `rows` of a fold. With its RBF kernel it is also SVDD.

    At most a share `nu` of the rows falls outside. The decision values are those of scikit-learn's `OneClassSVM`.
    """

    def __init__(self, fold: Fold, rows: np.ndarray, nu: float, context: Context, gamma: Gamma = "scale") -> None:
        self._one_hot = OneHot(fold)
        points = Points(fold.X[rows], one_hot=self._one_hot)
        solver = Solver(points, points.resolve(gamma), context)
        start = np.clip(nu * len(rows) - np.arange(len(rows)), 0, 1)
        self._machine = solver.machine(solver.solve(np.zeros(len(rows)), np.ones(len(rows)), start))

    def decide(self, X: np.ndarray) -> np.ndarray:
        """Positive inside the region and negative outside, for rows laid out as `Fold.X`."""
        return self._machine.decide(self._one_hot.compact(X))

    def accepts(self, X: np.ndarray) -> np.ndarray:
        """Whether each row is inside. The rows on the edge are, whichever way the solver's tolerance has put them."""
        return self.decide(X) >= -TOLERANCE
