"""The data sets that are known by name, and where their files are."""

import csv
import os
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from imbench.files import shipped

SUITES = ("keel:all", "keel:low", "keel:high", "uci:all")
_TABLES = Path(__file__).parent / "tables"


@dataclass(frozen=True)
class KnownSet:
    name: str
    collection: str
    files: tuple[str, ...]
    """The files that hold its rows, as they are called on disk."""
    rows: int
    features: int
    positives: int
    family: str | None
    fingerprint: str
    """The start of `Dataset.fingerprint`."""
    note: str
    details: dict[str, str]
    """The other columns of its line in the collection's table: addresses, partitions, and the roles in a UCI file."""

    @property
    def imbalance_ratio(self) -> float:
        return (self.rows - self.positives) / self.positives

    @property
    def fetch_command(self) -> str:
        return f"imbench fetch {self.collection} {self.name}"

    def paths(self) -> list[Path] | None:
        """Its files in the first folder that has them all."""
        found = ([folder / file for file in self.files] for folder in folders(self.collection))
        return next((paths for paths in found if all(path.is_file() for path in paths)), None)


@cache
def entries() -> dict[str, KnownSet]:
    found = {}
    for collection in ("keel", "uci"):
        with (_TABLES / f"{collection}.csv").open(encoding="utf-8", newline="") as stream:
            for line in csv.DictReader(stream):
                name = line.pop("name")
                found[name] = KnownSet(
                    name=name,
                    collection=collection,
                    files=tuple(line.pop("files", f"{name}.dat").split()),
                    rows=int(line.pop("rows")),
                    features=int(line.pop("features")),
                    positives=int(line.pop("positives")),
                    family=line.pop("family") or None,
                    fingerprint=line.pop("fingerprint"),
                    note=line.pop("note"),
                    details=line,
                )
    return found


def find_entry(name: str) -> KnownSet | None:
    """`keel:` or `uci:` before a name says which collection is meant."""
    collection, _, bare = name.rpartition(":")
    known = {key.casefold(): entry for key, entry in entries().items() if collection in ("", entry.collection)}
    return known.get(bare.casefold()) or known.get(f"{collection}-{bare}".casefold())


def suite(name: str) -> list[str]:
    """The names in one of `SUITES`."""
    collection, _, part = name.partition(":")
    return [
        entry.name
        for entry in entries().values()
        if entry.collection == collection and part in ("all", "low" if entry.imbalance_ratio < 9 else "high")
    ]


def fetch_folder(collection: str) -> Path:
    return Path("datasets", collection)


def folders(collection: str) -> list[Path]:
    """Where a name is looked up, in order."""
    found = [fetch_folder(collection)]
    if home := os.environ.get("IMBENCH_DATA"):
        found += [Path(home).expanduser() / collection, Path(home).expanduser()]
    return [*found, shipped("datasets") / "shipped"]


def listing() -> list[dict[str, str | int | float]]:
    """A row per known set, for `imbench list datasets`. `status` is "shipped", "fetched" or "absent"."""
    rows: list[dict[str, str | int | float]] = []
    for entry in entries().values():
        paths = entry.paths()
        is_shipped = paths is not None and paths[0].parent == shipped("datasets") / "shipped"
        rows.append(
            {
                "name": entry.name,
                "collection": entry.collection,
                "rows": entry.rows,
                "features": entry.features,
                "positives": entry.positives,
                "imbalance_ratio": entry.imbalance_ratio,
                "status": "shipped" if is_shipped else "fetched" if paths else "absent",
            }
        )
    return rows
