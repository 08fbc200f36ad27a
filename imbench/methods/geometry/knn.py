"""The k-nearest-neighbour classifier."""

import numpy as np

from imbench.methods.classifier import Classifier, Prediction
from imbench.methods.context import Context
from imbench.methods.estimator import Count
from imbench.methods.fold import Fold
from imbench.methods.geometry.neighbours import nearest
from imbench.methods.traits import Traits

_UNWEIGHTED = Traits(weights=False)


class KNNClassifier(Classifier):
    """k nearest neighbours: a class's probability is its share of them.

    Cover and Hart, "Nearest neighbor pattern classification", 1967. Distance is Euclidean, a nominal column counts
    0 or 1, and of rows equally near the earlier one is taken. Given weights, it learns from rows drawn by weight.

    Parameters
    ----------
    n_neighbors : int
        Lowered to the number of training rows where there are fewer.
    """

    n_neighbors: Count = 5

    @property
    def traits(self) -> Traits:
        return _UNWEIGHTED

    def _fit(self, fold: Fold, weights: np.ndarray | None, context: Context) -> None:
        self.X_, self.y_, self.levels_ = fold.X, fold.y, fold.levels

    def _predict(self, X: np.ndarray) -> Prediction:
        found, _ = nearest(self.X_, self.levels_, self.n_neighbors, X)
        cells = self.y_[found] + self.n_classes_ * np.arange(len(X))[:, None]
        votes = np.bincount(cells.ravel(), minlength=len(X) * self.n_classes_)
        return Prediction(votes.reshape(len(X), self.n_classes_) / found.shape[1])
