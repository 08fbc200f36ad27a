"""The metrics that read the continuous score."""

import numpy as np

from imbench.metrics.confusion import divide
from imbench.metrics.predictions import Predictions


def auc(p: Predictions) -> np.ndarray:
    cuts, counts = p.cuts, p.confusion
    negatives = counts.fp + counts.tn if p.weights is None else p.sum_by_fold(cuts.fold, cuts.new_fp)
    pairs_in_order = p.sum_by_fold(cuts.fold, cuts.new_fp * (cuts.tp - cuts.new_tp / 2))  # a tie counts half
    return _unless_unscored(p, divide(pairs_in_order, (counts.tp + counts.fn) * negatives))


def average_precision(p: Predictions) -> np.ndarray:
    cuts, counts = p.cuts, p.confusion
    precisions = p.sum_by_fold(cuts.fold, cuts.new_tp * cuts.tp / (cuts.tp + cuts.fp))
    return _unless_unscored(p, divide(precisions, counts.tp + counts.fn))


def brier(p: Predictions) -> np.ndarray:
    if not p.probabilities:
        return np.full(len(p.sizes), np.nan)
    return divide(p.sum_by_fold(p.fold, (p.score - p.y_true) ** 2), p.sizes)


def _unless_unscored(p: Predictions, values: np.ndarray) -> np.ndarray:
    """A score of NaN has no place in a ranking, so its fold gets no value."""
    values[p.cuts.fold[np.isnan(p.cuts.score)]] = np.nan
    return values
