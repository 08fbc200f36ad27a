"""Choose a file's reader by its content."""

import codecs
from collections.abc import Sequence
from pathlib import Path

from imbench.data.formats.delimited import read_delimited
from imbench.data.formats.frames import read_parquet
from imbench.data.formats.keel import has_header, read_keel
from imbench.data.formats.markers import with_markers_emptied
from imbench.data.formats.table import RawTable, TextColumns, quoted
from imbench.data.formats.text import TextFile
from imbench.data.formats.workbooks import read_workbook
from imbench.data.limits import MAX_FILE_BYTES
from imbench.errors import InputError

_UNREAD_FORMATS = {
    b"\xd0\xcf\x11\xe0": "is an old or locked Excel workbook. Save it as xlsx or CSV, with no password",
    b"\x1f\x8b": "is compressed with gzip. Unpack it",
    b"\x1f\x9d": "is compressed with Unix compress. Unpack it with `gzip -d`",
    b"%PDF": "is a PDF. Give the data as CSV or xlsx",
    b"<!doctype html": "is a web page. Download the data file itself",
    b"<html": "is a web page. Download the data file itself",
    b'[{"': "is JSON. Give the data as CSV, xlsx or Parquet",
    b'{"': "is JSON. Give the data as CSV, xlsx or Parquet",
}


def all_as_text(names: Sequence[str]) -> range:
    return range(len(names))


def read_table(
    path: Path, text_columns: TextColumns, encoding: str | None, sheet: str | None, markers: frozenset[str]
) -> RawTable:
    source = str(path)
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise InputError(f"{source}: is larger than the limit of {MAX_FILE_BYTES >> 30} GiB. Save a sample of it.")
        with path.open("rb") as stream:
            start = stream.read(16)
        if start.startswith(b"PK\x03\x04"):
            return read_workbook(source, path, sheet, markers)
        if sheet is not None:
            raise InputError(f"{source}: is no xlsx workbook, so it has no sheets. Remove `sheet`.")
        if start.startswith(b"PAR1\x15"):
            return read_parquet(source, path, text_columns, markers)
        for signature, problem in _UNREAD_FORMATS.items():
            if start.lower().startswith(signature.lower()):
                raise InputError(f"{source}: {problem}.")
        return read_text(TextFile(source, path, _codec(source, encoding), markers), text_columns)
    except OSError as error:
        raise InputError(f"{source}: cannot be read ({error.strerror}). Check the path and its permissions.") from None


def read_text(file: TextFile, text_columns: TextColumns = all_as_text) -> RawTable:
    try:
        table = (read_keel if has_header(file) else read_delimited)(file, text_columns)
    except UnicodeError:
        raise InputError(
            f"{file.source}: is not {file.encoding.removesuffix('-sig').upper()} text. "
            "Save it as UTF-8, or give its `encoding`, such as cp1252, gbk or utf-16."
        ) from None
    return with_markers_emptied(table, file.markers)


def _codec(source: str, encoding: str | None) -> str:
    try:
        "".encode(encoding or "utf-8")
        name = codecs.lookup(encoding or "utf-8").name
    except LookupError:
        raise InputError(f"{source}: {quoted(str(encoding))} is no known `encoding`. Try cp1252 or gbk.") from None
    return "utf-8-sig" if name == "utf-8" else name
