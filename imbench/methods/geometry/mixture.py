"""Gaussian mixtures of the positives. Covariances are diagonal, since a rare class seldom has the rows for more."""

import math
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from imbench.methods.fold import Fold
from imbench.methods.geometry.clustering import kmeans
from imbench.methods.geometry.encoding import OneHot
from imbench.methods.geometry.sparse_kmeans import sparse_kmeans

Rows = Any
"""A dense array, or a `csr_array`."""

_ROWS_PER_COMPONENT = 5
_ADDED_VARIANCE = 0.01
_MAX_ITERATIONS = 100
_TOLERANCE = 1e-3


class Standardiser:
    """The space that a mixture lives in: one-hot columns, without constant ones, standardised over the positives.

    Many one-hot columns are sparse, and so are not centred. A shift changes nothing about a mixture but its means.
    """

    def __init__(self, fold: Fold) -> None:
        self._one_hot = OneHot(fold.take(fold.positive_rows))
        encoded = self._dense_part(fold.positives)
        spread = (encoded - encoded[0]).std(axis=0)
        self._varying = spread > 0
        self._mean, self._spread = encoded.mean(axis=0)[self._varying], spread[self._varying]
        if self._one_hot.is_wide:
            start = self._one_hot.n_numeric
            shares = self._one_hot.sparse(fold.positives).sum(axis=0) / len(encoded)
            self._levels = start + np.flatnonzero(shares[start:] < 1)
            self._scales = 1 / np.sqrt(shares[self._levels] * (1 - shares[self._levels]))

    def transform(self, X: np.ndarray) -> Rows:
        dense = (self._dense_part(X)[:, self._varying] - self._mean) / self._spread
        if not self._one_hot.is_wide:
            return dense
        from scipy.sparse import csr_array, hstack

        return hstack([csr_array(dense), self._one_hot.sparse(X)[:, self._levels] * self._scales], format="csr")

    def _dense_part(self, X: np.ndarray) -> np.ndarray:
        one_hot = self._one_hot
        return one_hot.compact(X)[:, : one_hot.n_numeric] if one_hot.is_wide else one_hot.encode(X)


def stacked(first: Rows, second: Rows) -> Rows:
    from scipy.sparse import vstack

    return np.concatenate([first, second]) if isinstance(first, np.ndarray) else vstack([first, second], format="csr")


@dataclass(frozen=True)
class Mixture:
    """Arrays have a line for each component."""

    weights: np.ndarray
    means: np.ndarray
    variances: np.ndarray

    @classmethod
    def of_shares(cls, Z: Rows, shares: np.ndarray) -> Self:
        """The likeliest mixture, given each component's share of each row."""
        totals = shares.sum(axis=1, keepdims=True) + 1e-12
        means = shares @ Z / totals
        return cls(totals / Z.shape[0], means, shares @ (Z * Z) / totals - means * means + _ADDED_VARIANCE)

    @classmethod
    def of_labels(cls, Z: Rows, labels: np.ndarray) -> Self:
        return cls.of_shares(Z, 1.0 * (labels == np.arange(labels.max() + 1)[:, None]))

    def explain(self, Z: Rows) -> tuple[np.ndarray, np.ndarray]:
        """The log density at each row, and each component's share of it."""
        pulls = self.means / self.variances
        offsets = (self.means * pulls + np.log(2 * np.pi * self.variances)).sum(axis=1, keepdims=True)
        logs = pulls @ Z.T - (0.5 / self.variances) @ (Z * Z).T + (np.log(self.weights) - offsets / 2)
        highest = logs.max(axis=0)
        shares = np.exp(logs - highest)
        totals = shares.sum(axis=0)
        return highest + np.log(totals), shares / totals

    def bic(self, Z: Rows) -> float:
        n_parameters = 2 * self.means.size + len(self.weights) - 1
        return float(n_parameters * math.log(Z.shape[0]) - 2 * self.explain(Z)[0].sum())

    def divergence(self, other: "Mixture", noise: np.ndarray) -> float:
        """Jensen-Shannon, in bits from 0 to 1, estimated at each component's mean + deviation x `noise`."""
        total = 0.0
        for own, rival in ((self, other), (other, self)):
            points = np.concatenate(own.means[:, None] + np.sqrt(own.variances)[:, None] * noise)
            bits = 1 - np.logaddexp(0, rival.explain(points)[0] - own.explain(points)[0]) / math.log(2)
            total += own.weights[:, 0] @ bits.reshape(len(own.weights), -1).mean(axis=1) / 2
        return float(total)


def fit_mixture(Z: Rows, n_components: int, rng: np.random.Generator) -> Mixture:
    """Expectation-maximisation, started once from k-means."""
    if isinstance(Z, np.ndarray):
        labels = kmeans(Z, np.zeros(Z.shape[1], np.int64), n_components, rng).labels
    else:
        labels = sparse_kmeans(Z, n_components, rng)
    mixture, likelihood = Mixture.of_labels(Z, labels), -math.inf
    for _ in range(_MAX_ITERATIONS):
        densities, shares = mixture.explain(Z)
        before, likelihood = likelihood, densities.sum() / Z.shape[0]
        if likelihood - before < _TOLERANCE:
            break
        mixture = Mixture.of_shares(Z, shares)
    return mixture


def components_by_bic(Z: Rows, max_components: int, rng: np.random.Generator) -> np.ndarray:
    """Each row's likeliest component, as 0, 1, 2, ..., in the mixture with the lowest BIC."""
    most = min(max_components, Z.shape[0] // _ROWS_PER_COMPONENT)
    if most < 2 or not Z.shape[1]:
        return np.zeros(Z.shape[0], np.int64)
    best = min((fit_mixture(Z, size, rng) for size in range(1, most + 1)), key=lambda mixture: mixture.bic(Z))
    return np.unique(best.explain(Z)[1].argmax(axis=0), return_inverse=True)[1]
