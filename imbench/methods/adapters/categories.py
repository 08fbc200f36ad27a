"""Columns as the gradient boosting libraries take them: categories as codes, and NaN for missing cells."""

import numpy as np

from imbench.methods.fold import Fold
from imbench.methods.geometry.encoding import look_up


class Categories:
    """Numbers the levels that the training fold holds from 0. An unseen level becomes a missing cell.

    Beyond `most_levels`, the rarest levels share one code. A column with under `fewest_values` cells filled becomes 0.
    """

    def __init__(self, fold: Fold, most_levels: int | None = None, fewest_values: int = 1) -> None:
        self._empty = np.zeros(len(fold.levels), bool)
        if fold.has_missing:
            self._empty = np.count_nonzero(~np.isnan(fold.X), axis=0) < fewest_values
        self._codes: dict[int, tuple[np.ndarray, np.ndarray]] = {}
        for column in np.flatnonzero((fold.levels > 0) & ~self._empty).tolist():
            values = fold.X[:, column]
            seen, counts = np.unique(values[~np.isnan(values)], return_counts=True)
            self._codes[column] = seen, _pooled(counts, most_levels or len(seen))

    def encode(self, X: np.ndarray) -> np.ndarray:
        if not self._codes and not self._empty.any():
            return X
        X = np.where(self._empty, 0.0, X)
        for column, (seen, codes) in self._codes.items():
            found, known = look_up(seen, X[:, column])
            X[:, column] = np.where(known, codes[found], np.nan)
        return X


def _pooled(counts: np.ndarray, most: int) -> np.ndarray:
    """A code below `most` for each level. The commonest keep their order, and the others take the last code."""
    codes = np.full(len(counts), most - 1)
    kept = np.sort(np.argsort(-counts, kind="stable")[: most - 1])
    codes[kept] = np.arange(len(kept))
    return codes if len(counts) > most else np.arange(len(counts))
