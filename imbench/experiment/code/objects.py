"""Describing Python objects, such as a class from a notebook's cell, which have no file to fingerprint."""

import dis
import math
import re
import sys
from functools import cached_property
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from imbench.experiment.code.outline import digest_of

_NO_WORD = re.compile(r"[-\d']|(True|False|None)$")


class Inspection:
    """`describe` gives an object's state as JSON, and gathers the code that the object needs."""

    def __init__(self, ordered: bool = False) -> None:
        self._ordered = ordered
        """Whether the order of a mapping counts, as it may to a user's code."""
        self.modules: set[str] = set()
        self.code: dict[str, str] = {}
        """The hash of each class and function that cannot be imported."""
        self._open: set[int] = set()

    def describe(self, value: Any) -> Any:
        if isinstance(value, np.generic):
            value = value.item()
        if value is None or isinstance(value, int | str) or (isinstance(value, float) and math.isfinite(value)):
            return value
        if id(value) in self._open:
            return "..."
        self._open.add(id(value))
        try:
            return self._compound(value)
        finally:
            self._open.remove(id(value))

    def _compound(self, value: Any) -> Any:
        if isinstance(value, float | complex | range) or value is Ellipsis:
            return repr(value)
        if isinstance(value, list | tuple):
            return [self.describe(item) for item in value]
        if isinstance(value, set | frozenset):
            return sorted((self.describe(item) for item in value), key=repr)
        if isinstance(value, dict):
            pairs = [[self.describe(key), self.describe(item)] for key, item in value.items()]
            if self._ordered:
                return {"mapping": pairs}
            # Only text that could be taken for a number is quoted, so that 1 and "1" are two keys.
            return {
                repr(key) if isinstance(key, str) and _NO_WORD.match(key) else str(key): item for key, item in pairs
            }
        if isinstance(value, bytes | bytearray):
            return digest_of(bytes(value))
        if isinstance(value, np.ndarray):
            content = self.describe(value.tolist()) if value.dtype.hasobject else value.tobytes()
            return digest_of(value.shape, value.dtype.str, content)
        if isinstance(value, ModuleType):
            self.modules.add(value.__name__)
            return value.__name__
        if isinstance(value, type | FunctionType):
            return self._definition(value)
        if isinstance(value, CodeType):
            return self._instructions(value)
        for attribute in ("func",) if isinstance(value, cached_property) else ("py_func", "__func__", "fget"):
            if inner := getattr(value, attribute, None):  # a compiled function, a method or a property
                return self.describe([inner, getattr(value, "__self__", None)])
        return self._instance(value)

    def _instance(self, value: Any) -> Any:
        kind = self.describe(type(value))
        try:
            reduced = value.__reduce_ex__(4)
        except Exception:  # it cannot be pickled, so it holds no state that a worker would get
            return kind
        if isinstance(reduced, str):
            return f"{kind}:{reduced}"
        _, arguments, state, items, entries = (*reduced, None, None, None)[:5]
        if isinstance(state, dict) and arguments == (type(value),) and not (items or entries):
            names = sorted(state.keys() - {"_sklearn_version"})
            return {"use": kind} | {name: self.describe(state[name]) for name in names}
        return {"use": kind, "state": digest_of(self.describe([arguments, state, [*(items or ()), *(entries or ())]]))}

    def _definition(self, value: Any) -> str:
        found: Any = sys.modules.get(value.__module__)
        for part in value.__qualname__.split("."):
            found = getattr(found, part, None)
        if value.__module__ != "__main__" and (found is value or value.__module__ == "builtins"):
            self.modules.add(value.__module__)
            return f"{value.__module__}:{value.__qualname__}"
        if isinstance(value, type):
            members = {
                name: member
                for name, member in vars(value).items()
                if name != "_abc_impl" and (callable(member) or not name.startswith("__"))
            }
            content = self.describe([value.__bases__, members])
        else:
            used = {name: value.__globals__[name] for name in _names(value.__code__) if name in value.__globals__}
            enclosed = [cell.cell_contents for cell in value.__closure__ or ()]
            defaults = value.__defaults__, value.__kwdefaults__
            content = self.describe([value.__code__, defaults, used, enclosed, vars(value)])
        self.code[value.__name__] = digest_of(self.code.get(value.__name__), content)
        return value.__name__

    def _instructions(self, code: CodeType) -> list[Any]:
        instructions = [step for step in dis.get_instructions(code) if step.opname != "NOP"]
        package = ""
        for step in instructions:
            if step.opname == "IMPORT_NAME":
                self.modules.add(package := step.argval)
            elif step.opname == "IMPORT_FROM":
                self.modules.add(f"{package}.{step.argval}")
        return [code.co_varnames, *((step.opname, self.describe(step.argval)) for step in instructions)]


def _names(code: CodeType) -> list[str]:
    """The global names that a function reads, also in the functions inside it."""
    own = [step.argval for step in dis.get_instructions(code) if step.opname in ("LOAD_GLOBAL", "LOAD_NAME")]
    return own + [name for inner in code.co_consts if isinstance(inner, CodeType) for name in _names(inner)]
