"""Telling from the stack whether the user's code asks for something, or a library does for its own ends."""

import os
import sys
from collections.abc import Iterator, KeysView
from types import FrameType

from imbench.experiment.code.outline import digest_of
from imbench.experiment.observing import observations
from imbench.experiment.observing.installed import is_users_code
from imbench.experiment.running.processes.process import SET_FOR_WORKERS

_IMPORTERS = {"importlib", "importlib.util", "importlib._bootstrap", "importlib._bootstrap_external"}
_HOUSEKEEPERS = {*_IMPORTERS, "importlib.metadata", "linecache", "ctypes.util", "platform", observations.__name__}
_ENVIRON = {"os", "collections.abc", "_collections_abc", __name__}


def is_housekeeping(frame: FrameType | None) -> bool:
    """Whether a file is opened to import a library, to show a source line, or for numba's cache."""
    while frame and not is_users_code(frame.f_code.co_filename):
        if (module := frame.f_globals.get("__name__") or "") in _HOUSEKEEPERS or module.startswith("numba."):
            return True
        frame = frame.f_back
    return False


def is_users_import(frame: FrameType) -> bool:
    return is_users_code(_outside(_IMPORTERS, frame).f_code.co_filename)


def watch_variables(seen: dict[str, str]) -> None:
    """Note each variable that the user's code looks up, with the value that the process began with."""
    initial, copying = dict(os.environ), [_instruction()]

    class Watched(os._Environ):
        def keys(self) -> KeysView[str]:
            copying[0] = _instruction()  # dict(os.environ) reads every variable from here, and means none
            return super().keys()

        def __iter__(self) -> Iterator[str]:
            copying[0] = _instruction()
            return super().__iter__()

        def __getitem__(self, name: str) -> str:
            if (caller := _instruction()) != copying[0] and is_users_code(caller[0]) and name not in SET_FOR_WORKERS:
                seen[observations.VARIABLE + name] = digest_of(initial.get(name))
            return super().__getitem__(name)

    os.environ.__class__ = Watched


def _instruction() -> tuple[str, str, int]:
    frame = _outside(_ENVIRON, sys._getframe(1))
    return frame.f_code.co_filename, frame.f_code.co_qualname, frame.f_lasti


def _outside(modules: set[str], frame: FrameType) -> FrameType:
    while frame.f_back and frame.f_globals.get("__name__") in modules:
        frame = frame.f_back
    return frame
