"""Cross-validation inside a training fold: the only evidence that a tuner or a threshold may use."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

import numpy as np
from pydantic import Field

from imbench.methods.classifier import Classifier, Prediction
from imbench.methods.context import Context
from imbench.methods.fold import Fold
from imbench.methods.splits import inner_splits
from imbench.methods.tuning.trial_fold import TrialFold
from imbench.metrics.class_predictions import ClassPredictions
from imbench.metrics.predictions import Predictions

FoldCount = Annotated[int, Field(ge=2, le=100)]


class _InnerFold(NamedTuple):
    training: TrialFold
    weights: np.ndarray | None
    held_out: Fold


class InnerFolds:
    """Every candidate meets the same folds and the same seeds, so candidates share what they have in common."""

    def __init__(self, fold: Fold, weights: np.ndarray | None, n_folds: int, context: Context, purpose: str) -> None:
        self._context, self._purpose = context.for_role(purpose), purpose
        self._folds = []
        for train, test in inner_splits(fold, n_folds, self._context.rng):
            part = fold.take(train)
            training = TrialFold(part.X, part.y, part.levels, part.classes, part.groups, part.times)
            self._folds.append(_InnerFold(training, None if weights is None else weights[train], fold.take(test)))
        if not self._folds:
            scarce = "positives" if fold.n_classes == 2 else "rows of a class"
            context.notes.fell_back(f"{purpose} was skipped, with too few {scarce} for inner folds")
        elif len(self._folds) < n_folds:
            context.notes.fell_back(f"{purpose} used fewer than {n_folds} inner folds")

    def __len__(self) -> int:
        return len(self._folds)

    def predict(self, methods: Sequence[Classifier]) -> Predictions | ClassPredictions:
        """Every method's held-out predictions, as `lay_out` has them."""
        inner, by_fold = Context(self._context.seed), []
        for number, (training, weights, held_out) in enumerate(self._folds):
            fits = (method.fresh().fit_fold(training, inner.for_role(number), weights) for method in methods)
            by_fold.append([fitted.predict_rows(held_out.X) for fitted in fits])
        for phrase in inner.notes.fallbacks:
            self._context.notes.fell_back(f"during {self._purpose}, {phrase}")
        return lay_out([each.held_out.y for each in self._folds], by_fold)


def lay_out(truths: list[np.ndarray], by_fold: list[list[Prediction]]) -> Predictions | ClassPredictions:
    """Every method on the first fold, then on the second, and so on.

    Of more than two classes, the small ones miss some folds. So each method's folds are pooled into one.
    """
    n_methods, sizes = len(by_fold[0]), [len(truth) for truth in truths]
    if by_fold[0][0].scores.shape[1] == 2:
        parts = [prediction for fold in by_fold for prediction in fold]
        y_true = np.concatenate([truth for truth in truths for _ in range(n_methods)])
        labels, score = np.concatenate([p.labels for p in parts]), np.concatenate([p.scores[:, 1] for p in parts])
        return Predictions(y_true, labels, score, np.repeat(sizes, n_methods))
    parts = [prediction for method in zip(*by_fold, strict=True) for prediction in method]
    labels, scores = np.concatenate([p.labels for p in parts]), np.concatenate([p.scores for p in parts])
    return ClassPredictions(np.concatenate(truths * n_methods), labels, scores, np.full(n_methods, sum(sizes)))
