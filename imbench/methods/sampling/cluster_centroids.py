"""Undersampling by prototypes."""

import numpy as np

from imbench.methods.context import Context
from imbench.methods.fold import Fold
from imbench.methods.geometry.clustering import kmeans
from imbench.methods.sampler import Resampling
from imbench.methods.sampling.quotas import negatives_to_keep
from imbench.methods.sampling.undersampler import UnderSampler


class ClusterCentroids(UnderSampler):
    """Cluster centroids: the negatives are replaced by their k-means centres.

    As imbalanced-learn's ClusterCentroids with soft voting. A centre holds the mode of a nominal column, and centres
    repeat where the negatives have too few distinct rows.

    Parameters
    ----------
    ratio : float
        Positives per negative afterwards.
    """

    def _resample(self, fold: Fold, context: Context) -> Resampling:
        count = negatives_to_keep(fold, self.ratio)
        if count == len(fold.negative_rows):
            return Resampling.of(fold)
        centres = kmeans(fold.negatives, fold.levels, count, context.rng).centres
        return Resampling(fold.positive_rows, centres[np.arange(count) % len(centres)], np.zeros(count, np.int64))
