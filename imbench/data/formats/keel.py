"""KEEL's .dat and Weka's ARFF, whose headers declare the columns."""

import csv
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice

from imbench.data.formats import bulk
from imbench.data.formats.table import (
    Column,
    Declared,
    RawTable,
    Record,
    TextColumns,
    Texts,
    collect,
    find_column,
    fitted,
    is_blank,
    quoted,
    tidy,
)
from imbench.data.formats.text import TextFile
from imbench.data.limits import MAX_CELLS, check_shape
from imbench.errors import InputError, did_you_mean

_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_CELL = re.compile(rf"(?:^|,)\s*+((?:\d+\s+)?(?:{_QUOTED})(?=\s*+(?:,|$))|[^,]*+)")
_KEYWORD = re.compile(r"@([a-zA-Z]*)\s*(.*)")
_ATTRIBUTE = re.compile(rf"({_QUOTED}|[^\s{{]+)\s*(.*)")
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r"}
_COMMENTS = ("%", "#")
_TYPES = {
    **dict.fromkeys(("real", "integer", "numeric"), Declared("numeric")),
    "string": Declared("string"),
    "date": Declared("date"),
}


@dataclass
class _Header:
    attributes: dict[str, Declared] = field(default_factory=dict)
    inputs: list[int] | None = None
    outputs: list[int] = field(default_factory=list)
    last_line: int = 0


def has_header(file: TextFile) -> bool:
    meant = (line for line in map(tidy, file.lines()) if line and not line.startswith(_COMMENTS))
    return any(re.match(r"@(relation|attribute)\s", line, re.IGNORECASE) for line in islice(meant, 10))


def read_keel(file: TextFile, text_columns: TextColumns) -> RawTable:
    header = _read_header(file)
    names, declared = list(header.attributes), list(header.attributes.values())

    def rows() -> Iterable[Record]:
        return fitted(file.source, _records(file, header.last_line, declared), len(names))

    columns = None
    if file.size > bulk.LARGE_BYTES:
        as_text = {place for place, attribute in enumerate(declared) if attribute.kind != "numeric"}
        as_text |= {*text_columns(names), *header.outputs}
        columns = _read_large(file, list(islice(rows(), 20)), len(names), as_text)
    if columns is None:
        if file.size * len(names) > MAX_CELLS:  # a sparse row may be one byte long
            check_shape(file.source, file.count_lines() - header.last_line, len(names))
        columns, _ = collect(file.source, rows(), len(names))
    place = bulk.place_by_rereading(file.source, rows)
    return RawTable(
        file.source, names, columns, place, "keel", dict(enumerate(declared)), header.inputs, header.outputs
    )


def _read_header(file: TextFile) -> _Header:
    header = _Header()
    for number, line in enumerate(map(tidy, file.lines()), 1):
        if not line or line.startswith(_COMMENTS):
            continue
        place = f"{file.source}:{number}"
        match = _KEYWORD.fullmatch(line)
        if match is None:
            raise InputError(f"{place}: {quoted(line)} is no header line. Delete it, or put @data above the rows.")
        keyword, rest = match[1].lower(), match[2]
        if keyword == "attribute":
            name, attribute = _read_attribute(place, rest)
            if name in header.attributes:
                raise InputError(f"{place}: the attribute {quoted(name)} is declared twice. Rename one of them.")
            header.attributes[name] = attribute
            check_shape(file.source, 0, len(header.attributes))
        elif keyword in ("input", "inputs"):
            header.inputs = (header.inputs or []) + _positions(place, rest, list(header.attributes))
        elif keyword in ("output", "outputs"):
            header.outputs += _positions(place, rest, list(header.attributes))
        elif keyword == "data" and header.attributes:
            header.last_line = number
            return header
        elif keyword not in ("relation", "data"):
            hint = did_you_mean(f"@{keyword}", ("@relation", "@attribute", "@inputs", "@outputs", "@data"))
            raise InputError(f"{place}: @{keyword} is no KEEL or ARFF keyword.{hint or ' Delete the line.'}")
    raise InputError(f"{file.source}: has no @data line below its @attribute lines. The file may be cut off.")


