"""What a level of `vary` does to training rows. It is never handed a test row."""

from dataclasses import dataclass, replace

import numpy as np

from imbench.data.dataset import Dataset
from imbench.methods.context import derive_seed

FEWEST_ROWS = 2
"""Thinning leaves the rarest class at least these."""


@dataclass(frozen=True)
class Variation:
    """The draws do not depend on the level, so a higher level changes the rows that a lower one does, and more."""

    label_noise: float = 0.0
    imbalance: float | None = None

    @property
    def identity(self) -> tuple[float | None, ...]:
        """Empty for a level that changes nothing, which so shares the plain data set's cells."""
        return () if self == UNVARIED else (self.label_noise, self.imbalance)

    def apply(self, data: Dataset, rows: np.ndarray, seed: int) -> tuple[np.ndarray, np.ndarray]:
        """Those of `rows` that stay, and their labels. The imbalance is of the true labels, so it comes first."""
        if self == UNVARIED:
            return rows, data.y[rows]
        sizes = np.bincount(data.y)
        if self.imbalance:
            counts = np.bincount(data.y[rows], minlength=len(sizes))
            rng = np.random.default_rng(derive_seed(seed, "imbalance"))
            rows = rows[_among_first(data.y[rows], thinned_counts(counts, sizes, self.imbalance), rng)]
        labels = data.y[rows]
        if self.label_noise:
            rng = np.random.default_rng(derive_seed(seed, "label noise"))
            labels = _with_noise(labels, len(sizes), self.label_noise, rng)
        return rows, labels

    def of_whole(self, data: Dataset, seed: int) -> Dataset:
        """For a fit on all rows, which nothing tests."""
        if self == UNVARIED:
            return data
        rows, labels = self.apply(data, np.arange(len(data.y)), derive_seed(seed, data.fingerprint, "whole"))
        groups, times = (None if column is None else column[rows] for column in (data.groups, data.times))
        return replace(
            data, X=data.X[rows], y=labels, rows=data.rows[rows], groups=groups, times=times, partitions=None
        )


UNVARIED = Variation()


def rarest_and_largest(counts: np.ndarray, sizes: np.ndarray) -> tuple[int, int]:
    """The code of the rarest class among training rows of these `counts`, and the count of the largest other one.

    The data set's `sizes` say which is rarest, so that it is the same class in every fold. On a tie, the positive one.
    """
    rarest = min(np.flatnonzero(counts).tolist(), key=lambda code: (sizes[code], -code))
    return rarest, int(np.delete(counts, rarest).max())


def thinned_counts(counts: np.ndarray, sizes: np.ndarray, imbalance: float) -> np.ndarray:
    """The rows to keep of each class. The rarest is thinned to raise the ratio, and the others are to lower it."""
    rarest, largest = rarest_and_largest(counts, sizes)
    kept = np.minimum(counts, round(imbalance * counts[rarest]))
    kept[rarest] = min(counts[rarest], max(round(largest / imbalance), FEWEST_ROWS))
    return kept


def _with_noise(labels: np.ndarray, n_classes: int, share: float, rng: np.random.Generator) -> np.ndarray:
    counts = np.bincount(labels, minlength=n_classes)
    # Rounded at random, or a class of four rows would never meet a noise of 0.1.
    wrong = np.minimum(np.floor(share * counts + rng.random(n_classes)), counts - 1)
    others = (labels + rng.integers(1, n_classes, len(labels))) % n_classes
    return np.where(_among_first(labels, wrong, rng), others, labels)


def _among_first(labels: np.ndarray, wanted: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Shuffle the rows, and mark the first `wanted[code]` of each class."""
    shuffled = rng.permutation(len(labels))
    order = shuffled[np.argsort(labels[shuffled], kind="stable")]
    in_order = labels[order]
    marked = np.empty(len(labels), bool)
    marked[order] = np.arange(len(labels)) - in_order.searchsorted(in_order) < wanted[in_order]
    return marked
