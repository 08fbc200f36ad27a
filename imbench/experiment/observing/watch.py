"""Observing what a user's code reads: modules, files, folders and environment variables.

This alters the process for good, so it is for a worker alone.
"""

import math
import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from importlib.machinery import SourceFileLoader
from pathlib import Path
from typing import Any

from imbench.experiment.code.outline import absolute_imports, outline_of
from imbench.experiment.observing.callers import is_housekeeping, is_users_import, watch_variables
from imbench.experiment.observing.installed import is_installed, is_local_module
from imbench.experiment.observing.observations import FILE, FOLDER, LIBRARY, state_of

_NO_DATA = ("/proc/", "/sys/", "/dev/")
_WRITING = os.O_WRONLY | os.O_CREAT | os.O_TRUNC | os.O_APPEND
_CLOCK_SLACK = 0.02
"""A file's time lags the clock by up to a tick of the kernel."""


class Watch:
    """What was seen is never forgotten, since a module or a cache may keep it for a later fit."""

    def __init__(self) -> None:
        self.seen: dict[str, str] = {}
        self.packages: set[str] = set()
        """Those that were asked for since the last fit."""
        self._start = Path.cwd()
        self._stamps: dict[str, object] = {}
        self._phrases: dict[tuple[str, Path], set[str]] = {}
        self._written: set[tuple[str, Path]] = set()
        self._launched = math.inf
        actions: dict[str, Callable[..., None]] = {
            "open": self._opened,
            "import": lambda name, file, *_: self._loaded(file),  # only a compiled module comes with a file
            "ctypes.dlopen": self._loaded,
            "os.rename": lambda old, new, *_: self._wrote(new),
            "tempfile.mkdtemp": self._wrote,
            **dict.fromkeys(("os.listdir", "os.scandir"), lambda path: self._read(path or os.curdir, FOLDER)),
            **dict.fromkeys(("subprocess.Popen", "os.system", "os.fork"), self._launch),
        }

        def hook(event: str, arguments: tuple[Any, ...]) -> None:
            if event in actions and (event == "import" or not is_housekeeping(sys._getframe().f_back)):
                with suppress(OSError, TypeError, ValueError):  # a descriptor, or a path that the call will refuse
                    actions[event](*arguments)

        watch_variables(self.seen)
        sys.meta_path.insert(0, self)
        sys.addaudithook(hook)

    def after_fit(self) -> dict[str, str]:
        self._launched = math.inf
        while self.packages:
            name = self.packages.pop()
            if name in sys.modules and name not in sys.stdlib_module_names and not is_local_module(name):
                self.seen[LIBRARY + name] = state_of(LIBRARY + name)
        return self.seen

    def imported(self, loader: SourceFileLoader, text: bytes) -> None:
        self.seen[FILE + str(Path(loader.path).absolute())] = outline_of(text).digest
        self.packages.update(name.partition(".")[0] for name in absolute_imports(text, loader.name, loader.path))

    def find_spec(self, fullname: str, path: Any = None, target: Any = None) -> None:
        """Finds nothing, and notes a library that the user's code asks for by a computed name."""
        if is_users_import(sys._getframe(1)):
            self.packages.add(fullname.partition(".")[0])

    def _opened(self, path: Any, mode: str | None, flags: int) -> None:
        if not Path(os.fsdecode(path)).is_dir():
            (self._wrote if flags & _WRITING else self._read)(path)

    def _loaded(self, file: Any) -> None:
        if file and Path(os.fsdecode(file)).is_file():
            self._read(file)

    def _launch(self, *_: Any) -> None:
        self._launched = min(self._launched, time.time() - _CLOCK_SLACK)

    def _wrote(self, name: Any) -> None:
        """A log, a cache or a scratch file is the method's output, even if the method reads it too."""
        path = Path(os.fsdecode(name)).resolve()
        for place in ((FILE, path), (FOLDER, path.parent), (FOLDER, path)):
            self._written.add(place)
            for phrase in self._phrases.pop(place, ()):
                self.seen.pop(phrase, None)

    def _read(self, name: Any, kind: str = FILE) -> None:
        path = Path(os.fsdecode(name))
        whole, real = str(path.absolute()), path.resolve()
        is_output = (kind, real) in self._written or any((FILE, folder) in self._written for folder in real.parents)
        if is_output or whole.startswith(_NO_DATA) or is_installed(whole):
            return
        stamp = None
        if kind == FILE and path.exists():
            status = path.stat()
            if not path.is_file() or self._launched <= status.st_mtime <= time.time():
                return  # a pipe, or what the method's subprocess has just written
            stamp = status.st_ino, status.st_mtime_ns, status.st_size
        phrase = kind + (str(path) if Path.cwd() == self._start else whole)
        if self._stamps.get(phrase, "new") != stamp:
            self._stamps[phrase], self.seen[phrase] = stamp, state_of(kind + whole)
            self._phrases.setdefault((kind, real), set()).add(phrase)
