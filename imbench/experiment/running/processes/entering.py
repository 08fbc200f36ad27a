"""Giving a worker's process over to the user's code of one method."""

import marshal
import random
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from importlib.machinery import SourceFileLoader
from importlib.util import cache_from_source
from pathlib import Path
from sys import modules
from types import ModuleType
from typing import Any

import cloudpickle
import numpy as np

from imbench.experiment.code.blame import one_line
from imbench.experiment.code.outline import absolute_imports, outline_of
from imbench.experiment.code.sources import Source
from imbench.experiment.code.workspace import Workspace
from imbench.experiment.observing.installed import is_installed, is_local_module
from imbench.experiment.observing.observations import FILE
from imbench.experiment.observing.watch import Watch

_entered: list[tuple[Watch, dict[str, str]]] = []
"""The watch, and what the method's fingerprint holds already."""
_at_import: list[Any] = [{}, []]


def enter(workspace: Workspace) -> Iterator[str | None]:
    """Import the user's modules, and watch them from now on. Yields what went wrong, if anything."""
    sources = [source for step in workspace.steps for source in step.modules.values()]
    for source in sources:
        _drop_stale_bytecode(source)
    known = workspace.whole.seen | {FILE + source.path: outline_of(source.text).digest for source in sources}
    _entered.append((watch := Watch(), known))
    _import_from_source(watch)
    before = set(modules)
    try:
        workspace.enter()
    except BaseException as error:
        yield one_line(error)
        return
    _at_import[:] = dict(watch.seen), [name for name in set(modules) - before if is_local_module(name)]
    named = (
        name
        for module, source in workspace.whole.modules.items()
        for name in absolute_imports(source.text, module, source.path)
    )
    watch.packages -= {
        name.partition(".")[0] for name in (*named, *workspace.whole.roots)
    }  # the fingerprint holds these
    for name, source in workspace.whole.modules.items():
        if name in modules and (name.startswith("own_") or not Path(source.path).exists()):
            cloudpickle.register_pickle_by_value(modules[name])  # the processes of `n_jobs` could not import it
    yield None


def seen_at_import() -> tuple[dict[str, str], list[str]]:
    """What importing the user's modules read, and the names of all that it loaded."""
    return _at_import[0], _at_import[1]


def newly_seen() -> dict[str, str]:
    """All that this process has read and that the fingerprint does not hold."""
    if not _entered:
        return {}
    watch, known = _entered[0]
    return {phrase: state for phrase, state in watch.after_fit().items() if known.get(phrase) != state}


def _drop_stale_bytecode(source: Source) -> None:
    """The method's own subprocesses would trust it after an edit in the same second."""
    with suppress(OSError, EOFError, ValueError, SyntaxError):
        compiled = Path(cache_from_source(source.path))
        if marshal.loads(compiled.read_bytes()[16:]) != compile(source.text, source.path, "exec", dont_inherit=True):
            compiled.unlink()


def _import_from_source(watch: Watch) -> None:
    """Have a user's modules bypass `__pycache__`, which misses an edit in the same second."""
    plain = SourceFileLoader.exec_module
    under_way: list[ModuleType] = []

    def exec_module(loader: SourceFileLoader, module: ModuleType) -> None:
        if is_installed(loader.path):
            return plain(loader, module)
        text = loader.get_data(loader.path)
        watch.imported(loader, text)
        with nullcontext() if under_way else _generators_set_aside():
            under_way.append(module)
            try:
                exec(compile(text, loader.path, "exec", dont_inherit=True), vars(module))
            finally:
                under_way.pop()
        return None

    SourceFileLoader.exec_module = exec_module  # type: ignore[assignment,method-assign]


@contextmanager
def _generators_set_aside() -> Iterator[None]:
    """Only a process's first fit imports. What a module draws or seeds must not make that fit differ."""
    states = np.random.get_state(), random.getstate()
    np.random.seed(0)
    random.seed(0)
    try:
        yield
    finally:
        np.random.set_state(states[0])
        random.setstate(states[1])
