"""Values that a notebook has set on a user's modules. A worker imports the files anew, and would miss them."""

import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from importlib.util import cache_from_source
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

import cloudpickle
import psutil

from imbench.experiment.building.gathering import sources_of_objects
from imbench.experiment.code.objects import Inspection
from imbench.experiment.code.outline import digest_of
from imbench.experiment.code.sources import Sources
from imbench.methods.adapters.calls import MethodError

Values = dict[tuple[str, ...], str]
"""A hash for each attribute of a module, and of its classes and functions."""

_as_imported: dict[str, tuple[Any, Values]] = {}
"""For each module its spec, which a reload replaces, and the values that its import is known to have given."""


def imported_here(sources: Sources) -> list[str]:
    files = {name: getattr(sys.modules.get(name), "__file__", None) for name in sorted(sources.modules)}
    return [
        name
        for name, file in files.items()
        if file and os.path.realpath(file) == os.path.realpath(sources.modules[name].path)
    ]


def values_of(name: str) -> Values:
    values = {}
    for path, value in _attributes(sys.modules[name]):
        with suppress(ValueError, RecursionError):  # a closure that is not filled in, or a structure too deep to send
            inspection = Inspection(ordered=True)
            values[path] = digest_of(inspection.describe(value), inspection.code)
    return values


def set_in_session(name: str, fresh: Values) -> tuple[Sources, dict[str, str]]:
    """What carries the values that differ from a fresh import's, and their part of the fingerprint."""
    module, held = sys.modules[name], values_of(name)
    spec, imported = _as_imported.get(name, (None, {}))
    objects = dict(_attributes(module))
    if spec is not module.__spec__:
        # A class or function that has left the file is no value of the session's.
        imported = {path: held[path] for path in held if _is_defined_at(path, objects[path], module)} | fresh
        differing = [path for path in held if imported.get(path) != held[path]]
        if differing and not _is_as_imported(module):
            raise MethodError(
                f"{'.'.join((name, *differing[0]))} differs between this session and the file, and either may be the "
                f"newer. Call importlib.reload({name}) and run once before you set a value, or restart Python."
            )
        _as_imported[name] = module.__spec__, imported
    changed = [path for path in held if held[path] not in (imported.get(path), fresh.get(path))]
    inspection = Inspection()
    inspection.describe([objects[path] for path in changed])
    carrier = sources_of_objects(inspection.modules)
    carrier.values = tuple(cloudpickle.dumps((name, path, objects[path])) for path in changed)
    return carrier, {".".join((name, *path)): held[path] for path in changed}


def _attributes(module: ModuleType) -> Iterator[tuple[tuple[str, ...], Any]]:
    for name, value in _members(module):
        yield (name,), value
        if _is_defined_at((name,), value, module):
            yield from (((name, inner), member) for inner, member in _members(value))


def _members(holder: Any) -> list[tuple[str, Any]]:
    return [
        (name, value)
        for name, value in vars(holder).items()
        if not (name.startswith(("__", "_abc_")) or isinstance(value, ModuleType))
    ]


def _is_defined_at(path: tuple[str, ...], value: Any, module: ModuleType) -> bool:
    is_definition = isinstance(value, type | FunctionType)
    return is_definition and (value.__module__, value.__qualname__) == (module.__name__, ".".join(path))


def _is_as_imported(module: ModuleType) -> bool:
    """Whether the file is older than this process, or the one that Python last compiled."""
    status = Path(file := str(module.__file__)).stat()
    with suppress(OSError), Path(cache_from_source(file)).open("rb") as compiled:
        stamp = compiled.read(16)[8:]  # PEP 552: the source's time and size
        if stamp == b"".join((int(part) % 2**32).to_bytes(4, "little") for part in (status.st_mtime, status.st_size)):
            return True
    return status.st_mtime < psutil.Process().create_time()
