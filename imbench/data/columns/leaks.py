"""Features that give the class away. Only the user knows whether they are known before the outcome."""

import numpy as np

_LEAST_ROWS = 10
_MOST_ROWS = 2_000
_FEW_VALUES = 50
_NEARLY_ALL = 0.98


def give_aways(X: np.ndarray, y: np.ndarray, levels: np.ndarray) -> list[int]:
    """Columns that alone tell the classes apart almost perfectly, or else flags that do so together."""
    rng = np.random.default_rng(0)
    classes = sorted((np.flatnonzero(y == label) for label in (1, 0)), key=len)
    if len(classes[0]) < _LEAST_ROWS:
        return []
    rare, common = (X[rng.choice(rows, min(len(rows), _MOST_ROWS), replace=False)].T for rows in classes)
    alone = [
        place for place in range(len(levels)) if _accuracy(rare[place], common[place], levels[place]) >= _NEARLY_ALL
    ]
    return alone or _flags_of_the_outcome(rare, common)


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
