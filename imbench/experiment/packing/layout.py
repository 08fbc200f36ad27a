"""Where each of the user's files lies in a pack.

The config's folder becomes the pack's. Any other folder gets a number under outside/, so that its name stays behind.
"""

import os
from contextlib import suppress
from pathlib import Path

from imbench.errors import InputError
from imbench.experiment.building.methods import Method
from imbench.experiment.code.sources import Source, Sources
from imbench.experiment.config.node import Node
from imbench.experiment.observing.observations import FILE, FOLDER, path_of

_MOST_LEVELS_UP = 2
"""A file further above a method's folder is taken to be the machine's, not the project's."""


class Layout:
    def __init__(self, home: Path, working_folder: Path) -> None:
        self._home, self._working = home, working_folder
        self._outside: dict[Path, Path] = {}
        self._classes: dict[Path, Path] = {}
        self.files: dict[Path, Path] = {}
        """From the place in the pack to the original, which may be a folder that is to be there."""
        self.data: set[Path] = set()
        self.arguments: dict[str, str] = {}
        """Paths that parameters held, and what they hold now."""
        self.left_out: set[Path] = set()
        self.working_folder = Path()
        """Of own code, in the pack."""

    def add_data(self, path: Path) -> str:
        self.data.add(path)
        return f"./{self._add(path, path.parent).as_posix()}"

    def class_file(self, path: Path) -> str:
        return f"./{(self._classes.get(path) or self._add(path, path.parent)).as_posix()}"

    def add_code(self, methods: list[tuple[Method, set[str]]], texts: list[Node]) -> None:
        """`texts` are all that the configs' steps hold, some of which may be paths that the code opens."""
        given = {node.value: path for node in texts if (path := self._machine_path(node.value))} if methods else {}
        reads = [self._reads(method, observed) for method, observed in methods]
        relative = [path for each in reads for path, is_relative in each.items() if is_relative]
        relative = [path for path in relative if not any(map(path.is_relative_to, given.values()))]
        root = self._root_over(self._working, relative)
        if relative:
            self.working_folder = self._add(self._working, root)
        self.left_out |= set(relative) - self._add_under(root, relative)
        for number, (text, path) in enumerate(given.items(), 1):
            used = [read for each in reads for read in each if read.is_relative_to(path)]
            if path.is_file() or used:
                self.arguments[text] = (place := Path("inputs", str(number), path.name)).as_posix()
                for read in (path, *used):
                    self._put(self.working_folder / place / read.relative_to(path), read)
        for (method, _), each in zip(methods, reads, strict=True):
            whole = [path for path, is_relative in each.items() if not is_relative]
            self._add_method(method, [path for path in whole if not any(map(path.is_relative_to, given.values()))])

    def _add_method(self, method: Method, reads: list[Path]) -> None:
        placed: set[Path] = set()
        for step in (step for step in method.code.workspace.steps if step.folders):
            placed |= self._add_step(step, reads)
        self.left_out |= {path for path in reads if path not in placed and path.is_file()}

    def _add_step(self, step: Sources, reads: list[Path]) -> set[Path]:
        """A file's folder moves as a whole. A module from anywhere else goes beside the config, where imports look."""
        folder, placed = Path(step.folders[0]), set()
        root = self._root_over(folder, reads)
        for name, source in step.modules.items():
            path, top = _existing(source), _import_root(name, source)
            if name.startswith("own_") or path.is_relative_to(folder):
                self._classes[path] = self._add(path, root)
            if not name.startswith("own_") and (not path.is_relative_to(folder) or folder == self._home):
                nearby = [path, *(read for read in reads if read.is_relative_to(path.parent))]
                placed |= {self._put(each.relative_to(top), each) for each in nearby}
        return placed | self._add_under(root, reads)

    def _reads(self, method: Method, observed: set[str]) -> dict[Path, bool]:
        """What exists of all that it opened or listed, and whether it went there from the working folder."""
        workspace, found = method.code.workspace, {}
        for kind in (FILE, FOLDER):
            for name in (each.removeprefix(kind) for each in sorted(workspace.whole.seen) if each.startswith(kind)):
                found[self._working / name] = not Path(name).is_absolute()
            for name in (each.removeprefix(kind) for each in sorted(observed) if each.startswith(kind)):
                with suppress(OSError):
                    found[path_of(name, workspace.folder, self._working)] = name.startswith("./")
        return {Path(os.path.normpath(path)): is_relative for path, is_relative in found.items() if path.exists()}

    def _machine_path(self, text: str) -> Path | None:
        with suppress(OSError, RuntimeError, ValueError):  # any text may be a parameter's value
            path = Path(text).expanduser()
            if (path.is_absolute() or ".." in path.parts) and (self._working / path).exists():
                return Path(os.path.normpath(self._working / path))
        return None

    def _root_over(self, folder: Path, reads: list[Path]) -> Path:
        """The lowest folder that holds this one and what is read near it."""
        roots = [folder, *(up for up in folder.parents[:_MOST_LEVELS_UP] if len(up.parts) > 2 and up != Path.home())]
        needed = (next((up for up, root in enumerate(roots) if path.is_relative_to(root)), 0) for path in reads)
        return roots[max(needed, default=0)]

    def _add_under(self, root: Path, reads: list[Path]) -> set[Path]:
        inside = [path for path in reads if path.is_relative_to(root)]
        for path in inside:
            self._add(path, root)
        return set(inside)

    def _add(self, path: Path, root: Path) -> Path:
        """`root` is the folder within which paths must stay as they are."""
        if root.is_relative_to(self._home):
            place = path.relative_to(self._home)
        else:
            place = self._outside.setdefault(root, Path("outside", str(len(self._outside) + 1))) / path.relative_to(
                root
            )
        self._put(place, path)
        return place

    def _put(self, place: Path, path: Path) -> Path:
        if self.files.setdefault(place, path) != path and not path.is_dir():
            raise InputError(f"{path}: it and {self.files[place]} would both be {place} in the pack. Rename one.")
        return path


def _existing(source: Source) -> Path:
    """A package without an __init__.py is its folder."""
    return Path(source.path) if Path(source.path).exists() else Path(source.path).parent


def _import_root(name: str, source: Source) -> Path:
    path = Path(source.path)
    return path.parents[min(name.count(".") + (path.name == "__init__.py"), len(path.parents) - 1)]
