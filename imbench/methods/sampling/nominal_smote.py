"""The SMOTE variants in which a seed's neighbours vote on its nominal values."""

import numpy as np

from imbench.methods.context import Context
from imbench.methods.fold import Fold
from imbench.methods.geometry.neighbours import nearest
from imbench.methods.sampler import Resampling
from imbench.methods.sampling.smote import SMOTE, rows_between, uniform_draws


class SMOTENC(SMOTE):
    """SMOTE-NC: SMOTE for mixed columns, where a nominal value is the commonest among the seed's neighbours.

    Chawla, Bowyer, Hall and Kegelmeyer, "SMOTE: synthetic minority over-sampling technique", 2002, section 6.1. A
    nominal mismatch counts as the median standard deviation of the positives' numeric columns, or as 1 where that is
    0 or there are none. Without nominal columns it is SMOTE.

    Parameters
    ----------
    ratio, factor : float
        Positives per negative afterwards, or else the number to multiply the positives by.
    k_neighbors : int
        The nearest positives that vote, and that a partner is drawn from.
    """

    def _oversample(self, fold: Fold, count: int, context: Context) -> Resampling:
        positives, nominal = fold.positives, fold.levels > 0
        if len(positives) == 1 or not nominal.any():
            return super()._oversample(fold, count, context)
        mismatch = 0.0 if nominal.all() else np.median((positives - positives[0])[:, ~nominal].std(axis=0))
        neighbours, _ = nearest(positives / np.where(nominal, 1, mismatch or 1), fold.levels, self.k_neighbors)
        seeds = uniform_draws(len(positives), count, context)
        added = rows_between(positives, positives, neighbours, seeds, fold.levels, context)
        added[:, nominal] = commonest_values(positives[:, nominal], neighbours)[seeds]
        return Resampling.of(fold, added=added)


class SMOTEN(SMOTE):
    """SMOTE-N: every column is taken as nominal, and a new row holds the commonest values around its seed.

    Chawla, Bowyer, Hall and Kegelmeyer, "SMOTE: synthetic minority over-sampling technique", 2002, section 6.2.
    Neighbours are those of the value difference metric.

    Parameters
    ----------
    ratio, factor : float
        Positives per negative afterwards, or else the number to multiply the positives by.
    k_neighbors : int
        The nearest positives that vote, beside the seed itself.
    """

    def _oversample(self, fold: Fold, count: int, context: Context) -> Resampling:
        shares = positive_shares(fold)
        neighbours, _ = nearest(shares, np.zeros_like(fold.levels), self.k_neighbors)
        voters = np.column_stack([np.arange(len(shares)), neighbours])
        added = commonest_values(fold.positives, voters)[uniform_draws(len(shares), count, context)]
        return Resampling.of(fold, added=added)


def positive_shares(fold: Fold) -> np.ndarray:
    """The positives, with each value replaced by the share of positives among the rows that have it.

    With two classes, the value difference metric orders rows as the Euclidean distance between these does.
    """
    shares = np.empty_like(fold.positives)
    for column, values in enumerate(fold.positives.T):
        everywhere, among_positives = np.sort(fold.X[:, column]), np.sort(values)
        shares[:, column] = _occurrences(among_positives, values) / _occurrences(everywhere, values)
    return shares


def _occurrences(ordered: np.ndarray, values: np.ndarray) -> np.ndarray:
    return ordered.searchsorted(values, "right") - ordered.searchsorted(values, "left")


def commonest_values(X: np.ndarray, voters: np.ndarray) -> np.ndarray:
    """For each line of `voters`, the mode of those rows of X. Of values equally common, the first voter's wins."""
    ballots = X[voters.T]
    support = np.array([(ballots == ballot).sum(axis=0, dtype=np.int32) for ballot in ballots])
    return np.take_along_axis(ballots, support.argmax(axis=0)[None], axis=0)[0]
