"""What a method did on each of more than two classes."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from imbench.metrics.class_predictions import ClassPredictions
from imbench.metrics.confusion import recall


@dataclass(frozen=True)
class ClassOutcome:
    recalls: np.ndarray
    """Repeats by classes. NaN where a repeat tested no row of the class."""
    matrix: np.ndarray
    """The rows of each true class (down) and predicted class (across), summed over the repeats."""
    in_every_fold: bool
    """Whether every fold holds every class that is tested at all."""

    @classmethod
    def of(cls, folds: ClassPredictions, repeats: ClassPredictions) -> Self:
        present, n = folds.class_sizes > 0, folds.n_classes
        matrix = np.bincount(n * folds.y_true.astype(np.int64) + folds.y_pred, minlength=n * n).reshape(n, n)
        return cls(recall(repeats.confusion), matrix, bool((present == present[0]).all()))

    def recall_of(self, code: int) -> tuple[float, float]:
        """The mean and the sample standard deviation over the repeats that tested the class, or NaN."""
        values = self.recalls[~np.isnan(self.recalls[:, code]), code]
        return float(values.mean()) if len(values) else np.nan, float(values.std(ddof=1)) if len(values) > 1 else np.nan

    def ever_untested(self, code: int) -> bool:
        return bool(np.isnan(self.recalls[:, code]).any())
