"""How the values of each class against the rest become one value per fold."""

from collections.abc import Callable

import numpy as np

from imbench.metrics import confusion, scores
from imbench.metrics.class_predictions import ClassPredictions
from imbench.metrics.confusion import Confusion, divide
from imbench.metrics.predictions import Predictions


def macro(of_confusion: Callable[[Confusion], np.ndarray]) -> Callable[[ClassPredictions], np.ndarray]:
    return lambda p: p.mean_over_classes(of_confusion(p.confusion))


def gmean(p: ClassPredictions) -> np.ndarray:
    """Through logarithms, since a product of many small recalls would round to 0."""
    with np.errstate(divide="ignore"):
        return np.exp(p.mean_over_classes(np.log(confusion.recall(p.confusion))))


def accuracy(p: ClassPredictions) -> np.ndarray:
    return divide(p.confusion.tp.sum(axis=1), p.sizes)


def mcc(p: ClassPredictions) -> np.ndarray:
    """Gorodkin's (2004): the covariance and both variances are each summed over the classes."""
    c = p.confusion
    of_truth, of_labels = (c.tp + c.fn) * (c.fp + c.tn), (c.tp + c.fp) * (c.fn + c.tn)
    spread = np.sqrt(of_truth.sum(axis=1) * of_labels.sum(axis=1))
    return divide(confusion.covariance(c).sum(axis=1), spread, undefined=0.0)


def kappa(p: ClassPredictions) -> np.ndarray:
    c = p.confusion
    return divide(2 * confusion.covariance(c).sum(axis=1), confusion.chance_disagreement(c).sum(axis=1))


def auc(p: ClassPredictions) -> np.ndarray:
    """Hand and Till's (2001) mean over all pairs of classes.

    A class's mean AUC against each other class is its AUC against all of them, once they weigh the same. So it takes
    a sort per class, and none per pair.
    """
    return p.mean_over_classes(_by_class(p, scores.auc, weights=1 / p.class_sizes[p.fold, p.y_true]))


def average_precision(p: ClassPredictions) -> np.ndarray:
    return p.mean_over_classes(_by_class(p, scores.average_precision))


def brier(p: ClassPredictions) -> np.ndarray:
    """Summed over the classes, so from 0 to 2."""
    return _by_class(p, scores.brier).sum(axis=1)


def _by_class(
    p: ClassPredictions, of_scores: Callable[[Predictions], np.ndarray], weights: np.ndarray | None = None
) -> np.ndarray:
    return np.column_stack([of_scores(p.against_rest(code, weights)) for code in range(p.n_classes)])
