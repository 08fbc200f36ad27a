"""The samplers that break Tomek links: pairs of rows of different classes, each the other's nearest."""

import numpy as np

from imbench.methods.context import Context
from imbench.methods.estimator import Count
from imbench.methods.fold import Fold
from imbench.methods.geometry.neighbours import nearest, nearest_to_rows
from imbench.methods.sampling.cleaning import CleanedSMOTE, Cleaner


class TomekLinks(Cleaner):
    """Tomek links: drop each negative that forms a pair of mutual nearest neighbours with a positive.

    Tomek, "Two modifications of CNN", 1976.
    """

    def _kept(self, fold: Fold, context: Context) -> np.ndarray:
        return np.delete(np.arange(len(fold)), tomek_links(fold)[0])


class SMOTETomek(CleanedSMOTE):
    """SMOTE, and then both rows of every Tomek link are dropped.

    Batista, Bazzan and Monard, "Balancing training data for automated annotation of keywords: a case study", 2003.

    Parameters
    ----------
    ratio, factor : float
        Positives per negative before the cleaning, or else the number to multiply the positives by.
    k_neighbors : int
        A seed's partner is one of this many nearest positives.
    """

    def _kept(self, fold: Fold) -> np.ndarray:
        return np.delete(np.arange(len(fold)), np.concatenate(tomek_links(fold)))


class OneSidedSelection(Cleaner):
    """One-sided selection: keep the negatives that a few of them would misclassify, then break Tomek links.

    Kubat and Matwin, "Addressing the curse of imbalanced training sets: one-sided selection", 1997.

    Parameters
    ----------
    n_seeds : int
        The random negatives that, with all positives, make up the 1-NN classifier.
    """

    n_seeds: Count = 1

    def _kept(self, fold: Fold, context: Context) -> np.ndarray:
        negatives = fold.negative_rows
        seeds = context.rng.choice(negatives, min(self.n_seeds, len(negatives)), replace=False)
        known = np.union1d(fold.positive_rows, seeds)
        guesses = fold.y[known[nearest(fold.X[known], fold.levels, 1, fold.negatives)[0][:, 0]]]
        kept = np.union1d(known, negatives[guesses == 1])
        return np.delete(kept, tomek_links(fold.take(kept))[0])


def tomek_links(fold: Fold) -> tuple[np.ndarray, np.ndarray]:
    """The negative row of each link, and the positive one."""
    partners = nearest_to_rows(fold.X, fold.levels, 1, fold.positive_rows)[0][:, 0]
    across = fold.y[partners] == 0
    negatives, positives = partners[across], fold.positive_rows[across]
    mutual = nearest_to_rows(fold.X, fold.levels, 1, negatives)[0][:, 0] == positives
    return negatives[mutual], positives[mutual]
