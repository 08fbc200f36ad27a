"""Calling an estimator that knows nothing of a `Fold`, and checking its answers."""

from typing import Any

import numpy as np

from imbench.methods.adapters.positions import InPlace, positions_in
from imbench.methods.classifier import Prediction
from imbench.methods.fold import Fold
from imbench.methods.geometry.encoding import OneHot, same_values
from imbench.methods.indicators import blending
from imbench.methods.traits import Traits

IF_FOR_TWO = "If it is written for two classes, give the method `decompose: ovo`."


class MethodError(RuntimeError):
    """A method broke its contract."""


class _AsCodes:
    """Stands where `OneHot` would, for an estimator that takes nominal columns as they are."""

    def __init__(self, estimator: Any, fold: Fold) -> None:
        estimator.nominal = np.flatnonzero(fold.levels).tolist()

    def encode(self, X: np.ndarray) -> np.ndarray:
        return X

    def matches(self, encoded: np.ndarray, X: np.ndarray) -> bool:
        return same_values(encoded, X)

    def decode(self, X: np.ndarray) -> np.ndarray:
        return X


Columns = OneHot | InPlace | _AsCodes


def columns_for(estimator: Any, fold: Fold, traits: Traits) -> Columns:
    if traits.nominal != "onehot":
        return _AsCodes(estimator, fold)
    if fold.levels.any() and (pointed_at := positions_in(getattr(estimator, "__dict__", {}), len(fold.levels))):
        return InPlace(fold, pointed_at)
    return OneHot(fold)


def call(estimator: Any, action: str, columns: Columns, X: np.ndarray, *y: np.ndarray, **options: Any) -> Any:
    """Call a method on copies, so that the shared fold is safe, and refuse one that alters them."""
    encoded = columns.encode(X)
    rows, labels = X.copy() if encoded is X else encoded, [array.copy() for array in y]
    with blending():  # or one of our samplers would not act inside a user's class as it does beside it
        result = getattr(estimator, action)(rows, *labels, **options)
    if not (columns.matches(rows, X) and all(map(np.array_equal, labels, y))):
        raise MethodError(f"{type(estimator).__name__}.{action} changed its input. Make it work on a copy.")
    return result


class FittedModel:
    """A classifier fitted on a fold. It sees the classes present as 0, 1, 2, ..., and of two the positive one as 1."""

    def __init__(self, model: Any, fold: Fold, weights: np.ndarray | None, traits: Traits) -> None:
        self.model, self._n_classes = model, fold.n_classes
        self._columns = columns_for(model, fold, traits)
        self._codes = np.flatnonzero(fold.class_counts)
        """The fold's code for each label that the model sees."""
        if fold.classes.positive == 0:
            self._codes = self._codes[::-1]
        seen_as = np.zeros(fold.n_classes, np.int64)
        seen_as[self._codes] = np.arange(len(self._codes))
        self._aim_class_weights(fold, seen_as)
        options = {} if weights is None else {"sample_weight": weights.copy()}
        call(model, "fit", self._columns, fold.X, seen_as[fold.y], **options)
        self._scored = self._codes[self._order_of_scores()]
        """The fold's code for each column of the model's scores."""

    @property
    def _hint(self) -> str:
        return f" {IF_FOR_TWO}" if len(self._codes) > 2 else ""

    def _aim_class_weights(self, fold: Fold, seen_as: np.ndarray) -> None:
        """Rewrite the keys of each `class_weight`, where the model does not see the labels that they name."""
        if [fold.classes.labels[code] for code in self._codes] == list(range(len(self._codes))):
            return
        parameters = self.model.get_params() if hasattr(self.model, "get_params") else vars(self.model)
        for name, given in list(parameters.items()):
            if name.endswith("class_weight") and isinstance(given, dict):
                factors = fold.classes.parameter_by_code("class_weight", given)
                aimed = {int(seen_as[code]): factors.get(code, 1.0) for code in self._codes.tolist()}
                if hasattr(self.model, "set_params"):
                    self.model.set_params(**{name: aimed})
                else:
                    setattr(self.model, name, aimed)

    def _order_of_scores(self) -> np.ndarray:
        labels = list(range(len(self._codes)))
        declared = getattr(self.model, "classes_", None)
        order = labels if declared is None else np.ravel(declared).tolist()
        if len(order) != len(labels) or set(order) != set(labels):
            raise MethodError(
                f"{type(self.model).__name__}.classes_ is {order[:5]}. It must list {labels}, in any order.{self._hint}"
            )
        return np.array(order, np.int64)

    def predict(self, X: np.ndarray) -> Prediction:
        """The model's own labels, with its probabilities, else its decision values, else its labels as the score."""
        labels = np.asarray(call(self.model, "predict", self._columns, X))
        if labels.shape != (len(X),) or not np.isin(labels, range(len(self._codes))).all():
            raise MethodError(f"{type(self.model).__name__}.predict must return one of the training labels per row.")
        labels = self._codes[labels.astype(np.int64)]
        if hasattr(self.model, "predict_proba"):
            values, absent = self._scores("predict_proba", X), 0.0
        elif hasattr(self.model, "decision_function"):
            values = self._scores("decision_function", X)
            absent = values.min() - 1
        else:
            values, absent = np.where(labels[:, None] == self._scored, 1.0, -1.0), -2.0
        scores = np.full((len(X), self._n_classes), absent)
        scores[:, self._scored] = values
        return Prediction(scores, labels)

    def _scores(self, action: str, X: np.ndarray) -> np.ndarray:
        who = f"{type(self.model).__name__}.{action}"
        scores = np.asarray(call(self.model, action, self._columns, X), np.float64)
        if action == "decision_function" and scores.ndim == 1:
            scores = np.column_stack([-scores, scores])
        if scores.shape != (len(X), len(self._codes)):
            raise MethodError(
                f"{who} returned shape {scores.shape}. It must be {(len(X), len(self._codes))}.{self._hint}"
            )
        if not np.isfinite(scores).all():
            raise MethodError(f"{who} returned NaN or infinite scores.")
        if action == "predict_proba" and (scores.min() < -1e-6 or scores.max() > 1 + 1e-6):
            raise MethodError(f"{who} returned values outside 0 to 1. Call it decision_function if they are scores.")
        return scores
