"""A whole method of an experiment: impute, scale, resample, classify."""

from dataclasses import replace
from typing import Literal

import numpy as np

from imbench.methods.classifier import Classifier, Prediction
from imbench.methods.context import Context, Notes
from imbench.methods.estimator import ClassifierStep, SamplerStep
from imbench.methods.fold import Fold
from imbench.methods.geometry.encoding import OneHot
from imbench.methods.preparation import Preparation, Scale, check_new_rows, check_unscaled
from imbench.methods.sampler import Sampler
from imbench.methods.sharing import Shared
from imbench.methods.steps import as_classifier, as_sampler
from imbench.methods.traits import Traits, cache_of, nominal_of, shared_traits

Encode = Literal["native", "onehot"]

_WORTH_SPARING = 1_000_000
"""Cells from which a copy of the rows costs more than resampling anew for another classifier."""


class Chain(Classifier):
    """Every step learns from the training rows alone, and only they are resampled.

    Chains on one fold share the prepared rows. Those that follow each other with the same sampler and seed also
    share the resampled ones. With `encode="onehot"`, every step gets the same filled, one-hot columns.
    """

    sampler: SamplerStep = None
    classifier: ClassifierStep = "c45"
    scale: Scale = "minmax"
    encode: Encode = "native"

    @property
    def traits(self) -> Traits:
        steps = self.steps()
        classifier = steps["classifier"]
        nominal, cost = nominal_of(*steps.values()), sum(step.cost for step in steps.values())
        if self.encode == "onehot":
            nominal = "onehot"
        return shared_traits(
            missing=True,
            nominal=nominal,
            weights=False,
            probabilities=classifier.probabilities,
            cost=cost,
            cache_megabytes=cache_of(*steps.values()),
        )

    def steps(self) -> dict[str, Traits]:
        """The traits of the sampler, if there is one, and of the classifier."""
        sampling = {} if self.sampler is None else {"sampler": as_sampler(self.sampler).traits}
        return sampling | {"classifier": as_classifier(self.classifier).traits}

    @property
    def imputes(self) -> bool:
        """Missing cells stay as they are only where every step takes them."""
        return self._imputes(self.steps())

    def _imputes(self, steps: dict[str, Traits]) -> bool:
        return self.encode == "onehot" or not all(step.missing for step in steps.values())

    def _fit(self, fold: Fold, weights: np.ndarray | None, context: Context) -> None:
        classifier = as_classifier(self.classifier).fresh()
        steps = self.steps()
        impute, any_unit = self._imputes(steps), all(step.any_unit for step in steps.values())
        scale: Scale = "none" if any_unit else self.scale
        key = ("prepared", scale, self.encode, impute)
        if scale == "none" and not any_unit:
            check_unscaled(fold)
        self.preparation_, self.one_hot_, fold = fold.shared(key, lambda: self._prepare(fold, scale, impute))
        self.takes_any_size_ = steps["classifier"].any_unit
        if self.sampler is not None:
            by_column = fold.X.size > _WORTH_SPARING and classifier.traits.by_column
            fold = _resampled(as_sampler(self.sampler), fold, by_column, context.for_role("sampler"))
        self.classifier_ = classifier.fit_fold(fold, context.for_role("classifier"))

    def _prepare(self, fold: Fold, scale: Scale, impute: bool) -> tuple[Preparation, OneHot | None, Fold]:
        preparation = Preparation(fold, scale, impute)
        fold = replace(fold, X=preparation.transform(fold.X))
        if self.encode == "native":
            return preparation, None, fold
        one_hot = OneHot(fold)
        X = one_hot.encode(fold.X)
        return preparation, one_hot, replace(fold, X=X, levels=np.zeros(X.shape[1], np.int64))

    def _predict(self, X: np.ndarray) -> Prediction:
        X = self.preparation_.transform(X)
        if not self.takes_any_size_:
            check_new_rows(X)
        return self.classifier_.predict_rows(self.one_hot_.encode(X) if self.one_hot_ else X)


def _resampled(sampler: Sampler, fold: Fold, by_column: bool, context: Context) -> Fold:
    """Only the latest result is kept, so memory does not grow with the number of samplers."""
    latest: dict[tuple, Shared[tuple[Fold, Notes]]] = fold.shared("resampled", dict)
    parameters = sampler.__dict__.values()
    plain = all(value is None or isinstance(value, int | float | str) for value in parameters)
    key = (context.seed, by_column, *((type(sampler), *parameters) if plain else (sampler,)))
    if key not in latest:
        latest.clear()
        own = Context(context.seed)
        latest[key] = Shared(lambda: (sampler.resample_fold(fold, own).apply(fold, by_column), own.notes))
    resampled, notes = latest[key].use()
    context.notes.absorb(notes)
    return resampled
