"""Writing into a run's folder without touching a file that somebody else put or edited there."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path

from imbench.files import replacing

_OUTPUTS = ("report*.md", "summary*.csv", "report*.xlsx", "audit*.*", "figures/*")


class ReportFolder:
    """Knows its own files by a log of names and checksums. The log only grows, so two runs can share it."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._log = folder / ".written"
        self._sources: dict[tuple[str, str], str] = {}
        self._bytes_read = 0

    def source_of(self, path: Path) -> str | None:
        """What the file was made from; None unless it is there, just as we wrote it."""
        with suppress(FileNotFoundError):
            if path.is_file():
                entry = self._entry(path, path.read_bytes())
                return self._logged().get(entry)
        return None

    def remove(self, is_outdated: Callable[[Path, str], bool]) -> None:
        """Those of our own files for whose path and source `is_outdated` holds."""
        for path in [path for pattern in _OUTPUTS for path in self.folder.glob(pattern)]:
            if (source := self.source_of(path)) is not None and is_outdated(path, source):
                path.unlink(missing_ok=True)

    def place(self, name: str, *companions: str) -> Path:
        """Where `name` goes: under that name, unless it is taken, with its own suffix or one of `companions`."""
        wanted = self.folder / name
        others = (wanted.with_stem(f"{wanted.stem}-{number}") for number in count(2))
        path = wanted
        while any(self._is_foreign(path.with_suffix(suffix)) for suffix in (wanted.suffix, *companions)):
            path = next(others)
        return path

    def write(self, path: Path, content: bytes, source: str = "-") -> None:
        self.record(path, content, source)
        with replacing(path) as temporary:
            temporary.write_bytes(content)

    def record(self, path: Path, content: bytes, source: str = "-") -> None:
        entry = self._entry(path, content)
        if self._logged().get(entry) != source:
            with self._log.open("a", encoding="utf-8") as log:
                log.write(f"{entry[0]} {entry[1]} {source}\n")

    def _logged(self) -> dict[tuple[str, str], str]:
        """Another run may have added to the log. It does so before it writes the file."""
        if self._log.is_file() and self._log.stat().st_size != self._bytes_read:
            content = self._log.read_bytes()
            entries = (line.rsplit(" ", 2) for line in content.decode(errors="replace").splitlines())
            self._sources = {(entry[0], entry[1]): entry[2] for entry in entries if len(entry) == 3}
            self._bytes_read = len(content)
        return self._sources

    def _is_foreign(self, path: Path) -> bool:
        return self.source_of(path) is None and (path.exists() or path.is_symlink())

    def _entry(self, path: Path, content: bytes) -> tuple[str, str]:
        return path.name, hashlib.sha256(content).hexdigest()[:16]
