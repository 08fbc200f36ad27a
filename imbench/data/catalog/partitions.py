"""KEEL's own five folds: ten files, whose rows are matched with the set's by their values."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from imbench.data.catalog.archives import Archive
from imbench.data.columns.numbers import plain_numbers
from imbench.data.formats.packing import unpacked_path
from imbench.data.formats.reading import read_text
from imbench.data.formats.table import MISSING, RawTable
from imbench.data.formats.text import TextFile
from imbench.errors import InputError

FOLDS = 5
Row = tuple[str, ...]


class UnsoundPartitions(Exception):
    """The folds would give a wrong result. The message says why."""


def archive_name(name: str) -> str:
    return f"{name}-5-fold.zip"


def member_names(name: str) -> list[str]:
    """Each fold's training file, then its test file."""
    return [f"{name}-5-{fold}{part}.dat" for fold in range(1, FOLDS + 1) for part in ("tra", "tst")]


def partition_files(path: Path) -> list[Path]:
    """Those that lie beside a user's file."""
    name = unpacked_path(path).stem
    return [file for file in map(path.with_name, [archive_name(name), *member_names(name)]) if file.is_file()]


def find_partitions(name: str, folders: Iterable[Path]) -> list[TextFile] | None:
    """The ten files, from a zip or lying loose, in the first folder that has them."""
    for folder in folders:
        path = folder / archive_name(name)
        if path.is_file():
            try:
                archive = Archive.of_file(path)
                return [TextFile(*next(archive.contents(member))) for member in member_names(name)]
            except InputError as error:
                raise InputError(f"{error}. Run `imbench fetch keel {name}` to replace it.") from None
        loose = [folder / member for member in member_names(name)]
        if all(path.is_file() for path in loose):
            return [TextFile(str(path), path) for path in loose]
    return None


def rows_of(table: RawTable) -> list[Row]:
    """Each row in a spelling that is the same for 1 and 1.0, and for ? and <null>."""
    columns = []
    for position in range(len(table.names)):
        column = table.texts(position)
        numbers = plain_numbers(column.values)
        if numbers is None:
            spellings = ["nan" if value in MISSING else value for value in column.values]
        else:
            spellings = [repr(number + 0.0) for number in numbers.tolist()]
        columns.append([spellings[code] for code in column.codes.tolist()])
    return list(zip(*columns, strict=True))


def cells_fingerprint(files: list[TextFile]) -> str:
    """A hash of the rows in each file, in any order and spelling."""
    return hashlib.sha256(repr([sorted(rows_of(read_text(file))) for file in files]).encode()).hexdigest()[:16]


def folds_of_rows(table: RawTable, files: list[TextFile]) -> np.ndarray:
    """The test fold of each row. Every row must be tested once, and be trained on in the other folds only."""
    rows = rows_of(table)
    whole = Counter(rows)
    parts = [Counter(rows_of(read_text(file))) for file in files]
    tests = parts[1::2]
    if 2 * sum((test & whole).total() for test in tests) < len(rows):
        raise UnsoundPartitions("hold other values or labels than the set")
    for fold, (train, test) in enumerate(zip(parts[::2], tests, strict=True)):
        # A row that the set holds twice may rightly be on both sides.
        if leaked := ((train + test - whole) & test & train).total():
            raise UnsoundPartitions(f"leak ({leaked} of the {test.total()} test rows of fold {fold} are trained on)")
    tested = sum(tests, Counter())
    if tested != whole:
        untested, foreign = (whole - tested).total(), (tested - whole).total()
        raise UnsoundPartitions(f"do not cover the rows ({untested} never tested, {foreign} surplus)")
    if any(train + test != whole for train, test in zip(parts[::2], tests, strict=True)):
        raise UnsoundPartitions("do not cover the rows (a training file is not the rest of the set)")
    folds = defaultdict(list)
    for fold, test in reversed(list(enumerate(tests))):
        for row in test.elements():
            folds[row].append(fold)
    return np.array([folds[row].pop() for row in rows], np.int64)
