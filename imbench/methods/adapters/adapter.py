"""Any class with `fit_resample`, or with `fit` and `predict`, as one of our methods."""

from copy import deepcopy
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.utils.validation import has_fit_parameter

from imbench.methods.adapters.calls import FittedModel
from imbench.methods.adapters.resampling import resample_with
from imbench.methods.classifier import Classifier, Prediction
from imbench.methods.context import Context
from imbench.methods.estimator import Estimator
from imbench.methods.fold import Fold
from imbench.methods.sampler import Resampling, Sampler
from imbench.methods.traits import Traits

_PUBLIC = ("fit", "fit_resample", "predict", "predict_proba", "decision_function")


class SamplerAdapter(Sampler):
    """Gives `wrapped` the columns that it takes and class codes, and checks what comes back."""

    wrapped: Any = None

    @property
    def traits(self) -> Traits:
        return traits_of(self.wrapped)

    def _resample(self, fold: Fold, context: Context) -> Resampling:
        return resample_with(seeded_copy(self.wrapped, context), fold, self.traits, context)


class ClassifierAdapter(Classifier):
    """Gives `wrapped` the columns that it takes and class codes, and checks what comes back."""

    wrapped: Any = None

    revision = 2
    """It stands for the calls of both adapters."""

    @property
    def traits(self) -> Traits:
        return traits_of(self.wrapped)

    def _fit(self, fold: Fold, weights: np.ndarray | None, context: Context) -> None:
        self.model_ = FittedModel(seeded_copy(self.wrapped, context), fold, weights, self.traits)

    def _predict(self, X: np.ndarray) -> Prediction:
        return self.model_.predict(X)


def is_native(estimator: Any) -> bool:
    """Whether it can be handed a `Fold`. That would skip a public method which a subclass of ours overrides."""
    cls: type = type(estimator)
    return isinstance(estimator, Estimator) and not _overrides_public(cls)


@cache
def _overrides_public(cls: type) -> bool:
    below = [base for base in cls.__mro__ if not base.__module__.startswith(("imbench.", "sklearn."))]
    return any(name in vars(base) for base in below for name in _PUBLIC)


def traits_of(estimator: Any) -> Traits:
    """A subclass of ours has its parent's. Any other class may set `takes_nominal`, `takes_missing`, `two_classes`."""
    if is_native(estimator):
        return estimator.traits
    members = getattr(estimator, "n_estimators", None)
    seen = Traits(
        missing=getattr(estimator, "takes_missing", False) is True,
        nominal="codes" if getattr(estimator, "takes_nominal", False) is True else "onehot",
        weights=hasattr(estimator, "fit") and has_fit_parameter(estimator, "sample_weight"),
        probabilities=hasattr(estimator, "predict_proba"),
        two_classes=_says_two_classes(estimator),
        cost=members if isinstance(members, int) and members > 0 else 1,
    )
    if not isinstance(estimator, Estimator):
        return seen
    parent = estimator.traits
    return replace(
        seen,
        missing=parent.missing,
        nominal=parent.nominal,
        any_unit=parent.any_unit,
        two_classes=seen.two_classes or parent.two_classes,
        cost=parent.cost,
        cache_megabytes=parent.cache_megabytes,
    )


def _says_two_classes(estimator: Any) -> bool:
    """By its own attribute, or else by scikit-learn's tag."""
    if isinstance(said := getattr(estimator, "two_classes", None), bool):
        return said
    try:
        return not estimator.__sklearn_tags__().classifier_tags.multi_class
    except AttributeError:
        return False


def seeded_copy(estimator: Any, context: Context) -> Any:
    """An unfitted copy, with a seed from the context for every `random_state` that is None."""
    if not hasattr(estimator, "get_params"):
        copy = deepcopy(estimator)
        if getattr(copy, "random_state", 0) is None:
            copy.random_state = context.draw_seed()
        return copy
    copy = clone(estimator)
    unseeded = [key for key, value in copy.get_params().items() if key.endswith("random_state") and value is None]
    return copy.set_params(**{key: context.draw_seed() for key in unseeded})
