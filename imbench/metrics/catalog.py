"""Every metric by name. Where one is undefined, such as recall without a positive row, it is NaN."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from operator import attrgetter

import numpy as np
from numpy.typing import ArrayLike

from imbench.errors import InputError, did_you_mean
from imbench.metrics import confusion, many_classes, scores
from imbench.metrics.class_predictions import ClassPredictions
from imbench.metrics.confusion import Confusion
from imbench.metrics.predictions import Folds, Predictions


@dataclass(frozen=True)
class ManyClasses:
    """What a metric means for more than two classes."""

    meaning: str
    """Empty where the metric's own description holds."""
    per_fold: Callable[[ClassPredictions], np.ndarray]
    by_class: bool = True
    """Whether each class weighs the same, so that a fold which lacks one measures something else."""


@dataclass(frozen=True)
class Metric:
    """A measure of a fold's predictions. It has either `of_confusion` or `of_scores`."""

    heading: str
    description: str
    of_confusion: Callable[[Confusion], np.ndarray] | None = None
    of_scores: Callable[[Predictions], np.ndarray] | None = None
    higher_is_better: bool = True
    is_count: bool = False
    """Counts are summed over a repeat's folds, not averaged."""
    many: ManyClasses | None = None
    """None for a metric that is defined for two classes only."""

    @property
    def has_units(self) -> bool:
        """Whether it counts rows or seconds. Every other metric is a share, or on that scale."""
        return self.is_count or self.of_scores is _fit_seconds

    def per_fold(self, predictions: Predictions | ClassPredictions) -> np.ndarray:
        if isinstance(predictions, ClassPredictions):
            return self.many.per_fold(predictions) if self.many else np.full(len(predictions.sizes), np.nan)
        if self.of_confusion:
            return self.of_confusion(predictions.confusion)
        assert self.of_scores
        return self.of_scores(predictions)


def _count(name: str, description: str, *, higher_is_better: bool) -> Metric:
    return Metric(name.upper(), description, attrgetter(name), higher_is_better=higher_is_better, is_count=True)


def _macro(of_confusion: Callable[[Confusion], np.ndarray]) -> ManyClasses:
    return ManyClasses("the macro mean", many_classes.macro(of_confusion))


def _fit_seconds(p: Folds) -> np.ndarray:
    return np.full(len(p.sizes), np.nan) if p.fit_seconds is None else p.fit_seconds


METRICS = {
    "gmean": Metric(
        "G-mean",
        "Square root of sensitivity times specificity",
        confusion.gmean,
        many=ManyClasses("the geometric mean of the recalls", many_classes.gmean),
    ),
    "auc": Metric(
        "AUC",
        "Area under the ROC curve, from the scores",
        of_scores=scores.auc,
        many=ManyClasses("Hand and Till's", many_classes.auc),
    ),
    "auc_within_folds": Metric(
        "AUC within folds",
        "AUC that compares only rows of one fold, for classes that miss some folds",
        of_scores=scores.auc,
        many=ManyClasses("Hand and Till's, over pairs of rows from one fold", many_classes.auc_within_folds),
    ),
    "f1": Metric("F1", "Harmonic mean of precision and recall", confusion.f1, many=_macro(confusion.f1)),
    "precision": Metric(
        "Precision",
        "Share of predicted positives that are positive; 0 if none",
        confusion.precision,
        many=_macro(confusion.precision),
    ),
    "recall": Metric(
        "Recall", "Share of the positives that are found", confusion.recall, many=_macro(confusion.recall)
    ),
    "sensitivity": Metric("Sensitivity", "Another name for recall", confusion.recall, many=_macro(confusion.recall)),
    "specificity": Metric(
        "Specificity",
        "Share of the negatives that are called negative",
        confusion.specificity,
        many=_macro(confusion.specificity),
    ),
    "balanced_accuracy": Metric(
        "Balanced accuracy",
        "Mean of sensitivity and specificity (KEEL's AUC)",
        confusion.balanced_accuracy,
        many=ManyClasses("the mean of the recalls", many_classes.macro(confusion.recall)),
    ),
    "average_precision": Metric(
        "Average precision",
        "Area under the precision-recall steps",
        of_scores=scores.average_precision,
        many=ManyClasses("the macro mean", many_classes.average_precision),
    ),
    "mcc": Metric(
        "MCC",
        "Matthews correlation coefficient",
        confusion.mcc,
        many=ManyClasses("Gorodkin's", many_classes.mcc, by_class=False),
    ),
    "kappa": Metric(
        "Kappa", "Cohen's kappa", confusion.kappa, many=ManyClasses("", many_classes.kappa, by_class=False)
    ),
    "accuracy": Metric(
        "Accuracy",
        "Share of rows that get the right label",
        confusion.accuracy,
        many=ManyClasses("", many_classes.accuracy, by_class=False),
    ),
    "brier": Metric(
        "Brier score",
        "Mean squared error of the probabilities",
        of_scores=scores.brier,
        higher_is_better=False,
        many=ManyClasses("the sum over the classes", many_classes.brier, by_class=False),
    ),
    "tp": _count("tp", "Positives called positive", higher_is_better=True),
    "fn": _count("fn", "Positives called negative", higher_is_better=False),
    "fp": _count("fp", "Negatives called positive", higher_is_better=False),
    "tn": _count("tn", "Negatives called negative", higher_is_better=True),
    "fit_seconds": Metric(
        "Fit time (s)",
        "Seconds to fit one fold",
        of_scores=_fit_seconds,
        higher_is_better=False,
        many=ManyClasses("", _fit_seconds, by_class=False),
    ),
}


def metric_named(name: str) -> Metric:
    if name not in METRICS:
        raise InputError(
            f"unknown metric '{name}'.{did_you_mean(name, METRICS)} `imbench list metrics` shows them all."
        )
    return METRICS[name]


def refuse_two_class_metrics(names: Iterable[str], dataset: str, n_classes: int) -> None:
    """Raise InputError, without a place, for a metric that this data set has too many classes for."""
    for name in names:
        if n_classes > 2 and not METRICS[name].many:
            raise InputError(
                f"the metric '{name}' is defined for two classes, and {dataset} has {n_classes}. "
                "Choose another from `imbench list metrics`, or give the data set a `positive` class."
            )


def score(name: str, y_true: ArrayLike, y_pred: ArrayLike, score: ArrayLike) -> float:
    """One metric of one fold. Labels are 0 and 1, and `score` grows with the positive class."""
    labels = np.asarray(y_true, dtype=np.int8)
    fold = Predictions(labels, np.asarray(y_pred, dtype=np.int8), np.asarray(score, float), np.array([len(labels)]))
    return float(metric_named(name).per_fold(fold)[0])
