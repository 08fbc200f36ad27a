"""SMOTEBoost."""

from imbench.methods.context import Context
from imbench.methods.ensemble.boosting import ProbabilityBoosting, Resampler
from imbench.methods.ensemble.ensemble import RareClassEnsemble, with_new_positives
from imbench.methods.estimator import Count
from imbench.methods.fold import Fold
from imbench.methods.sampling.quotas import Ratio, shortfall
from imbench.methods.sampling.smote import smote_rows


class SMOTEBoostClassifier(ProbabilityBoosting, RareClassEnsemble):
    """SMOTEBoost: AdaBoost.M2 with fresh SMOTE rows, each of the mean weight, in every round.

    Chawla, Lazarevic, Hall and Bowyer (2003).

    Parameters
    ----------
    ratio : float
        Positives per negative in each round.
    k_neighbors : int
    """

    _measures_distances = True

    ratio: Ratio = 1.0
    k_neighbors: Count = 5

    def _resampler(self, fold: Fold, context: Context) -> Resampler:
        count = shortfall(fold, self.ratio)
        return lambda weights: with_new_positives(fold, weights, smote_rows(fold, count, self.k_neighbors, context))
