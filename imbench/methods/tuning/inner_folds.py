"""Cross-validation inside a training fold: the only evidence that a tuner or a threshold may use."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

import numpy as np
from pydantic import Field

from imbench.methods.classifier import Classifier
from imbench.methods.context import Context
from imbench.methods.fold import Fold
from imbench.methods.splits import inner_splits
from imbench.methods.tuning.trial_fold import TrialFold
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
            context.notes.fell_back(f"{purpose} was skipped, with too few positives for inner folds")
        elif len(self._folds) < n_folds:
            context.notes.fell_back(f"{purpose} used fewer than {n_folds} inner folds")

    def __len__(self) -> int:
        return len(self._folds)

    def predict(self, methods: Sequence[Classifier]) -> Predictions:
        """The held-out predictions of every method on the first fold, then on the second, and so on."""
        truths, labels, scores = [], [], []
        inner = Context(self._context.seed)
        for number, (training, weights, held_out) in enumerate(self._folds):
            for method in methods:
                prediction = method.fresh().fit_fold(training, inner.for_role(number), weights).predict_rows(held_out.X)
                truths.append(held_out.y)
                labels.append(prediction.labels)
                scores.append(prediction.scores[:, 1])
        for phrase in inner.notes.fallbacks:
            self._context.notes.fell_back(f"during {self._purpose}, {phrase}")
        sizes = np.array([len(truth) for truth in truths])
        return Predictions(np.concatenate(truths), np.concatenate(labels), np.concatenate(scores), sizes)
