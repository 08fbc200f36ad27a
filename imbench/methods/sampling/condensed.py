"""Condensed nearest neighbour."""

import numpy as np

from imbench.methods.context import Context
from imbench.methods.estimator import Count
from imbench.methods.fold import Fold
from imbench.methods.geometry.neighbours import nearest
from imbench.methods.sampling.cleaning import Cleaner, kept_beside_rarest


class CondensedNearestNeighbour(Cleaner):
    """Condensed nearest neighbour: keep only the negatives that 1-NN needs.

    Hart, "The condensed nearest neighbor rule", 1968, in one pass as in imbalanced-learn: each negative in turn is
    kept if the positives and the negatives kept so far would misclassify it.

    Parameters
    ----------
    n_seeds : int
        The random negatives to start from.
    """

    n_seeds: Count = 1

    def _kept(self, fold: Fold, context: Context) -> np.ndarray:
        return kept_beside_rarest(fold, lambda pair: self._condensed(pair, context))

    def _condensed(self, fold: Fold, context: Context) -> np.ndarray:
        doubtful = fold.negative_rows
        found, squares = nearest(fold.positives, fold.levels, 1, fold.negatives)
        rival, rival_distance = fold.positive_rows[found[:, 0]], squares[:, 0]
        draws = np.random.RandomState(context.draw_seed()).randint(len(doubtful), size=min(self.n_seeds, len(fold)))
        kept = [np.unique(doubtful[draws])]
        # A negative that is classified rightly stays so, so only the others are looked at again.
        while len(kept[-1]):
            found, squares = nearest(fold.X[kept[-1]], fold.levels, 1, fold.X[doubtful])
            friend, distance = kept[-1][found[:, 0]], squares[:, 0]
            wrong = (rival_distance < distance) | ((rival_distance == distance) & (rival < friend))
            wrong &= friend != doubtful
            doubtful, rival, rival_distance = doubtful[wrong], rival[wrong], rival_distance[wrong]
            kept.append(doubtful[:1])
        return np.unique(np.concatenate([fold.positive_rows, *kept]))
