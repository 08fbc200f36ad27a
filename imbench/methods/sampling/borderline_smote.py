"""Borderline-SMOTE."""

import numpy as np

from imbench.methods.context import Context
from imbench.methods.estimator import Count
from imbench.methods.fold import Fold
from imbench.methods.geometry.neighbours import negatives_around_positives
from imbench.methods.sampler import Resampling
from imbench.methods.sampling.smote import SMOTE, smote_from_seeds, uniform_draws


class BorderlineSMOTE(SMOTE):
    """Borderline-SMOTE: SMOTE from the positives whose neighbours are mostly, but not all, negative.

    Han, Wang and Mao, "Borderline-SMOTE: a new over-sampling method in imbalanced data sets learning", 2005; their
    first variant. Where no positive is on the border it falls back to SMOTE.

    Parameters
    ----------
    ratio, factor : float
        Positives per negative afterwards, or else the number to multiply the positives by.
    k_neighbors : int
        A seed's partner is one of this many nearest positives.
    m_neighbors : int
        The neighbours, of either class, that tell whether a positive is on the border.
    """

    m_neighbors: Count = 10

    def _oversample(self, fold: Fold, count: int, context: Context) -> Resampling:
        danger = positives_in_danger(fold, self.m_neighbors)
        if not len(danger):
            return self._fall_back("Borderline-SMOTE", fold, count, context)
        seeds = danger[uniform_draws(len(danger), count, context)]
        return Resampling.of(fold, added=smote_from_seeds(fold, seeds, self.k_neighbors, context))


def positives_in_danger(fold: Fold, m_neighbors: int) -> np.ndarray:
    """Those with at least half of their neighbours negative, but not all, as positions in `fold.positives`."""
    negatives, m = negatives_around_positives(fold, m_neighbors)
    return np.flatnonzero((2 * negatives >= m) & (negatives < m))
