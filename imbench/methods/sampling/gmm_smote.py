"""GMM-SMOTE."""

import numpy as np

from imbench.methods.context import Context
from imbench.methods.estimator import Count
from imbench.methods.fold import Fold
from imbench.methods.geometry.clustering import members_of
from imbench.methods.geometry.mixture import Standardiser, components_by_bic
from imbench.methods.sampler import Resampling
from imbench.methods.sampling.quotas import apportion
from imbench.methods.sampling.smote import SMOTE, smote_in_clusters


class GMMSMOTE(SMOTE):
    """GMM-SMOTE: SMOTE inside each component of a Gaussian mixture of the positives.

    A baseline of the LBMSD paper, which only names it, so every step is reconstructed: diagonal covariances, the
    number of components by BIC, and quotas in proportion to size.

    Parameters
    ----------
    ratio, factor : float
        Positives per negative afterwards, or else the number to multiply the positives by.
    k_neighbors : int
        A seed's partner is one of this many nearest positives in its component.
    max_components : int
        The most components to try; never more than one for every 5 positives.
    """

    max_components: Count = 5

    def _oversample(self, fold: Fold, count: int, context: Context) -> Resampling:
        labels = components_by_bic(Standardiser(fold).transform(fold.positives), self.max_components, context.rng)
        sizes = np.bincount(labels)
        context.notes.counts["clusters"] = len(sizes)
        added = smote_in_clusters(fold, members_of(labels), apportion(count, sizes, sizes), self.k_neighbors, context)
        return Resampling.of(fold, added=added)
