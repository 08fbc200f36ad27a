"""KMeans-SMOTE."""

import numpy as np

from imbench.methods.context import Context
from imbench.methods.estimator import Count
from imbench.methods.fold import Fold
from imbench.methods.geometry.clustering import kmeans
from imbench.methods.geometry.pairs import mean_distance
from imbench.methods.sampler import Resampling
from imbench.methods.sampling.quotas import apportion
from imbench.methods.sampling.smote import SMOTE, smote_in_clusters


class KMeansSMOTE(SMOTE):
    """KMeans-SMOTE: SMOTE inside the clusters that positives dominate, most of all in the sparse ones.

    Douzas, Bacao and Last, "Improving imbalanced learning through a heuristic oversampling method based on k-means
    and SMOTE", 2018. A cluster counts if it has more positives than negatives, and at least 2. Where none does, it
    falls back to SMOTE.

    Parameters
    ----------
    ratio, factor : float
        Positives per negative afterwards, or else the number to multiply the positives by.
    k_neighbors : int
        A seed's partner is one of this many nearest positives in its cluster.
    n_clusters : int
        For k-means on the rows of both classes.
    """

    n_clusters: Count = 8

    def _oversample(self, fold: Fold, count: int, context: Context) -> Resampling:
        clusters = kmeans(fold.X, fold.levels, self.n_clusters, context.rng)
        labels = clusters.labels[fold.positive_rows]
        positives = np.bincount(labels, minlength=len(clusters.sizes))
        safe = np.flatnonzero((2 * positives > clusters.sizes) & (positives >= 2))
        if not len(safe):
            return self._fall_back("KMeans-SMOTE", fold, count, context)
        members = [np.flatnonzero(labels == cluster) for cluster in safe]
        quotas = apportion(count, sparsities(fold, members), positives[safe])
        return Resampling.of(fold, added=smote_in_clusters(fold, members, quotas, self.k_neighbors, context))


def sparsities(fold: Fold, clusters: list[np.ndarray]) -> np.ndarray:
    """In proportion to (mean distance)^features / size. The power would overflow, so it is taken in logarithms."""
    if len(clusters) == 1:
        return np.ones(1)
    distances = np.array([mean_distance(fold.positives[members], fold.levels) for members in clusters])
    with np.errstate(divide="ignore", invalid="ignore"):  # identical rows have no sparsity
        logs = len(fold.levels) * np.log(distances) - np.log([len(members) for members in clusters])
        return np.exp(logs - logs.max())
