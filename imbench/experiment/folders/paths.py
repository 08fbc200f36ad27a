"""Paths as a run's folder stores them. People publish it and move it, so none is absolute.

A path inside the project is relative. One that shares no more with its base than /home, say, would spell out the
machine's folders. It is stored as its last parts and a hash of the whole: "data/x.csv//3fa9c1d2e0b4".
"""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

_FAR = "//"


def stored(path: Path, base: Path) -> str:
    path, base, here = _real(path), base.resolve(), Path.cwd()
    common = next((folder for folder in (base, *base.parents) if path.is_relative_to(folder)), None)
    if common and (len(common.parts) > 2 or (len(common.parts) == 2 and common in (base, here))):
        return Path(os.path.relpath(path, base)).as_posix()
    ending = path.relative_to(here).as_posix() if here != here.parent and path.is_relative_to(here) else path.name
    return f"{ending}{_FAR}{_hash(path)}"


def is_far(way: str) -> bool:
    return _FAR in way


def followed(way: str, base: Path) -> Path | None:
    """Where a stored path leads, whether a file is there or not. A far one is found only from its working folder."""
    if not is_far(way):
        return Path(os.path.normpath(base.resolve() / way))
    path = Path(way.partition(_FAR)[0])
    return _real(path) if leads_to(way, base, path) else None


def leads_to(way: str, base: Path, path: Path) -> bool:
    if is_far(way):
        return way.partition(_FAR)[2] == _hash(_real(path))
    first, second = Path(os.path.normpath(base.resolve() / way)), _real(path)
    with suppress(OSError):  # only the disk knows whether it tells capitals from small letters
        return first.samefile(second) and first.parent.samefile(second.parent)
    return False


def shown(way: str, base: Path) -> str:
    path = followed(way, base)
    return from_here(path) if path else way.partition(_FAR)[0]


def from_here(path: Path) -> str:
    """As the user would type it."""
    with suppress(ValueError):  # it is on another drive
        return os.path.relpath(path)
    return str(path)


def _real(path: Path) -> Path:
    """A link to a config is a config of its own, since the paths in it start from the link's folder."""
    return path.resolve() if path.is_dir() else path.parent.resolve() / path.name


def _hash(path: Path) -> str:
    return hashlib.sha256(os.fsencode(path)).hexdigest()[:12]
