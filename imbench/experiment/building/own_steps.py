"""Building a step from `./file.py:Class`, `package.module:Class`, or a Python object."""

import inspect
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from functools import reduce
from importlib import import_module
from operator import or_
from pathlib import Path
from typing import Any

import cloudpickle

from imbench.errors import InputError, did_you_mean
from imbench.experiment.building.step import Kind, Step, parameter_value
from imbench.experiment.code.blame import one_line
from imbench.experiment.code.fingerprint import Code
from imbench.experiment.code.objects import Inspection
from imbench.experiment.code.own import OwnClassifier, OwnSampler, Recipe, is_constructor, parameters_of
from imbench.experiment.code.sources import Sources, sources_of, sources_of_file
from imbench.experiment.config.node import Node
from imbench.methods.adapters.adapter import ClassifierAdapter
from imbench.methods.parameters import ParameterError

_NEEDS = {"sampler": ("fit_resample",), "classifier": ("fit", "predict"), None: ()}


def own_step(use: Node, given: dict[str, Node], kind: Kind | None, build_inner: Callable[[Node], Step]) -> Step:
    """The class is imported and constructed here, so that a fault shows before any fit. It is fitted in workers."""
    inspection = Inspection()
    definition: dict[str, Any]
    if isinstance(use.value, str):
        recipe, shown = _named(use)
        definition, label = {"use": shown}, shown.rpartition(":")[2]
    else:
        with _blaming(use, "this object cannot be sent to a worker"):
            recipe = Recipe(Sources(), cloudpickle.dumps(use.value), loaded=use.value)
        described = inspection.describe(use.value)
        definition = described if isinstance(described, dict) else {"use": described}
        label = getattr(use.value, "__name__", type(use.value).__name__)
    with recipe.sources.active():
        recipe.defaults = _checked_defaults(recipe.load(), label, given)
    inner: list[Step] = []
    for key, node in given.items():
        if isinstance(node.value, dict) and "use" in node.value:
            inner.append(step := build_inner(node))
            recipe.arguments[key], definition[key] = step.estimator, step.definition
            if isinstance(step.estimator, Recipe):
                recipe.sources |= step.estimator.sources
        else:
            recipe.arguments[key] = parameter_value(node, recipe.defaults.get(key))
            definition[key] = inspection.describe(recipe.arguments[key])
    recipe.sources |= sources_of(inspection.modules, ())
    with _blaming(use, f"{label} cannot be built"), recipe.sources.active():
        cloudpickle.dumps(recipe.arguments)
        try:
            example = recipe.inspect()
        except ParameterError as error:
            given.get(error.parameter, use).refuse(f"in {label}, {str(error).rstrip('.')}.")
    if missing := [action for action in _NEEDS[kind] if not hasattr(example, action)]:
        use.refuse(f"{label} has no `{missing[0]}` method. A {kind} needs {' and '.join(_NEEDS[kind])}.")
    code = reduce(or_, (step.code for step in inner), Code.of(recipe.sources) | Code(own=inspection.code))
    code |= Code.of_built_in("adapter", ClassifierAdapter)
    uses = tuple(name for step in inner for name in step.uses)
    estimator = recipe if kind is None else {"sampler": OwnSampler, "classifier": OwnClassifier}[kind](wrapped=recipe)
    return Step(estimator, label, definition, code, uses, is_own=True)


def _named(use: Node) -> tuple[Recipe, str]:
    """The recipe, and a name for it that is the same on every machine."""
    place, _, name = (part.strip() for part in use.text().rpartition(":"))
    if not place or not all(map(str.isidentifier, name.split("."))):
        use.refuse(f"'{use.text()}' names no class. Write ./file.py:Class or package.module:Class.")
    is_file = place.endswith(".py") or "/" in place or "\\" in place
    path = (use.folder_of(place) / Path(place.replace("\\", "/")).expanduser()).resolve()
    if is_file and not path.is_file():
        near = did_you_mean(path.name, [file.name for file in path.parent.glob("*.py")])
        use.refuse(f"there is no file {place}.{near} A path starts from the config's folder.")
    folders = [folder.resolve() for folder in use.folders]

    def read() -> tuple[str, Sources]:
        return sources_of_file(path, folders) if is_file else (place, sources_of([place], [*folders, Path.cwd()]))

    # The second reading finds the modules of any folder that the first import adds to sys.path.
    for _ in range(2):
        with _blaming(use, f"{place} cannot be imported"):
            module_name, sources = read()
            with sources.active():
                module = import_module(module_name)
    found: Any = module
    for part in name.split("."):
        found = getattr(found, part, None)
    if found is None:
        classes = [key for key, value in vars(module).items() if inspect.isclass(value)]
        use.refuse(f"{place} has no class '{name}'.{did_you_mean(name, classes) or ' Check the name.'}")
    return Recipe(sources, f"{module_name}:{name}"), f"{path.name if is_file else place}:{name}"


def _checked_defaults(target: Any, label: str, given: dict[str, Node]) -> dict[str, Any]:
    """The parameters that `target` takes, with their values. Any other that is given is refused."""
    takes_any = False
    if is_constructor(target):
        parameters = parameters_of(target).values()
        takes_any = any(parameter.kind is parameter.VAR_KEYWORD for parameter in parameters)
        defaults = {each.name: each.default for each in parameters if each.kind != each.VAR_KEYWORD}
    else:
        defaults = target.get_params() if hasattr(target, "get_params") else getattr(target, "__dict__", {})
    for key, node in given.items():
        if key not in defaults and not takes_any:
            remedy = did_you_mean(key, defaults) or f" It takes {', '.join(defaults) or 'none'}."
            node.refuse(f"unknown parameter '{key}' of {label}.{remedy}")
    return {key: value if isinstance(value, int | float | str | tuple) else None for key, value in defaults.items()}


@contextmanager
def _blaming(use: Node, problem: str) -> Iterator[None]:
    try:
        with redirect_stdout(sys.stderr):
            yield
    except InputError:
        raise
    except (Exception, SystemExit) as error:
        use.refuse(f"{problem}: {one_line(error)}")
