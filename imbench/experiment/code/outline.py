"""What a Python file does and what it imports, whatever its comments, docstrings and layout."""

import ast
import hashlib
from dataclasses import dataclass
from functools import lru_cache

_DOCUMENTED = (ast.Module, ast.ClassDef, ast.FunctionDef, ast.AsyncFunctionDef)
_IMPORTERS = ("import_module", "__import__")


def digest_of(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:32]


@dataclass(frozen=True)
class Outline:
    digest: str
    imports: tuple[str, ...]
    """Dotted names, also those inside functions. A relative one starts with dots. The last part may be no module."""


@lru_cache(maxsize=1024)
def outline_of(source: bytes) -> Outline:
    """A file that does not parse is hashed as it is. Importing it will name the fault."""
    try:
        pending: list[object] = [ast.parse(source)]
    except (SyntaxError, ValueError, RecursionError):
        return Outline(digest_of(source), ())
    tokens: list[object] = []
    imports: list[str] = []
    while pending:
        item = pending.pop()
        if isinstance(item, list):
            tokens.append(len(item))
            pending += item
        elif isinstance(item, ast.AST):
            if isinstance(item, _DOCUMENTED) and ast.get_docstring(item, clean=False) is not None:
                del item.body[0]
            elif isinstance(item, ast.Import | ast.ImportFrom | ast.Call):
                imports += _imported(item)
            tokens.append(type(item).__name__)
            for name in item._fields:
                value = getattr(item, name, None)
                # Newer versions of Python add fields, which are empty in code that older ones can read.
                if value is not None and value != [] and name != "ctx":
                    pending += value, name
        else:
            tokens.append(item)
    return Outline(digest_of(tokens), tuple(imports))


def _imported(node: ast.Import | ast.ImportFrom | ast.Call) -> list[str]:
    if isinstance(node, ast.Call):
        is_import = getattr(node.func, "id", getattr(node.func, "attr", None)) in _IMPORTERS
        return [str(first.value) for first in node.args[:1] if is_import and isinstance(first, ast.Constant)]
    package = "." * node.level + (f"{node.module}." if node.module else "") if isinstance(node, ast.ImportFrom) else ""
    return [package + alias.name for alias in node.names]


def absolute_imports(source: bytes, module: str, path: str) -> list[str]:
    """What the module called `module` imports, with relative names resolved."""
    package = module.split(".")[: None if path.endswith("__init__.py") else -1]
    names = []
    for name in outline_of(source).imports:
        level = len(name) - len(name.lstrip("."))
        if level <= len(package):
            names.append(".".join([*package[: len(package) + 1 - level], name[level:]]) if level else name)
    return names
