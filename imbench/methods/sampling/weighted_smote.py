"""Weighted SMOTE."""

import numpy as np

from imbench.methods.context import Context
from imbench.methods.fold import Fold
from imbench.methods.geometry.clustering import kmeans
from imbench.methods.geometry.neighbours import nearest
from imbench.methods.sampler import Resampling
from imbench.methods.sampling.smote import SMOTE, seeds_by_weight, smote_from_seeds


class WeightedSMOTE(SMOTE):
    """Weighted SMOTE: positives near their class's centre, and near the negatives, seed more rows.

    A baseline of the DBSRF paper, built from its outline there. Reconstructed: a row's weight is the mean of its
    closeness to the centre and to the nearest negative, each scaled from 0 for the farthest to 1 for the nearest.

    Parameters
    ----------
    ratio, factor : float
        Positives per negative afterwards, or else the number to multiply the positives by.
    k_neighbors : int
        A seed's partner is one of this many nearest positives.
    """

    def _oversample(self, fold: Fold, count: int, context: Context) -> Resampling:
        seeds = seeds_by_weight(count, seed_weights(fold, context))
        return Resampling.of(fold, added=smote_from_seeds(fold, seeds, self.k_neighbors, context))


def seed_weights(fold: Fold, context: Context) -> np.ndarray:
    centre = kmeans(fold.positives, fold.levels, 1, context.rng).centres
    return (_closeness(fold, centre) + _closeness(fold, fold.negatives)) / 2


def _closeness(fold: Fold, rows: np.ndarray) -> np.ndarray:
    """Of each positive to the nearest of these rows."""
    distances = np.sqrt(nearest(rows, fold.levels, 1, fold.positives)[1][:, 0])
    span = np.ptp(distances)
    return (distances.max() - distances) / span if span else np.ones(len(distances))
