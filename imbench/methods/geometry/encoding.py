"""One-hot columns for methods that know nothing of nominal ones."""

import numpy as np

from imbench.methods.fold import Fold


class OneHot:
    """The numeric columns, then a column for each level that the training fold holds. An unseen level is all zeros."""

    def __init__(self, fold: Fold) -> None:
        self._numeric = np.flatnonzero(fold.levels == 0)
        self._seen = {int(column): np.unique(fold.X[:, column]) for column in np.flatnonzero(fold.levels)}

    def encode(self, X: np.ndarray) -> np.ndarray:
        """Returns `X` itself where no column is nominal."""
        if not self._seen:
            return X
        blocks = [X[:, [column]] == codes for column, codes in self._seen.items()]
        return np.ascontiguousarray(np.hstack([X[:, self._numeric], *blocks]))

    def decode(self, encoded: np.ndarray) -> np.ndarray:
        """Each nominal column takes the level with the largest value, so a blend of levels becomes a real one."""
        if not self._seen:
            return encoded
        X = np.empty((len(encoded), len(self._numeric) + len(self._seen)))
        start = len(self._numeric)
        X[:, self._numeric] = encoded[:, :start]
        for column, codes in self._seen.items():
            X[:, column] = codes[encoded[:, start : start + len(codes)].argmax(axis=1)]
            start += len(codes)
        return X
