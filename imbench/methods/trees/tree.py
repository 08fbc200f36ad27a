"""What C4.5 and CART share."""

import numpy as np

from imbench.kernels.compiler import plain
from imbench.kernels.tree.columns import Columns
from imbench.kernels.tree.nodes import Tree
from imbench.kernels.tree.prediction import class_shares
from imbench.methods.classifier import Classifier, Prediction
from imbench.methods.context import Context
from imbench.methods.fold import Fold
from imbench.methods.traits import Traits

NO_DEPTH_LIMIT = 2**30
_ANY_TREE = Traits(any_rows=True, by_column=True, any_unit=True)
_MANY_CLASSES, _WORTH_PACKING = 12, 50_000
_SMALL_BAG = 20  # a bag of under one row in this many is quicker to sort than to pick from the fold's sorted rows


class TreeClassifier(Classifier):
    """A subclass writes `_build`. All trees on one fold share its sorted columns."""

    revision = 2

    @property
    def traits(self) -> Traits:
        return _ANY_TREE

    @property
    def _smoothing(self) -> float:
        return 0.0

    def _build(self, columns: Columns, weights: np.ndarray, context: Context) -> Tree:
        raise NotImplementedError

    def _fit(self, fold: Fold, weights: np.ndarray | None, context: Context) -> None:
        if weights is None:
            weights = np.ones(len(fold))
        elif len(fold) > 2000 and _SMALL_BAG * np.count_nonzero(weights) < len(fold):
            rows = np.flatnonzero(weights)
            fold, weights = fold.take(rows), weights[rows]
        columns = fold.shared("columns", lambda: Columns(fold.X, fold.y, fold.levels, fold.n_classes))
        self._tree = tree = self._build(columns, plain(weights), context)
        self._places: np.ndarray | None = None
        if fold.n_classes >= _MANY_CLASSES and tree.counts.size > _WORTH_PACKING:
            self._places = np.flatnonzero(tree.counts)
            self._tree = tree._replace(counts=tree.counts.take(self._places))

    @property
    def tree_(self) -> Tree:
        """Most nodes hold few of many classes. Such a tree is kept without its zeros, or a forest would fill memory."""
        if self._places is None:
            return self._tree
        counts = np.zeros((len(self._tree.links), self.n_classes_ + 1))
        counts.put(self._places, self._tree.counts)
        return self._tree._replace(counts=counts)

    def _predict(self, X: np.ndarray) -> Prediction:
        return Prediction(class_shares(*self.tree_, plain(X), self._smoothing))
