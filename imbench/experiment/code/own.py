"""A user's class as a step. It is built anew for every fit, from its own sources and with that fit's seed."""

import inspect
import pickle
import random
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from functools import cache, reduce
from importlib import import_module
from typing import Any, Self

import numpy as np

from imbench.experiment.code.sources import Sources
from imbench.experiment.code.workspace import Workspace
from imbench.methods.adapters.adapter import is_native, seeded_copy, traits_of
from imbench.methods.context import Context
from imbench.methods.estimator import Estimator
from imbench.methods.traits import Traits
from imbench.methods.tuning.tuned import shown

SEED_PARAMETERS = ("random_state", "seed")
examiner: ContextVar[Callable[[Workspace, Callable[[], Any]], Any] | None] = ContextVar("examiner", default=None)
"""While a config is checked, what answers a question about a user's files in another process."""


@dataclass(eq=False, repr=False)
class Recipe:
    """How to make an object. A tuner changes it as it would the object, by `get_params` and `set_params`."""

    sources: Sources
    target: str | bytes
    """"module:Class", or a pickled class or instance."""
    label: str
    arguments: dict[str, Any] = field(default_factory=dict)
    defaults: dict[str, Any] = field(default_factory=dict)
    """The other parameters that may be set."""
    traits: Traits = field(default_factory=Traits)
    is_native: bool = False
    """Whether it makes a subclass of one of our methods that takes a `Fold` as its parent does."""
    loaded: Any = None

    def __repr__(self) -> str:
        arguments = ", ".join(f"{name}={shown(value)}" for name, value in self.arguments.items())
        return f"{self.label}({arguments})" if arguments else self.label

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"loaded": None}

    def __sklearn_clone__(self) -> Self:
        return replace(self)

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return self.defaults | self.arguments

    def set_params(self, **values: Any) -> Self:
        self.arguments = self.arguments | values
        if self.is_native:
            self.inspect()
        return self

    def ask(self, question: Callable[[], Any]) -> Any:
        """Call it with the sources loaded. An installed library is trusted in this process."""
        if (elsewhere := examiner.get()) and (self.sources.modules or self.sources.folders):
            return elsewhere(Workspace((self.sources,)), question)
        with self.sources.active():
            self.sources.load()
            return question()

    def inspect(self) -> list[str]:
        """Make an example, check it as its parent would be, and learn its traits. Return the calls that it has."""
        self.traits, self.is_native, actions = self.ask(self._example)
        return actions

    def _example(self) -> tuple[Traits, bool, list[str]]:
        example = self.make(Context(0))
        if isinstance(example, Estimator):
            example.check_parameters()
        actions = [action for action in ("fit", "predict", "fit_resample") if hasattr(example, action)]
        return traits_of(example), is_native(example), actions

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
            self.sources.load()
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
