"""Features that give the class away. Only the user knows whether they are known before the outcome."""

from itertools import pairwise

import numpy as np

_LEAST_ROWS = 10
_MOST_ROWS = 2_000
_FEW_VALUES = 50
_NEARLY_ALL = 0.98


def give_aways(X: np.ndarray, y: np.ndarray, levels: np.ndarray) -> list[int]:
    """Columns that alone tell the classes apart almost perfectly, or else flags that do so together."""
    rng = np.random.default_rng(0)
    if y.max() > 1:
        return _of_many_classes(X, y, levels, rng)
    classes = sorted((np.flatnonzero(y == label) for label in (1, 0)), key=len)
    if len(classes[0]) < _LEAST_ROWS:
        return []
    rare, common = (_sample(X, rows, _MOST_ROWS, rng) for rows in classes)
    alone = [
        place for place in range(len(levels)) if _accuracy(rare[place], common[place], levels[place]) >= _NEARLY_ALL
    ]
    return alone or _flags_of_the_outcome(rare, common)


def _sample(X: np.ndarray, rows: np.ndarray, most: int, rng: np.random.Generator) -> np.ndarray:
    """By column."""
    return X[rng.choice(rows, min(len(rows), most), replace=False)].T


def _of_many_classes(X: np.ndarray, y: np.ndarray, levels: np.ndarray, rng: np.random.Generator) -> list[int]:
    """An honest measurement often sets one class apart, so values must tell all of them.

    Holes count where only one class has values, or only the largest has none.
    """
    sizes = np.bincount(y)
    codes = np.flatnonzero(sizes >= _LEAST_ROWS)
    if len(codes) < 2:
        return []
    classes = [_sample(X, np.flatnonzero(y == code), max(100, 2 * _MOST_ROWS // len(codes)), rng) for code in codes]
    holes = np.array([np.isnan(rows).mean(axis=1) for rows in classes])
    filled = holes < 0.5
    by_holes = (filled.sum(axis=0) == 1) | (~filled[0] & filled[1:].all(axis=0))
    by_holes &= np.where(filled, 1 - holes, holes).min(axis=0) >= _NEARLY_ALL
    alone = [
        place
        for place in range(len(levels))
        if by_holes[place] or _tells_all([rows[place] for rows in classes], levels[place])
    ]
    if alone or 2 * sizes[0] < len(y):
        return alone
    return _flags_of_the_outcome(*(_sample(X, np.flatnonzero(side), _MOST_ROWS, rng) for side in (y > 0, y == 0)))


def _tells_all(classes: list[np.ndarray], levels: int) -> bool:
    """Whether each class stands apart from the next in the order of their values."""
    ordered = sorted(classes, key=lambda values: np.median(np.nan_to_num(values, nan=np.inf)))
    return all(_accuracy(one, other, levels) >= _NEARLY_ALL for one, other in pairwise(ordered))


def _accuracy(rare: np.ndarray, common: np.ndarray, levels: int) -> float:
    """The balanced accuracy of the best cut, or of a vote of the other rows with the same value. NaN is a value."""
    values, codes = np.unique(np.r_[rare, common], return_inverse=True)
    counts = np.array([np.bincount(part, minlength=len(values)) for part in np.split(codes, [len(rare)])])
    sizes = counts.sum(axis=1, keepdims=True)
    shares, best = counts / sizes, 0.0
    if levels or len(values) <= _FEW_VALUES:
        best = (shares * ((counts - 1) / sizes > shares[::-1])).sum() / 2
    if not levels:
        lead = shares[0] - shares[1]
        missing = lead[-1] if np.isnan(values[-1]) else 0.0  # these rows may go with either side of the cut
        below = np.cumsum(lead)
        best = max(best, (1 + np.abs(np.r_[below, below[:-1] + missing]).max()) / 2)
    return float(best)


def _flags_of_the_outcome(rare: np.ndarray, common: np.ndarray) -> list[int]:
    """Such as a flag for each kind of failure: constant in the common class, and one is raised in most rare rows."""
    constant = np.flatnonzero((common == common[:, :1]).all(axis=1))
    raised = rare[constant] != common[constant, :1]
    telling = raised.sum(axis=1) >= _LEAST_ROWS
    return constant[telling].tolist() if raised[telling].any(axis=0).mean() >= 0.9 else []
