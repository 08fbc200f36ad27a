"""How much each row counts in a fuzzy SVM. Every measure compares a row with the others of its class."""

from collections.abc import Callable

import numpy as np

from imbench.methods.fold import Fold
from imbench.methods.geometry.neighbours import nearest

_NEIGHBOURS_AT_ONCE = 10  # one search serves every K that the swarm tries


def error_costs(fold: Fold) -> np.ndarray:
    """w: the imbalance ratio for a positive row, 1 for a negative one."""
    negatives, positives = fold.class_counts
    return fold.shared("error costs", lambda: np.where(fold.y == 1, negatives / positives, 1.0))


def centrality(fold: Fold, delta: float) -> np.ndarray:
    """s = 1 − d/(max d + δ), where d is the distance to the class mean, as if on one-hot columns."""

    def of_class(rows: np.ndarray) -> np.ndarray:
        X = fold.X[rows]
        numeric = X.compress(fold.levels == 0, axis=1)
        squares = ((numeric - numeric.mean(axis=0)) ** 2).sum(axis=1)
        for codes in X.T[fold.levels > 0].astype(np.int64):
            shares = np.bincount(codes) / len(rows)
            squares += ((1 - shares) ** 2 + ((shares**2).sum() - shares**2))[codes]
        return _falling(np.sqrt(squares), delta)

    return fold.shared(("centrality", delta), lambda: _by_class(fold, of_class))


def tightness(fold: Fold, k: int, delta: float) -> np.ndarray:
    """1 − (D − min D)/(max D − min D + δ), where D is the mean distance to the `k` nearest rows of the class."""
    searched = max(k, _NEIGHBOURS_AT_ONCE)

    def of_class(rows: np.ndarray) -> np.ndarray:
        if len(rows) == 1:
            return np.ones(1)
        key = ("distances in class", int(fold.y[rows[0]]), searched)
        distances = fold.shared(key, lambda: np.sqrt(nearest(fold.X[rows], fold.levels, searched)[1]))
        spread = distances[:, :k].mean(axis=1)
        return _falling(spread - spread.min(), delta)

    return fold.shared(("tightness", k, delta), lambda: _by_class(fold, of_class))


def information(fold: Fold, decisions: np.ndarray) -> np.ndarray:
    """g for a positive row and g·Q for a negative one, from the decision values of a plain SVM.

    Reconstructed: the paper's formulas are lost. With a = |decision| over its class's maximum, g is (1 + a)/2 for a
    positive and (2 − a)/2 for a negative. Q brings the negatives' mean to that of the positives.
    """
    positive, negative = (_share_of_most(np.abs(decisions[rows])) for rows in (fold.positive_rows, fold.negative_rows))
    positive, negative = (1 + positive) / 2, (2 - negative) / 2
    values = np.empty(len(fold))
    values[fold.positive_rows] = positive
    values[fold.negative_rows] = negative * (positive.sum() * len(negative) / (negative.sum() * len(positive)))
    return values


def _share_of_most(values: np.ndarray) -> np.ndarray:
    return values / (values.max() or 1.0)


def _falling(distances: np.ndarray, delta: float) -> np.ndarray:
    """1 − d/(max d + δ), in a form that rounding cannot bring to 0."""
    farthest = distances.max()
    return (farthest - distances + delta) / (farthest + delta)


def _by_class(fold: Fold, measure: Callable[[np.ndarray], np.ndarray]) -> np.ndarray:
    values = np.empty(len(fold))
    for rows in (fold.negative_rows, fold.positive_rows):
        values[rows] = measure(rows)
    return values
