"""Predictions of more than two classes, which are scored as each class against the rest."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from imbench.metrics.confusion import Confusion, divide
from imbench.metrics.predictions import Folds, Predictions


@dataclass(frozen=True, eq=False)
class ClassPredictions(Folds):
    """Labels are 0, 1, 2, ..., and `score` has a column for each."""

    fit_sizes: np.ndarray | None = None
    """Where a fold pools the predictions of several fits: the rows of each, end to end."""

    @property
    def n_classes(self) -> int:
        return int(self.score.shape[1])

    @cached_property
    def confusion(self) -> Confusion:
        """Each class against the rest, as arrays of folds by classes."""
        tp = self._count(self.y_true, self.y_true == self.y_pred)
        fn, fp = self._count(self.y_true) - tp, self._count(self.y_pred) - tp
        return Confusion(tp, fn, fp, self.sizes[:, None] - tp - fn - fp)

    @cached_property
    def class_sizes(self) -> np.ndarray:
        """Folds by classes."""
        return self.confusion.tp + self.confusion.fn

    def mean_over_classes(self, values: np.ndarray) -> np.ndarray:
        """Of folds by classes. Only classes with rows in the fold count, so all methods are judged on the same."""
        present = self.class_sizes > 0
        return divide(values.sum(axis=1, where=present), present.sum(axis=1))

    def against_rest(self, code: int, weights: np.ndarray | None = None) -> Predictions:
        """Not kept, since the sorted scores of all classes at once would take many times the memory."""
        y_true, y_pred = ((labels == code).view(np.int8) for labels in (self.y_true, self.y_pred))
        score = np.ascontiguousarray(self.score[:, code])
        return Predictions(y_true, y_pred, score, self.sizes, probabilities=self.probabilities, weights=weights)

    def _count(self, labels: np.ndarray, where: np.ndarray | None = None) -> np.ndarray:
        counts = np.bincount(self.n_classes * self.fold + labels, where, self.n_classes * len(self.sizes))
        return counts.reshape(-1, self.n_classes).astype(float)
