"""Turn what a user may give as a step into one of our methods."""

from typing import Any

from imbench.errors import did_you_mean
from imbench.methods.adapters.adapter import ClassifierAdapter, SamplerAdapter, is_native
from imbench.methods.classifier import Classifier
from imbench.methods.registry import CLASSIFIERS, SAMPLERS, method_class
from imbench.methods.sampler import Sampler


def as_sampler(step: Any) -> Sampler:
    """`step` is a short name, a `Sampler`, or any object with `fit_resample`."""
    if isinstance(step, str):
        return _by_name(step, "sampler", SAMPLERS)
    return step if isinstance(step, Sampler) and is_native(step) else SamplerAdapter(wrapped=step)


def as_classifier(step: Any) -> Classifier:
    """`step` is a short name, a `Classifier`, or any object with `fit` and `predict`. Fit a `fresh` copy of it."""
    if isinstance(step, str):
        return _by_name(step, "classifier", CLASSIFIERS)
    return step if isinstance(step, Classifier) and is_native(step) else ClassifierAdapter(wrapped=step)


def _by_name(name: str, kind: str, known: dict[str, str]) -> Any:
    if name not in known:
        raise ValueError(f"unknown {kind} '{name}'.{did_you_mean(name, known)}")
    return method_class(name)()
