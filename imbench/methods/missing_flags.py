"""A 0/1 column that says where a cell was filled, for columns whose holes tell something about the class."""

from dataclasses import replace

import numpy as np

from imbench.methods.fold import Fold

FEWEST_HOLES = 5
_ALPHA = 0.001
"""The chance that random holes bring any flag in a fold. It is low, since a run has a hundred folds."""


def telling_columns(fold: Fold) -> np.ndarray:
    """Fisher's exact test of each class against the rest, with Bonferroni's correction.

    Of columns with the same holes, only the first is given.
    """
    holes = np.isnan(fold.X)
    suspects = np.flatnonzero(holes.sum(axis=0) >= FEWEST_HOLES).tolist()
    columns = np.array(sorted({holes[:, at].tobytes(): at for at in reversed(suspects)}.values()), np.int64)
    if not len(columns):
        return columns
    from scipy.stats import hypergeom

    by_class = np.array([holes[fold.y == code][:, columns].sum(axis=0) for code in range(fold.n_classes)])
    # Too few holes in one class are too many in another, so one tail is enough.
    p = hypergeom.sf(by_class - 1, len(fold), fold.class_counts[:, None], by_class.sum(axis=0))
    return columns[p.min(axis=0) * p.size < _ALPHA]


def with_flags(prepared: np.ndarray, raw: np.ndarray, columns: np.ndarray) -> np.ndarray:
    """The flags go last, so that no column moves."""
    return np.hstack([prepared, np.isnan(raw[:, columns])]) if len(columns) else prepared


def flagged_fold(prepared: Fold, raw: np.ndarray, columns: np.ndarray, nominal: bool) -> Fold:
    """Samplers do not blend a nominal column."""
    levels = np.concatenate([prepared.levels, np.full(len(columns), 2 if nominal else 0)])
    return replace(prepared, X=with_flags(prepared.X, raw, columns), levels=levels)


def with_flags_rounded(resampled: Fold, count: int) -> Fold:
    """For flags that a sampler took as numbers."""
    X = resampled.X.copy(order="K")
    X[:, -count:] = X[:, -count:] > 0.5
    return replace(resampled, X=X)
