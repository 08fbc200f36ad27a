"""The samplers that drop rows whose neighbours disagree with them."""

from typing import Literal

import numpy as np

from imbench.methods.context import Context
from imbench.methods.estimator import Count
from imbench.methods.fold import Fold
from imbench.methods.geometry.neighbours import neighbours_in_fold
from imbench.methods.sampling.cleaning import CleanedSMOTE, Cleaner

Agreement = Literal["all", "mode"]


class EditedNearestNeighbours(Cleaner):
    """Edited nearest neighbours: drop the negatives whose neighbours disagree with them.

    Wilson, "Asymptotic properties of nearest neighbor rules using edited data", 1972.

    Parameters
    ----------
    n_neighbors : int
    kind_sel : "all" or "mode"
        A row stays if all its neighbours share its class, or if most do.
    """

    n_neighbors: Count = 3
    kind_sel: Agreement = "all"

    def _kept(self, fold: Fold, context: Context) -> np.ndarray:
        return np.flatnonzero(fits_in(fold, self.n_neighbors, self.kind_sel) | (fold.y == 1))


class RepeatedEditedNearestNeighbours(EditedNearestNeighbours):
    """Repeated editing: `enn` again and again, until it drops nothing or the negatives are the rarer class.

    Tomek, "An experiment with the edited nearest-neighbor rule", 1976. As in imbalanced-learn, each pass puts the
    negatives first, so from the second on a negative is the neighbour where a positive is equally near.

    Parameters
    ----------
    n_neighbors : int
    kind_sel : "all" or "mode"
        A row stays if all its neighbours share its class, or if most do.
    max_iter : int
        The most passes.
    """

    max_iter: Count = 100

    def _kept(self, fold: Fold, context: Context) -> np.ndarray:
        kept, rest = np.arange(len(fold)), fold
        for _ in range(self.max_iter):
            stays = fits_in(rest, self.n_neighbors, self.kind_sel)[rest.negative_rows]
            kept = kept[np.concatenate([rest.negative_rows[stays], rest.positive_rows])]
            if stays.all() or stays.sum() < len(fold.positive_rows):
                break
            rest = fold.take(kept)
        return np.sort(kept)


class AllKNN(EditedNearestNeighbours):
    """All k-NN: `enn` with 1, 2, ... neighbours in turn, until the negatives are the rarer class.

    Tomek, "An experiment with the edited nearest-neighbor rule", 1976.

    Parameters
    ----------
    n_neighbors : int
        The neighbours of the last pass.
    kind_sel : "all" or "mode"
        A row stays if all its neighbours share its class, or if most do.
    """

    def _kept(self, fold: Fold, context: Context) -> np.ndarray:
        kept = np.arange(len(fold))
        for k in range(1, min(self.n_neighbors, len(fold)) + 1):
            kept = kept[fits_in(fold.take(kept), k, self.kind_sel) | (fold.y[kept] == 1)]
            if len(kept) < 2 * len(fold.positive_rows):
                break
        return kept


class NeighbourhoodCleaningRule(Cleaner):
    """Neighbourhood cleaning: drop misclassified negatives, and the negatives around misclassified positives.

    Laurikkala, "Improving identification of difficult small classes by balancing class distribution", AIME 2001. As in
    imbalanced-learn, a positive votes on its own class, in place of its farthest neighbour.

    Parameters
    ----------
    n_neighbors : int
    """

    n_neighbors: Count = 3

    def _kept(self, fold: Fold, context: Context) -> np.ndarray:
        around = neighbours_in_fold(fold, self.n_neighbors)[fold.positive_rows]
        voters = np.column_stack([fold.positive_rows, around])[:, : self.n_neighbors]
        stays = fits_in(fold, self.n_neighbors, "mode")
        stays[around[fold.y[voters].mean(axis=1) <= 0.5]] = False
        return np.flatnonzero(stays | (fold.y == 1))


class SMOTEENN(CleanedSMOTE):
    """SMOTE, and then edited nearest neighbours on both classes.

    Batista, Prati and Monard, "A study of the behavior of several methods for balancing machine learning training
    data", 2004.

    Parameters
    ----------
    ratio, factor : float
        Positives per negative before the editing, or else the number to multiply the positives by.
    k_neighbors : int
        A seed's partner is one of this many nearest positives.
    n_neighbors : int
    kind_sel : "all" or "mode"
        A row stays if all of its `n_neighbors` share its class, or if most do.
    """

    n_neighbors: Count = 3
    kind_sel: Agreement = "all"

    def _kept(self, fold: Fold) -> np.ndarray:
        return np.flatnonzero(fits_in(fold, self.n_neighbors, self.kind_sel))


def fits_in(fold: Fold, k: int, kind_sel: Agreement) -> np.ndarray:
    """Whether each row has the class of all its k neighbours, or of most. An even vote is negative."""
    votes = fold.y[neighbours_in_fold(fold, k)]
    return (votes == fold.y[:, None]).all(axis=1) if kind_sel == "all" else (votes.mean(axis=1) > 0.5) == fold.y
