"""ADASYN."""

from imbench.methods.context import Context
from imbench.methods.fold import Fold
from imbench.methods.geometry.neighbours import negatives_around_positives
from imbench.methods.sampler import Resampling
from imbench.methods.sampling.smote import SMOTE, seeds_by_weight, smote_from_seeds


class ADASYN(SMOTE):
    """ADASYN: SMOTE in which a positive seeds more rows the more negatives surround it.

    He, Bai, Garcia and Li, "ADASYN: adaptive synthetic sampling approach for imbalanced learning", 2008. The quotas
    add up exactly, where the paper rounds each. Where no positive has a negative neighbour it falls back to SMOTE.

    Parameters
    ----------
    ratio, factor : float
        Positives per negative afterwards, or else the number to multiply the positives by.
    k_neighbors : int
        The neighbours among which negatives are counted, and the nearest positives that a partner is drawn from.
    """

    def _oversample(self, fold: Fold, count: int, context: Context) -> Resampling:
        negatives, _ = negatives_around_positives(fold, self.k_neighbors)
        if not negatives.any():
            return self._fall_back("ADASYN", fold, count, context)
        seeds = fold.shared(("adasyn seeds", self.k_neighbors, count), lambda: seeds_by_weight(count, negatives))
        return Resampling.of(fold, added=smote_from_seeds(fold, seeds, self.k_neighbors, context))
