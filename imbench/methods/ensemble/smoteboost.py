"""SMOTEBoost."""

from imbench.methods.context import Context
from imbench.methods.ensemble.boosting import ProbabilityBoosting, Resampler
from imbench.methods.ensemble.ensemble import RareClassEnsemble, with_smote_rows
from imbench.methods.estimator import Count
from imbench.methods.fold import Fold
from imbench.methods.sampling.quotas import Ratio, raised_sizes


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
        sizes = raised_sizes(fold, self.ratio)
        counts = {code: size - fold.sizes[code] for code, size in sizes.items()}
        counts = {code: count for code, count in counts.items() if count or code == fold.by_size[-1]}
        return lambda weights: with_smote_rows(fold, weights, counts, self.k_neighbors, context)
