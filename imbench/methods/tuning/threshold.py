"""Moving a classifier's decision threshold."""

import math
from dataclasses import replace
from numbers import Real
from typing import Any

import numpy as np
from sklearn.utils import Tags

from imbench.errors import did_you_mean
from imbench.methods.classes import Classes
from imbench.methods.classifier import Classifier, Prediction
from imbench.methods.context import Context
from imbench.methods.fold import Fold
from imbench.methods.parameters import ParameterError, TwoClassesOnly
from imbench.methods.steps import as_classifier
from imbench.methods.traits import Traits
from imbench.methods.tuning.inner_folds import FoldCount
from imbench.methods.tuning.wrapper import Wrapper
from imbench.metrics.catalog import METRICS
from imbench.metrics.confusion import Confusion
from imbench.metrics.predictions import Folds, Predictions

RULES = ("gmean", "f1", "balanced_accuracy", "mcc", "kappa", "prevalence")


class Thresholded(Wrapper):
    """Any classifier, with a row called positive where its score is above a threshold. The scores stay as they are.

    Parameters
    ----------
    estimator : classifier
    threshold : float, "prevalence", "gmean", "f1", "balanced_accuracy", "mcc" or "kappa"
        A number; the share of positives in the training rows; or the cut with the best value of that metric on the
        pooled predictions of the inner folds.
    folds : int
        The number of inner folds.

    Attributes
    ----------
    threshold_ : float or None
        None where there were too few positives to choose one, and the estimator's own labels stand.
    estimator_ : classifier
    """

    threshold: Any = "gmean"
    folds: FoldCount = 3

    @property
    def traits(self) -> Traits:
        return replace(super().traits, two_classes=True)

    def check_classes(self, classes: Classes) -> None:
        if len(classes) > 2:
            raise TwoClassesOnly("threshold", len(classes))
        super().check_classes(classes)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        return tags

    def _inner_fits(self) -> float:
        return self.folds if isinstance(self.threshold, str) and self.threshold != "prevalence" else 0

    def _choose_and_fit(self, fold: Fold, weights: np.ndarray | None, context: Context) -> Classifier:
        estimator = as_classifier(self.estimator)
        self.threshold_ = self._choose(estimator, fold, weights, context)
        if isinstance(self.threshold, str) and self.threshold_ is not None:
            context.notes.tuned["threshold"] = self.threshold_
        return estimator.fresh().fit_fold(fold, context, weights)

    def _choose(self, estimator: Classifier, fold: Fold, weights: np.ndarray | None, context: Context) -> float | None:
        if not isinstance(self.threshold, str):
            return float(self.threshold)
        if self.threshold == "prevalence":
            return float(np.average(fold.y, weights=weights))
        inner = self._evidence(fold, weights, self.folds, context, "the threshold search")
        return best_cut(inner.predict([estimator]), self.threshold) if inner else None

    def _predict(self, X: np.ndarray) -> Prediction:
        prediction = super()._predict(X)
        if self.threshold_ is None:
            return prediction
        return Prediction(prediction.scores, (prediction.scores[:, 1] > self.threshold_).astype(np.int64))

    def check_parameters(self) -> None:
        super().check_parameters()
        given = self.threshold
        is_number = isinstance(given, Real) and not isinstance(given, bool) and math.isfinite(given)
        if not is_number and not (isinstance(given, str) and given in RULES):
            hint = did_you_mean(str(given), RULES)
            raise ParameterError("threshold", f"should be a number or one of {', '.join(RULES)}, not {given!r}.{hint}")
        if is_number and self.traits.probabilities and not 0 <= given < 1:
            raise ParameterError("threshold", f"should be at least 0 and below 1 for probabilities, not {given!r}")
        if given == "prevalence" and not self.traits.probabilities:
            raise ParameterError(
                "threshold", "cannot be prevalence for a classifier without probabilities. Use gmean, f1 or a number"
            )


def best_cut(predictions: Folds, metric: str) -> float:
    """The best threshold for all folds together: midway between two neighbouring scores, the highest on a tie."""
    truth = predictions.y_true
    cuts = Predictions(truth, predictions.y_pred, predictions.score, np.array([len(truth)])).cuts
    tp, fp = cuts.tp.astype(float), cuts.fp.astype(float)
    of_confusion = METRICS[metric].of_confusion
    assert of_confusion
    best = int(of_confusion(Confusion(tp, tp[-1] - tp, fp, fp[-1] - fp)).argmax())
    just_below = np.nextafter(cuts.score[best], -np.inf)
    return float(min(cuts.score[best : best + 2].mean(), just_below))
