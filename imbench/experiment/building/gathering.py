"""Reading the modules that a user's code names, so that they can travel to a worker. Nothing is imported."""

import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from imbench.experiment.code.outline import absolute_imports
from imbench.experiment.code.sources import Source, Sources
from imbench.experiment.observing.installed import is_installed

# imbench has these loaded, so a file of the same name cannot stand in for one.
_TAKEN = {"imbench", "numpy", "scipy", "pandas", "sklearn", "imblearn", "numba", "xgboost", "joblib", "__main__"}


def sources_of_file(path: Path, folders: Sequence[Path]) -> Sources:
    """The file is the one root. Its imports are looked for beside it, then in `folders`."""
    parts, root = [] if path.stem == "__init__" else [path.stem], path.parent
    while (root / "__init__.py").is_file() and root != root.parent:
        parts, root = [root.name, *parts], root.parent
    folders = [root, path.parent, *folders]
    if all(map(str.isidentifier, parts)) and not _is_taken(parts[0]) and path.suffix == ".py":
        return sources_of_module(".".join(parts), folders)
    name, text = f"own_{path.stem.replace('.', '_')}", path.read_bytes()
    modules = gather(absolute_imports(text, name, str(path)), folders) | {name: Source(str(path), text)}
    return Sources((name,), tuple(dict.fromkeys(map(str, folders))), modules)


def sources_of_module(name: str, folders: Sequence[Path]) -> Sources:
    modules = gather([name], folders)
    is_library = not modules and not any(any(folder.glob(f"{name}.*")) for folder in folders)
    return Sources((name,), () if is_library else tuple(dict.fromkeys(map(str, folders))), modules)


def sources_of_objects(names: Iterable[str]) -> Sources:
    """`names` are the modules that some objects of this process refer to."""
    return Sources(tuple(sorted(name for name in names if name in sys.modules)), (), gather(names, ()))


def gather(names: Iterable[str], folders: Sequence[Path]) -> dict[str, Source]:
    """The local modules among `names`, and those that they name, at any depth."""
    modules: dict[str, Source] = {}
    pending, places = list(names), {}
    while pending:
        name = pending.pop()
        top, *inner = name.split(".")
        if top not in places:
            places[top] = None if _is_taken(top) else _local_place(top, folders)
        if (place := places[top]) is None:
            continue
        for depth in range(len(inner) + 1):
            module = ".".join([top, *inner[:depth]])
            if module not in modules:
                if (source := _read(place.joinpath(*inner[:depth]))) is None:
                    break
                modules[module] = source
                pending += absolute_imports(source.text, module, source.path)
    return modules


def _is_taken(top: str) -> bool:
    return top in _TAKEN or top in sys.stdlib_module_names


def _local_place(top: str, folders: Sequence[Path]) -> Path | None:
    """The path of a top-level module or package, without `.py`, unless it is installed or absent."""
    for folder in folders:
        if (folder / top / "__init__.py").is_file() or (folder / f"{top}.py").is_file():
            return (folder / top).absolute()
    spec = None
    with suppress(ImportError, ValueError):
        spec = find_spec(top)
    if spec is None:
        return next(((folder / top).absolute() for folder in folders if (folder / top).is_dir()), None)
    package = next(iter(spec.submodule_search_locations or ()), None)
    if package is None and not (spec.origin or "").endswith(".py"):
        return None
    place = Path(package) if package else Path(str(spec.origin)).with_suffix("")
    return None if is_installed(str(place)) else place.absolute()


def _read(place: Path) -> Source | None:
    initializer = place / "__init__.py"
    for file in (initializer, place.with_name(f"{place.name}.py")):
        if file.is_file():
            return Source(str(file), file.read_bytes())
    return Source(str(initializer), b"") if place.is_dir() else None