def _read_attribute(place: str, text: str) -> tuple[str, Declared]:
    match = _ATTRIBUTE.fullmatch(text)
    name, kind = (tidy(_unquote(match[1])), match[2]) if match else ("", "")
    if kind.startswith("{") and "}" in kind:
        levels = (tidy(_unquote(level)) for level in _split(kind[1 : kind.rindex("}")]))
        return name, Declared("nominal", tuple(dict.fromkeys(filter(None, levels))))
    word = re.split(r"[\s\[]", kind.lower())[0]
    if word not in _TYPES:
        raise InputError(
            f"{place}: the attribute {quoted(name)} has the type {quoted(kind)}. "
            "Write real, integer, numeric, string, date or {its, levels}, and quote a name that has spaces."
        )
    return name, _TYPES[word]


def _positions(place: str, text: str, names: list[str]) -> list[int]:
    known = {name: position for position, name in enumerate(names)}
    positions = []
    for name in filter(None, (tidy(_unquote(item)) for item in _split(text))):
        position = known[name] if name in known else find_column(names, name)
        if position is None:
            hint = did_you_mean(name, names) or " Declare it, or take it off this line."
            raise InputError(f"{place}: {quoted(name)} has no @attribute line above.{hint}")
        positions.append(position)
    return positions


def _split(text: str) -> list[str]:
    return _CELL.findall(" " + text) if "'" in text or '"' in text else text.split(",")


def _unquote(cell: str) -> str:
    cell = cell.strip()
    if len(cell) < 2 or cell[0] not in "'\"" or cell[-1] != cell[0]:
        return cell
    return re.sub(r"\\(.)", lambda match: _ESCAPES.get(match[1], match[1]), cell[1:-1])


def _records(file: TextFile, skipped: int, declared: list[Declared]) -> Iterator[Record]:
    # A sparse row leaves out the zeros, and a nominal column's zero is its first level.
    zeros = [attribute.levels[0] if attribute.levels else "0" for attribute in declared]
    for number, line in enumerate(islice(file.lines(), skipped, None), skipped + 1):
        line = line.strip()
        if line.startswith("{"):
            yield number, _expand_sparse(f"{file.source}:{number}", line, zeros)
        elif line[:9].lower() == "@relation":
            raise InputError(f"{file.source}:{number}: a second header begins here. Keep one data set to a file.")
        elif not line.startswith("%"):
            cells = _split(line)
            if len(cells) == 1 and "\t" in line:
                cells = line.split("\t")
            if "'" in line or '"' in line:
                cells = [_unquote(cell) for cell in cells]
            if not is_blank(cells):
                yield number, cells


def _expand_sparse(place: str, line: str, zeros: list[str]) -> list[str]:
    cells = zeros.copy()
    for item in filter(str.strip, _split(line[1:].removesuffix("}"))):
        index, *value = item.split(maxsplit=1)
        if not (line.endswith("}") and value and index.isdecimal() and int(index[:9]) < len(cells)) or "}" in item[-1]:
            raise InputError(
                f"{place}: cannot read {quoted(item.strip())}. "
                f"Write a sparse row as {{position value, ...}}, with positions below {len(cells)} and no weight."
            )
        cells[int(index)] = _unquote(value[0])
    return cells


def _read_large(file: TextFile, head: list[Record], width: int, as_text: set[int]) -> list[Column] | None:
    """None where quotes, comments, sparse or short rows need the reader that goes line by line."""
    if not head or next(islice(file.lines(), head[0][0] - 1, None)).lstrip().startswith("{"):
        return None
    columns = bulk.read_in_bulk(file, head, width, as_text, ",", quoting=csv.QUOTE_NONE)
    if columns is None or bulk.empty_cells(columns[-1]).any():
        return None
    values = (value for column in columns if isinstance(column, Texts) for value in column.values)
    return None if any(value.startswith(("%", "{", "'", '"')) for value in values) else columns
