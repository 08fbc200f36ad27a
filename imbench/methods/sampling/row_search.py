"""Our neighbour search, in the shape that imbalanced-learn's undersamplers take as `n_neighbors`.

Those samplers touch features only through the search. So they are given row numbers as their one column, and the
search looks the rows up. Nominal columns then count 0 or 1, and a row is never mistaken for its duplicate.
"""

from copy import copy
from typing import Any, Self

import numpy as np
from sklearn.neighbors import KNeighborsClassifier

from imbench.methods.fold import Fold
from imbench.methods.geometry.neighbours import nearest, nearest_to_rows


class RowSearch(KNeighborsClassifier):
    """It returns fewer neighbours than asked for where the rows run out."""

    def __init__(self, fold: Fold, n_neighbors: int, n_jobs: int | None = None) -> None:
        self.fold = fold
        self.n_neighbors = n_neighbors
        self.n_jobs = n_jobs

    def __sklearn_clone__(self) -> Self:
        return copy(self)  # the fold is never changed, so it need not be copied

    def fit(self, X: np.ndarray, y: Any = None) -> Self:
        self.rows_ = X[:, 0]
        return self

    def kneighbors(self, X: np.ndarray, n_neighbors: int | None = None, return_distance: bool = True) -> Any:
        """Queries that are all among the fitted rows come first in their own lists, as the library expects."""
        fold, k = self.fold, n_neighbors or self.n_neighbors
        places = np.full(len(fold), -1)
        places[self.rows_] = np.arange(len(self.rows_))
        own = places[X[:, 0]]
        if (own >= 0).all():
            found, squares = nearest_to_rows(fold.X[self.rows_], fold.levels, k - 1, own)
            found, squares = np.column_stack([own, found]), np.column_stack([np.zeros(len(own)), squares])
        else:
            found, squares = nearest(fold.X[self.rows_], fold.levels, k, fold.X[X[:, 0]])
        return (np.sqrt(squares), found) if return_distance else found

    def predict(self, X: np.ndarray) -> np.ndarray:
        labels = self.fold.y[self.rows_[self.kneighbors(X, return_distance=False)]]
        return (2 * labels.sum(axis=1) > labels.shape[1]).astype(np.int64)
