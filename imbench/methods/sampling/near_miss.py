"""NearMiss."""

from typing import Literal

import numpy as np

from imbench.methods.context import Context
from imbench.methods.estimator import Count
from imbench.methods.fold import Fold
from imbench.methods.geometry.neighbours import nearest
from imbench.methods.geometry.pairs import farthest_distances
from imbench.methods.sampler import Resampling
from imbench.methods.sampling.quotas import negatives_to_keep
from imbench.methods.sampling.random import with_negatives
from imbench.methods.sampling.undersampler import UnderSampler


class NearMiss(UnderSampler):
    """NearMiss: keep the negatives that are nearest to the positives.

    Zhang and Mani, "kNN approach to unbalanced data distributions: a case study involving information extraction",
    2003.

    Parameters
    ----------
    ratio : float
        Positives per negative afterwards. Version 3 may keep fewer negatives.
    version : 1, 2 or 3
        By the mean distance to the nearest positives (1) or the farthest (2). Version 3 keeps the farthest of the
        negatives that are some positive's neighbours.
    n_neighbors : int
    """

    version: Literal[1, 2, 3] = 1
    n_neighbors: Count = 3

    def _resample(self, fold: Fold, context: Context) -> Resampling:
        count, rows, k = negatives_to_keep(fold, self.ratio), fold.negative_rows, self.n_neighbors
        if count == len(rows):
            return Resampling.of(fold)
        if self.version == 3:
            rows = rows[np.unique(nearest(fold.negatives, fold.levels, k, fold.positives)[0])]
        if self.version == 2:
            distances = farthest_distances(fold.positives, fold.levels, k, fold.X[rows])
        else:
            distances = np.sqrt(nearest(fold.positives, fold.levels, k, fold.X[rows])[1])
        order = np.argsort(distances.sum(axis=1) * (-1 if self.version == 3 else 1), kind="stable")
        return with_negatives(fold, rows[order[:count]])
