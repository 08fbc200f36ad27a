"""Wilcoxon's signed-rank test, with the p that `scipy.stats.wilcoxon` 1.15 gives for the non-zero differences.

SciPy counts the zeros when it chooses between the exact test and the normal one, so a tie could lower p. It also takes
up to half a second for one test with ties, and a report makes thousands.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from imbench.report.stats.ranks import ranks, settle

_EXACT_UP_TO = 50
_EXACT_WITH_TIES_UP_TO = 13


class Tested(NamedTuple):
    """An entry for each test."""

    p: np.ndarray
    """Two-sided."""
    lead: np.ndarray
    """Positive where the first method is ahead."""


def signed_ranks(differences: np.ndarray) -> Tested:
    """A test for each row. The lead is the sum of the signed ranks. Zeros are dropped; where all are zero, p is 1."""
    from scipy.special import ndtr

    differences = settle(differences)
    n = np.count_nonzero(differences, axis=1)
    signed = np.sign(differences) * (ranks(-np.abs(differences)) - (differences.shape[1] - n)[:, None])
    lead, variance = signed.sum(axis=1), np.square(signed).sum(axis=1)
    p = 2 * ndtr(-np.abs(lead) / np.sqrt(variance.clip(1)))
    untied = variance == n * (n + 1) * (2 * n + 1) // 6
    doubled = np.sort(2 * np.abs(signed)).astype(int)  # tied ranks end in a half
    for row in np.flatnonzero(n <= np.where(untied, _EXACT_UP_TO, _EXACT_WITH_TIES_UP_TO)):
        own = tuple(filter(None, doubled[row].tolist()))
        p[row] = min(1.0, 2 * _chance_of_at_most(own)[sum(own) // 2 - int(abs(lead[row]))])
    return Tested(p, lead)


@lru_cache(maxsize=1024)
def _chance_of_at_most(sizes: tuple[int, ...]) -> np.ndarray:
    """The distribution function of the sum of those `sizes` that a coin picks."""
    chances = np.zeros(sum(sizes) + 1)
    chances[0] = 1
    for size in sizes:
        chances = (chances + np.roll(chances, size)) / 2
    return chances.cumsum()


def lowest_holm_p(n_sets: int, n_pairs: int) -> float:
    """The adjusted exact p of a method that beats another on every data set."""
    return min(1.0, n_pairs * 2.0 ** (1 - n_sets))
