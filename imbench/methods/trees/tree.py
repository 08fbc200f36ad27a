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
        self.tree_ = self._build(columns, plain(weights), context)

    def _predict(self, X: np.ndarray) -> Prediction:
        return Prediction(class_shares(*self.tree_, plain(X), self._smoothing))
