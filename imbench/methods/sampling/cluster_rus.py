"""Undersampling that keeps every region of the negatives."""

from collections.abc import Callable

import numpy as np

from imbench.methods.context import Context
from imbench.methods.estimator import Count, PositiveShare
from imbench.methods.fold import Fold
from imbench.methods.geometry.clustering import kmeans
from imbench.methods.parameters import ParameterError
from imbench.methods.sampler import Resampling
from imbench.methods.sampling.quotas import apportion, negatives_to_keep, whole
from imbench.methods.sampling.random import with_negatives
from imbench.methods.sampling.undersampler import UnderSampler


class ClusterUnderSampler(UnderSampler):
    """Cluster undersampling: k-means on the negatives, then the same random share of each cluster.

    The sampling step of Rayhan et al., "CUSBoost: cluster-based under-sampling with boosting for imbalanced
    classification", 2017.

    Parameters
    ----------
    ratio : float
        Positives per negative afterwards.
    keep : float, optional
        In place of `ratio`: the share of the negatives to keep.
    n_clusters : int
    """

    keep: PositiveShare | None = None
    n_clusters: Count = 23

    def check_parameters(self) -> None:
        super().check_parameters()
        if self.keep is not None and self.ratio != 1:
            raise ParameterError("keep", "and 'ratio' both say how many rows to keep. Give one of them")

    def _resample(self, fold: Fold, context: Context) -> Resampling:
        if self._count(fold) == len(fold.negative_rows):
            return Resampling.of(fold)
        return with_negatives(fold, self.drawer(fold, context)())

    def _count(self, fold: Fold) -> int:
        if self.keep is None:
            return negatives_to_keep(fold, self.ratio)
        return max(whole(self.keep * len(fold.negative_rows)), 1)

    def drawer(self, fold: Fold, context: Context) -> Callable[[], np.ndarray]:
        """Cluster once, and return a function that draws the negatives anew at each call."""
        clusters = kmeans(fold.negatives, fold.levels, self.n_clusters, context.rng)
        labels, sizes = clusters.labels, clusters.sizes
        quotas = apportion(self._count(fold), sizes, sizes)
        # With the rows in the order of their clusters, these places hold the first `quota` rows of each.
        places = np.flatnonzero(np.arange(len(labels)) < np.repeat(sizes.cumsum() - sizes + quotas, sizes))
        return lambda: fold.negative_rows[np.argsort(labels + context.rng.random(len(labels)))[places]]
