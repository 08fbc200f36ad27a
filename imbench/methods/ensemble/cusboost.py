"""CUSBoost."""

from dataclasses import replace

import numpy as np

from imbench.methods.context import Context
from imbench.methods.ensemble.boosting import Boosting, Resampler, only
from imbench.methods.ensemble.ensemble import RareClassEnsemble
from imbench.methods.estimator import Count, PositiveShare
from imbench.methods.fold import Fold
from imbench.methods.sampling.cluster_rus import ClusterUnderSampler
from imbench.methods.traits import Traits


class CUSBoostClassifier(Boosting, RareClassEnsemble):
    """CUSBoost: discrete AdaBoost on all positives and a fresh random half of each k-means cluster of the negatives.

    Rayhan, Ahmed, Mahbub, Jani, Shatabda and Farid (2017).

    Parameters
    ----------
    n_clusters : int
    keep : float
        The share of each cluster that a round sees.
    """

    _measures_distances = True

    n_clusters: Count = 23
    keep: PositiveShare = 0.5

    @property
    def traits(self) -> Traits:
        return replace(super().traits, two_classes=True)

    def _resampler(self, fold: Fold, context: Context) -> Resampler:
        draw = ClusterUnderSampler(keep=self.keep, n_clusters=self.n_clusters).drawer(fold, context)
        return lambda weights: only(fold, np.concatenate([fold.positive_rows, draw()]), weights)
