"""KEEL's .dat and Weka's ARFF, whose headers declare the columns."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import islice

from imbench.data.formats import bulk
from imbench.data.formats.keel_header import read_header
from imbench.data.formats.keel_syntax import before_comments, split_at_commas, split_at_spaces, unquote
from imbench.data.formats.table import (
    Column,
    Declared,
    RawTable,
    Record,
    TextColumns,
    Texts,
    collect,
    fitted,
    is_blank,
    quoted,
    tidy,
)
from imbench.data.formats.text import TextFile
from imbench.data.limits import MAX_CELLS, check_shape
from imbench.errors import InputError

_SPARSE_COMMENT = re.compile(r"\}\s*%.*")
_MOST_PERCENTS = 100


def read_keel(file: TextFile, text_columns: TextColumns) -> RawTable:
    header = read_header(file)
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
    table = RawTable(
        file.source, names, columns, place, "keel", dict(enumerate(declared)), header.inputs, header.outputs
    )
    for position, pattern in header.date_patterns.items():
        table.columns[position] = pattern.in_iso_form(table, position, file.markers)
    return table


def _records(file: TextFile, skipped: int, declared: list[Declared]) -> Iterator[Record]:
    # A sparse row leaves out the zeros, and a nominal column's zero is its first level.
    zeros = [attribute.levels[0] if attribute.levels else "0" for attribute in declared]

    def is_whole(cells: list[str]) -> bool:
        """Whether no comment is left, and none has cut a value such as 40%."""
        if len(cells) != len(declared):
            return False
        return tidy(cells[-1]) in declared[-1].levels if declared[-1].levels else "%" not in cells[-1]

    for number, line in enumerate(islice(file.lines(), skipped, None), skipped + 1):
        line = line.strip()
        if line.startswith("{"):
            yield number, _expand_sparse(f"{file.source}:{number}", _SPARSE_COMMENT.sub("}", line), zeros)
        elif line[:9].lower() == "@relation":
            raise InputError(f"{file.source}:{number}: a second header begins here. Keep one data set to a file.")
        elif not line.startswith("%"):
            cells = _cells(line, len(declared))
            if "%" in line and not is_whole(cells):
                shorter = (_cells(start, len(declared)) for start in islice(before_comments(line), _MOST_PERCENTS))
                cells = next(filter(is_whole, shorter), _cells(next(before_comments(line)), len(declared)))
            if not is_blank(cells):
                yield number, cells


def _cells(line: str, width: int) -> list[str]:
    cells = split_at_commas(line)
    if len(cells) == 1 and "\t" in line:
        cells = line.split("\t")
    if (len(cells) < width or (len(cells) > width and "," not in line)) and len(
        words := split_at_spaces(line)
    ) == width:
        cells = words
    return [unquote(cell) for cell in cells] if "'" in line or '"' in line else cells


def _expand_sparse(place: str, line: str, zeros: list[str]) -> list[str]:
    cells = zeros.copy()
    for item in filter(str.strip, split_at_commas(line[1:].removesuffix("}"))):
        index, *value = item.split(maxsplit=1)
        if not (line.endswith("}") and value and index.isdecimal() and int(index[:9]) < len(cells)) or "}" in item[-1]:
            raise InputError(
                f"{place}: cannot read {quoted(item.strip())}. "
                f"Write a sparse row as {{position value, ...}}, with positions below {len(cells)} and no weight."
            )
        cells[int(index)] = unquote(value[0])
    return cells


def _read_large(file: TextFile, head: list[Record], width: int, as_text: set[int]) -> list[Column] | None:
    """None where quotes, comments, sparse or short rows need the reader that goes line by line."""
    if not head or next(islice(file.lines(), head[0][0] - 1, None)).lstrip().startswith("{"):
        return None
    columns = bulk.read_in_bulk(file, head, width, as_text, ",", quoting=csv.QUOTE_NONE)
    if columns is None or bulk.empty_cells(columns[-1]).any():
        return None
    values = (value for column in columns if isinstance(column, Texts) for value in column.values)
    return None if any("%" in value or value.startswith(("{", "'", '"')) for value in values) else columns
