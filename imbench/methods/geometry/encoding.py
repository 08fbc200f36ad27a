"""One-hot columns for methods that know nothing of nominal ones: dense, sparse, or only the places of their ones."""

from typing import TYPE_CHECKING

import numpy as np

from imbench.methods.fold import Fold

if TYPE_CHECKING:
    from scipy.sparse import csr_array


class OneHot:
    """The numeric columns, then a column for each level that the training fold holds. An unseen level is all zeros."""

    def __init__(self, fold: Fold) -> None:
        self._numeric = np.flatnonzero(fold.levels == 0)
        self._seen = {int(column): np.unique(fold.X[:, column]) for column in np.flatnonzero(fold.levels)}
        self.n_numeric = len(self._numeric)
        self.width = self.n_numeric + sum(map(len, self._seen.values()))

    @property
    def is_wide(self) -> bool:
        """Whether so much of the dense form is zeros that the sparse one is worth its overhead."""
        return self.width > 100 + 4 * (self.n_numeric + len(self._seen))

    def encode(self, X: np.ndarray) -> np.ndarray:
        """The dense form. Returns `X` itself where no column is nominal."""
        if not self._seen:
            return X
        encoded = np.zeros((len(X), self.width))
        encoded[:, : self.n_numeric] = X[:, self._numeric]
        encoded[self._ones(X)] = 1.0
        return encoded

    def sparse(self, X: np.ndarray) -> "csr_array":
        from scipy.sparse import csr_array, hstack

        rows, places = (index.astype(np.int32) for index in self._ones(X))
        shape = len(X), self.width - self.n_numeric
        ones = csr_array((np.ones(len(rows)), (rows, places - self.n_numeric)), shape=shape)
        return hstack([csr_array(X[:, self._numeric]), ones], format="csr")

    def dense_or_sparse(self, X: np.ndarray) -> "np.ndarray | csr_array":
        return self.sparse(X) if self.is_wide else self.encode(X)

    def compact(self, X: np.ndarray) -> np.ndarray:
        """The numeric columns, then for each nominal one the place of its 1, or -1 for an unseen level."""
        return np.hstack([X[:, self._numeric], self._places(X)]) if self._seen else X

    def matches(self, encoded: np.ndarray, X: np.ndarray) -> bool:
        """Whether `encoded` is the dense form of `X`, without making that again."""
        if not self._seen:
            return same_values(encoded, X)
        ones = encoded[self._ones(X)]
        only_ones = (ones == 1).all() and np.count_nonzero(encoded[:, self.n_numeric :]) == len(ones)
        return bool(only_ones) and same_values(encoded[:, : self.n_numeric], X[:, self._numeric])

    def decode(self, encoded: np.ndarray) -> np.ndarray:
        """Each nominal column takes the level with the largest value, so a blend of levels becomes a real one."""
        if not self._seen:
            return encoded
        X = np.empty((len(encoded), self.n_numeric + len(self._seen)))
        start = self.n_numeric
        X[:, self._numeric] = encoded[:, :start]
        for column, codes in self._seen.items():
            X[:, column] = codes[encoded[:, start : start + len(codes)].argmax(axis=1)]
            start += len(codes)
        return X

    def _places(self, X: np.ndarray) -> np.ndarray:
        places, start = np.empty((len(X), len(self._seen)), np.int64), self.n_numeric
        for at, (column, codes) in enumerate(self._seen.items()):
            found, known = look_up(codes, X[:, column])
            places[:, at] = np.where(known, start + found, -1)
            start += len(codes)
        return places

    def _ones(self, X: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        places = self._places(X)
        known = places >= 0
        return known.nonzero()[0], places[known]


def look_up(codes: np.ndarray, values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each value's position among the sorted `codes`, and whether it is there at all."""
    found = np.minimum(codes.searchsorted(values), len(codes) - 1)
    return found, codes[found] == values


def same_values(first: np.ndarray, second: np.ndarray) -> bool:
    return np.array_equal(first, second) or np.array_equal(first, second, equal_nan=True)  # the second is slow
