"""A user's modules as they were when the run began, and the folders that they are imported from.

The texts travel with the tasks. So the same code runs after an edit in mid-run, and on a machine without the files.
"""

import os
import pickle
import sys
import uuid
from collections import defaultdict
from collections.abc import Iterator
from contextlib import chdir, contextmanager, nullcontext, redirect_stdout
from dataclasses import dataclass, field
from functools import cached_property, reduce
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import spec_from_file_location
from itertools import takewhile
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, NamedTuple

import numpy as np

from imbench.experiment.observing.installed import is_installed, is_local_module, is_standard
from imbench.experiment.packing.mark import working_folder


class Source(NamedTuple):
    path: str
    text: bytes


@dataclass
class _State:
    """What the user's code has made of this process. It holds only while that code runs."""

    modules: dict[str, ModuleType] = field(default_factory=dict)
    errors: dict[str, Any] = field(default_factory=dict)
    path: list[str] = field(default_factory=list)
    folder: Path = Path()
    is_loaded: bool = False


_states: dict[str, _State] = defaultdict(_State)
_settled: list["Sources"] = []


@dataclass
class Sources:
    roots: tuple[str, ...] = ()
    """The modules to import first."""
    folders: tuple[str, ...] = ()
    modules: dict[str, Source] = field(default_factory=dict)
    values: tuple[bytes, ...] = ()
    """What a notebook has set on the modules: each a pickled module name, attribute path and value."""
    seen: dict[str, str] = field(default_factory=dict)
    """What else importing them read, with its hash."""
    token: str = field(default_factory=lambda: uuid.uuid4().hex)

    def __or__(self, other: "Sources") -> "Sources":
        roots, folders, values = (
            tuple(dict.fromkeys(getattr(self, name) + getattr(other, name))) for name in ("roots", "folders", "values")
        )
        return Sources(roots, folders, other.modules | self.modules, values, other.seen | self.seen)

    def clash(self, other: "Sources") -> str | None:
        """A name that means one module here and another there."""
        return next((name for name, ours in self.modules.items() if other.modules.get(name, ours) != ours), None)

    @cached_property
    def _working_folder(self) -> Path:
        return working_folder(Path(self.folders[0])) if self.folders else Path()

    def settle(self) -> None:
        """Make them ordinary modules of this process, for good."""
        _settled.append(self)
        self._join_path()
        os.chdir(self._working_folder)

    @contextmanager
    def active(self) -> Iterator[None]:
        """Where the user's code runs. Unless settled, its modules stand in for others of their names only here."""
        state = _states[(_settled[0] if _settled else self).token]
        is_in_place = _settled or any(finder is self for finder in sys.meta_path)
        with np.errstate(**state.errors), nullcontext() if is_in_place else self._swapped_in(state):
            yield
            state.errors = dict(np.geterr())

    def load(self) -> None:
        """They must be active."""
        sources = _settled[0] if _settled else self
        if not (state := _states[sources.token]).is_loaded:
            with redirect_stdout(sys.stderr):  # standard output is for results
                for name in sources.roots:
                    import_module(name)
            for module, (*holders, name), value in map(pickle.loads, sources.values):
                setattr(reduce(getattr, holders, import_module(module)), name, value)
            state.is_loaded = True

    def _join_path(self) -> None:
        # Python's own modules come first, so that a stray random.py stands in for none.
        sys.path[:] = dict.fromkeys([*filter(is_standard, sys.path), *self.folders, *sys.path])
        sys.meta_path.insert(0, self)

    @contextmanager
    def _swapped_in(self, state: _State) -> Iterator[None]:
        hidden = {name: sys.modules.pop(name) for name in {*self.modules, *state.modules} if name in sys.modules}
        before, path, start = set(sys.modules), list(sys.path), Path.cwd()
        sys.modules.update(state.modules)
        self._join_path()
        sys.path[:] = state.path or sys.path
        try:
            with chdir(self._working_folder / state.folder):
                yield
                state.folder = Path() if Path.cwd() == start else Path.cwd()
        finally:
            sys.meta_path[:] = [finder for finder in sys.meta_path if finder is not self]
            state.path, sys.path[:] = list(sys.path), dict.fromkeys([*path, *filter(is_installed, sys.path)])
            new = (name for name in set(sys.modules) - before if name in self.modules or is_local_module(name))
            state.modules = {name: sys.modules.pop(name) for name in list(new)}
            sys.modules.update(hidden)

    def find_spec(self, fullname: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        if (source := self.modules.get(fullname)) is None:
            return None
        first = PathFinder.find_spec(fullname, path or list(takewhile(lambda entry: not is_standard(entry), sys.path)))
        if first and first.origin and first.origin != source.path:  # the user's code has put another folder first
            return first
        return spec_from_file_location(fullname, source.path, loader=_Loader(fullname, source))


class _Loader(SourceFileLoader):
    def __init__(self, name: str, source: Source) -> None:
        super().__init__(name, source.path)
        self._text = source.text

    def get_data(self, path: str) -> bytes:
        return self._text if path == self.path else super().get_data(path)

    def get_code(self, fullname: str) -> CodeType:
        return self.source_to_code(self._text, self.path)
