"""What a user's code was seen to read, and whether that is still the same.

An observation is a phrase such as "the file priors.csv", with a hash. A worker names a file by its whole
path. A stored run names it from the method's folder, or as "./name" from the working folder. A file that lies
elsewhere gets a code, and the path behind the code stays in the user's cache.
"""

import hashlib
import os
from contextlib import suppress
from functools import cache
from pathlib import Path

from imbench.experiment.code.outline import digest_of, outline_of
from imbench.experiment.code.workspace import Workspace
from imbench.files import replacing

FILE, FOLDER, VARIABLE, LIBRARY = "the file ", "the folder ", "the variable ", "the library "
_ELSEWHERE = ".../"


def state_of(phrase: str) -> str:
    """The hash as it is now. A path is whole, or starts from the working folder."""
    kind, name = _split(phrase)
    if kind == VARIABLE:
        return digest_of(os.environ.get(name))
    if kind == LIBRARY:
        from imbench.experiment.code.fingerprint import Code  # heavy, and a report looks only at files

        return digest_of(Code.of_packages({name}).environment())
    try:
        if kind == FOLDER:
            return digest_of(
                sorted(entry.name for entry in Path(name).iterdir() if not entry.name.startswith((".", "__pycache__")))
            )
        with Path(name).open("rb") as file:
            if name.endswith(".py"):
                return outline_of(file.read()).digest
            return hashlib.file_digest(file, "sha256").hexdigest()[:32]
    except OSError:
        return digest_of(None)


def stored_phrase(phrase: str, workspace: Workspace) -> str:
    """The phrase without a path of this machine."""
    kind, name = _split(phrase)
    if kind not in (FILE, FOLDER):
        return phrase
    if not Path(name).is_absolute():
        return f"{kind}./{Path(name).as_posix()}"
    if Path(name).is_relative_to(workspace.folder):
        return kind + Path(name).relative_to(workspace.folder).as_posix()
    stored = f"{_ELSEWHERE}{digest_of(name)[:8]}/{Path(name).name}"
    # Without a signpost, the cell is refitted.
    with suppress(OSError), replacing(_signpost(stored, workspace.folder, Path.cwd())) as temporary:
        temporary.write_bytes(os.fsencode(name))
    return kind + stored


def labelled(seen: dict[str, str]) -> dict[str, str]:
    """For a fingerprint, which is made anew each time, and so needs to find no file again."""
    states: dict[str, list[str]] = {}
    for phrase, state in seen.items():
        kind, name = _split(phrase)
        states.setdefault(kind + Path(name).name, []).append(state)
    return {label: digest_of(found) for label, found in states.items()}


class Present:
    """Looks at each thing once."""

    def __init__(self) -> None:
        self._state_of = cache(state_of)

    def state(self, stored: str, workspace: Workspace) -> str:
        kind, name = _split(stored)
        if kind not in (FILE, FOLDER):
            return self._state_of(stored)
        try:
            return self._state_of(f"{kind}{path_of(name, workspace.folder, Path.cwd())}")
        except OSError:
            return digest_of("out of reach")


def path_of(name: str, folder: Path, working_folder: Path) -> Path:
    """Where a stored name leads from a method's folder. Raises OSError if that is not known here."""
    if name.startswith(_ELSEWHERE):
        return Path(os.fsdecode(_signpost(name, folder, working_folder).read_bytes()))
    return (working_folder if name.startswith("./") else folder) / name


def _split(phrase: str) -> tuple[str, str]:
    kind = next(kind for kind in (FILE, FOLDER, VARIABLE, LIBRARY) if phrase.startswith(kind))
    return kind, phrase.removeprefix(kind)


def _signpost(stored: str, method_folder: Path, working_folder: Path) -> Path:
    """A copy of the project has none, since it may mean a copy of the file."""
    folder = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    return folder / "imbench" / "places" / digest_of(stored, method_folder, working_folder)
