"""Put a catalog set on disk. Nothing is written before its rows are found to be the published ones."""

import zipfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from imbench.data.catalog import entries as catalog
from imbench.data.catalog import partitions
from imbench.data.catalog.entries import KnownSet
from imbench.data.catalog.known import catalog_roles
from imbench.data.catalog.origins import Origins, Place
from imbench.data.columns.roles import Roles, build_dataset
from imbench.data.formats.reading import read_text
from imbench.data.formats.table import stack
from imbench.data.formats.text import TextFile
from imbench.errors import InputError, did_you_mean
from imbench.files import replacing

Check = Callable[[KnownSet, list[TextFile]], bool]


@dataclass
class Fetched:
    state: Literal["fetched", "already here", "failed"] = "already here"
    remarks: list[str] = field(default_factory=list)
    lacks_partitions: bool = False


def choose(collection: str, names: Sequence[str]) -> list[KnownSet]:
    """The entries for names and suites, each once. `high` stands for `keel:high`."""
    chosen: list[str] = []
    for name in names:
        full = f"{collection}:{name.removeprefix(f'{collection}:')}"
        if full in catalog.SUITES:
            chosen += catalog.suite(full)
        elif entry := catalog.find_entry(full):
            chosen.append(entry.name)
        elif entry := catalog.find_entry(name):
            raise InputError(f"{name}: is a set of {entry.collection.upper()}. Run `{entry.fetch_command}`.")
        else:
            hint = did_you_mean(
                name, [name for name, entry in catalog.entries().items() if entry.collection == collection]
            )
            raise InputError(f"{name}: unknown {collection.upper()} set.{hint} `imbench list datasets` shows them all.")
    return [catalog.entries()[name] for name in dict.fromkeys(chosen)]


def fetch(entry: KnownSet, origins: Origins, folder: Path) -> Fetched:
    """Bring what `folder` lacks of this set. A failure is returned, so that the other sets go on."""
    outcome = Fetched()
    try:
        _fetch_set(entry, origins, folder, outcome)
        if entry.collection == "keel":
            try:
                _fetch_partitions(entry, origins, folder, outcome)
            except InputError as error:
                outcome.lacks_partitions = True
                outcome.remarks.append(f"The set is kept, but its partitions could not be had: {error}.")
    except InputError as error:
        return Fetched("failed", [f"{error}."])
    except OSError as error:
        return Fetched("failed", [f"{folder}: cannot be written ({error.strerror})."])
    return outcome


def _fetch_set(entry: KnownSet, origins: Origins, folder: Path, outcome: Fetched) -> None:
    paths = [folder / name for name in entry.files]
    if all(path.is_file() for path in paths) and _is_the_set(entry, [TextFile(str(path), path) for path in paths]):
        return
    for path, content in zip(paths, _first_sound(entry, entry.files, origins.of_set(entry), _is_the_set), strict=True):
        with replacing(path) as temporary:
            temporary.write_bytes(content)
            if path.is_file() and path.read_bytes() != content:
                _set_aside(path, outcome)
    outcome.state = "fetched"


def _fetch_partitions(entry: KnownSet, origins: Origins, folder: Path, outcome: Fetched) -> None:
    try:
        present = partitions.find_partitions(entry.name, [folder])
    except InputError:
        present = None
    if present and _are_the_partitions(entry, present):
        return
    names, path = partitions.member_names(entry.name), folder / partitions.archive_name(entry.name)
    contents = _first_sound(entry, names, origins.of_partitions(entry), _are_the_partitions)
    with replacing(path) as temporary:
        with zipfile.ZipFile(temporary, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in zip(names, contents, strict=True):
                archive.writestr(name, content)
        if path.is_file():
            _set_aside(path, outcome)
    outcome.state = "fetched"


def _set_aside(path: Path, outcome: Fetched) -> None:
    """The file may hold a user's edits."""
    spare = path
    while spare.exists():
        spare = spare.with_name(f"{spare.name}.old")
    path.replace(spare)
    outcome.remarks.append(f"{path.name} was not the published file, and is now {spare.name}.")


def _first_sound(entry: KnownSet, names: Sequence[str], places: list[Place], check: Check) -> list[bytes]:
    problems = []
    for place in places:
        altered = []
        try:
            for found in zip(*map(place, names), strict=True):
                if check(entry, [TextFile(source, content) for source, content in found]):
                    return [content for _, content in found]
                altered.append(f"{found[0][0]}: is not the published data (the fingerprint differs)")
        except InputError as error:
            problems.append(altered[0] if altered else str(error))
    raise InputError("; ".join(problems))


def _is_the_set(entry: KnownSet, files: list[TextFile]) -> bool:
    try:
        table = stack([read_text(file) for file in files])
        dataset = build_dataset(table, catalog_roles(entry, table, Roles(), by_name=True), entry.name)
        # A UCI file holds more than its fingerprint sees: identifiers, and the classes among the negatives.
        rest_agrees = entry.collection == "keel" or partitions.cells_fingerprint(files) == entry.details["cells"]
    except InputError:
        return False
    return rest_agrees and dataset.fingerprint.startswith(entry.fingerprint)


def _are_the_partitions(entry: KnownSet, files: list[TextFile]) -> bool:
    try:
        return partitions.cells_fingerprint(files) == entry.details["partitions"]
    except InputError:
        return False
