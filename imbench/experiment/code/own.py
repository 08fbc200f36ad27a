"""A user's class as a step. It is built anew for every fit, from its own sources and with that fit's seed."""

import inspect
import pickle
import random
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cache, reduce
from importlib import import_module
from typing import Any, Self

import cloudpickle
import numpy as np

from imbench.experiment.code.sources import Sources
from imbench.methods.adapters.adapter import ClassifierAdapter, SamplerAdapter, is_native, seeded_copy, traits_of
from imbench.methods.adapters.calls import FittedModel, resample_with
from imbench.methods.classifier import Classifier, Prediction
from imbench.methods.context import Context
from imbench.methods.estimator import Estimator
from imbench.methods.fold import Fold
from imbench.methods.sampler import Resampling
from imbench.methods.traits import Traits

SEED_PARAMETERS = ("random_state", "seed")


@dataclass(eq=False)
class Recipe:
    """How to make an object. A tuner changes it as it would the object, by `get_params` and `set_params`."""

    sources: Sources
    target: str | bytes
    """"module:Class", or a pickled class or instance."""
    arguments: dict[str, Any] = field(default_factory=dict)
    defaults: dict[str, Any] = field(default_factory=dict)
    """The other parameters that may be set."""
    traits: Traits = field(default_factory=Traits)
    is_native: bool = False
    """Whether it makes a subclass of one of our methods that takes a `Fold` as its parent does."""
    loaded: Any = None

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"loaded": None}

    def __sklearn_clone__(self) -> Self:
        return replace(self)

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return self.defaults | self.arguments

    def set_params(self, **values: Any) -> Self:
        self.arguments = self.arguments | values
        if self.is_native:
            with self.sources.active():
                self.inspect()
        return self

    def inspect(self) -> Any:
        """Make an example, check it as its parent would be if it is one of ours, and learn its traits from it."""
        example = self.make(Context(0))
        if isinstance(example, Estimator):
            example.check_parameters()
        self.traits, self.is_native = traits_of(example), is_native(example)
        return example

    def load(self) -> Any:
        """The class or instance. The sources must be active."""
        if self.loaded is None and isinstance(self.target, bytes):
            self.loaded = pickle.loads(self.target)
        if isinstance(self.target, bytes):
            return self.loaded
        module, _, name = self.target.partition(":")
        return reduce(getattr, name.split("."), import_module(module))

    def make(self, context: Context) -> Any:
        """A new object, seeded unless the user gave a seed. The sources must be active."""
        target = self.load()
        arguments = {name: _made(value, context) for name, value in self.arguments.items()}
        if not is_constructor(target):
            made = seeded_copy(target, context)
            if hasattr(made, "set_params"):
                made.set_params(**arguments)
            else:
                vars(made).update(arguments)
            return made
        seeds = {name: context.draw_seed() for name in _seed_parameters(target) if arguments.get(name) is None}
        made = target(**arguments | seeds)
        if getattr(made, "random_state", 0) is None:
            made.random_state = context.draw_seed()
        return made

    @contextmanager
    def running(self, context: Context) -> Iterator[Any]:
        """Yield a new object. The global generators are seeded per step, so no step's draws move another's."""
        if self.is_native:  # it gets the draws that its parent would get
            context = Context(int(context.rng.spawn(1)[0].integers(2**63)))
        with self.sources.active():
            np.random.seed(context.draw_seed())
            random.seed(context.draw_seed())
            yield self.make(context)


def is_constructor(target: Any) -> bool:
    """A function that returns an estimator serves as well as a class."""
    return inspect.isclass(target) or inspect.isfunction(target)


def parameters_of(target: Any) -> dict[str, inspect.Parameter]:
    """A constructor's parameters. A compiled class that tells none may take any."""
    try:
        return dict(inspect.signature(target).parameters)
    except ValueError:
        return {"options": inspect.Parameter("options", inspect.Parameter.VAR_KEYWORD)}


@cache
def _seed_parameters(target: Any) -> list[str]:
    return [name for name in parameters_of(target) if name in SEED_PARAMETERS]


def _made(value: Any, context: Context) -> Any:
    """A copy of an argument that the object is free to change."""
    if isinstance(value, Recipe):
        return value.make(context)
    if isinstance(value, list):
        return [_made(item, context) for item in value]
    if isinstance(value, dict):
        return {key: _made(item, context) for key, item in value.items()}
    return seeded_copy(value, context) if hasattr(value, "get_params") else value


class OwnSampler(SamplerAdapter):
    """`wrapped` is a `Recipe`."""

    @property
    def traits(self) -> Traits:
        return self.wrapped.traits

    def _resample(self, fold: Fold, context: Context) -> Resampling:
        with self.wrapped.running(context) as sampler:
            if self.wrapped.is_native:
                return sampler.resample_fold(_private(fold), context)
            return resample_with(sampler, fold, self.traits)


class OwnClassifier(ClassifierAdapter):
    """`wrapped` is a `Recipe`. Given a `chain`, it makes a classifier that tunes itself around that."""

    chain: Any = None

    @property
    def traits(self) -> Traits:
        return self.wrapped.traits if self.chain is None else self.chain.traits

    def around(self, chain: Classifier) -> Classifier:
        return OwnClassifier(wrapped=self.wrapped, chain=chain)

    def fit_fold(self, fold: Fold, context: Context, weights: np.ndarray | None = None) -> Self:
        if not self.wrapped.is_native:
            return super().fit_fold(fold, context, weights)
        self.only_class_, self.exchanged_, self.has_probabilities_ = None, False, self.traits.probabilities
        with self.wrapped.running(context) as model:
            model = model if self.chain is None else model.around(self.chain)
            self.fitted_: Any = model.fit_fold(_private(fold), context, weights)
        return self

    def _fit(self, fold: Fold, weights: np.ndarray | None, context: Context) -> None:
        with self.wrapped.running(context) as model:
            self.fitted_ = FittedModel(model, fold, weights, self.traits)

    def _predict(self, X: np.ndarray) -> Prediction:
        with self.wrapped.sources.active():
            if isinstance(self.fitted_, bytes):
                self.fitted_ = pickle.loads(self.fitted_)
            return self.fitted_.predict_rows(X.copy()) if self.wrapped.is_native else self.fitted_.predict(X)

    def __getstate__(self) -> dict[str, Any]:
        """The fitted model's class can be found only while its sources are active."""
        state = dict(vars(self))
        if not isinstance(state.get("fitted_", b""), bytes):
            with self.wrapped.sources.active():
                state["fitted_"] = cloudpickle.dumps(self.fitted_)
        return state


def _private(fold: Fold) -> Fold:
    """A copy for a user's subclass of our own methods, since other methods share the fold."""
    return replace(fold, X=fold.X.copy(), y=fold.y.copy())
