"""Ranks, and the tests on mean ranks over data sets (Demšar 2006). A row is a data set and a column a method.

SciPy is imported where it is used, so that `--dry-run` and CSV do not wait for it. `scipy.stats` takes longer to import
than a small report takes to make, so ranks and Friedman's statistic are computed here.
"""

import math
from functools import cache
from typing import NamedTuple

import numpy as np

ALPHA = 0.05


class Friedman(NamedTuple):
    chi_square: float
    p: float
    iman_davenport_f: float
    iman_davenport_p: float


def settle(values: np.ndarray) -> np.ndarray:
    """Round away the noise of summation, so that equal means tie."""
    return np.round(values, 12)


def ranks(values: np.ndarray) -> np.ndarray:
    """Ranks along the last axis: 1 for the highest, and the mean of their places for ties."""
    order = np.argsort(-settle(values), axis=-1)
    falling = np.take_along_axis(settle(values), order, axis=-1)
    starts = np.ones(values.shape, bool)
    starts[..., 1:] = falling[..., 1:] != falling[..., :-1]
    ties = starts.cumsum() - 1
    places = np.broadcast_to(np.arange(1.0, values.shape[-1] + 1), values.shape).ravel()
    found = np.empty(values.shape)
    np.put_along_axis(
        found, order, (np.bincount(ties, places) / np.bincount(ties))[ties].reshape(values.shape), axis=-1
    )
    return found


def wins_ties_losses(values: np.ndarray, rival: np.ndarray) -> tuple[int, int, int]:
    values, rival = settle(values), settle(rival)
    return int((values > rival).sum()), int((values == rival).sum()), int((values < rival).sum())


def friedman(values: np.ndarray) -> Friedman:
    """With the correction for ties. It also takes two methods, and methods that tie everywhere."""
    from scipy.special import chdtrc, fdtrc

    n, k = values.shape
    places = ranks(values)
    if not np.ptp(places):
        return Friedman(0.0, 1.0, 0.0, 1.0)
    spread = places - (k + 1) / 2
    chi_square = float((k - 1) * np.square(spread.sum(axis=0)).sum() / np.square(spread).sum())
    p = float(chdtrc(k - 1, chi_square))
    if (places == places[0]).all():
        # F is infinite here, and its p of 0 would overstate: give the exact chance that all data sets agree.
        tie_sizes = np.unique(places[0], return_counts=True)[1]
        orders = math.factorial(k) // math.prod(map(math.factorial, tie_sizes))
        return Friedman(chi_square, p, math.inf, 1 / orders ** (n - 1))
    f = (n - 1) * chi_square / (n * (k - 1) - chi_square)
    return Friedman(chi_square, p, f, float(fdtrc(k - 1, (k - 1) * (n - 1), f)))


def _rank_error(n_methods: int, n_sets: int) -> float:
    """The standard error of a difference of two mean ranks."""
    return math.sqrt(n_methods * (n_methods + 1) / (6 * n_sets))


def rank_gap_p(gap: float, n_methods: int, n_sets: int) -> float:
    """The two-sided p of a difference of mean ranks, before adjustment."""
    return math.erfc(abs(gap) / _rank_error(n_methods, n_sets) / math.sqrt(2))


@cache
def critical_difference(n_methods: int, n_sets: int) -> float:
    """Nemenyi's test: mean ranks further apart than this differ at the 0.05 level."""
    from scipy import stats

    quantile = float(stats.studentized_range.ppf(1 - ALPHA, n_methods, np.inf))
    return quantile / math.sqrt(2) * _rank_error(n_methods, n_sets)


def holm(p: np.ndarray) -> np.ndarray:
    """Holm's step-down adjustment."""
    order, adjusted = np.argsort(p), np.empty(len(p))
    adjusted[order] = np.maximum.accumulate(p[order] * np.arange(len(p), 0, -1))
    return adjusted.clip(max=1)
