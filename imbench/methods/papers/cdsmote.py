"""CDSMOTE."""

import numpy as np

from imbench.methods.context import Context
from imbench.methods.estimator import Count
from imbench.methods.fold import Fold
from imbench.methods.geometry.clustering import kmeans
from imbench.methods.papers.dbsrf import ClassDecomposition


class CDSMOTE(ClassDecomposition):
    """CDSMOTE: k-means splits the negatives, SMOTE grows the positives, and one classifier learns all classes.

    Elyan, Moreno-García and Jayne (2021). It is the scheme of `dbsrf`, with the positives counted in the mean size.

    Parameters
    ----------
    sampler : sampler or short name
    estimator : classifier or short name, optional
        By default a `random_forest` of 50 trees with `criterion: gain_ratio`.
    n_clusters : int
    """

    revision = 2

    n_clusters: Count = 2

    def _cluster(self, fold: Fold, context: Context) -> np.ndarray:
        return kmeans(fold.negatives, fold.levels, self.n_clusters, context.rng).labels

    def _typical_size(self, sizes: np.ndarray, positives: int) -> float:
        return float(sizes.sum() + positives) / (len(sizes) + 1)
