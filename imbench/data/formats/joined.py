"""Files that were joined end to end, so that the header comes again among the rows."""

import re
from dataclasses import replace
from itertools import islice

import numpy as np

from imbench.data.columns.numbers import is_number
from imbench.data.formats.table import RawTable, Texts
from imbench.data.formats.text import TextFile
from imbench.errors import InputError


def without_repeated_headers(table: RawTable, header: list[str]) -> RawTable:
    """A header is a row with names in most columns, since a column may have been added after the joining."""
    names = {position: name for position, name in enumerate(header) if name and not is_number(name)}
    spellings = {spelt: name.casefold() for name in names.values() for spelt in _spellings(name)}
    anywhere, in_place = [], []
    for position, name in names.items():
        column = table.columns[position]
        if isinstance(column, Texts) and not spellings.keys().isdisjoint(column.values):
            anywhere.append(column.mapped([value in spellings for value in column.values]))
            in_place.append(column.mapped([spellings.get(value) == name.casefold() for value in column.values]))
    if 2 * len(anywhere) <= len(names):
        return table
    headers = 2 * np.sum(anywhere, axis=0) > len(names)
    # Under the header "smoker,sick" such a row may be data. Its words then stand in other rows too, or fill the table.
    in_other_rows = sum(rows[~headers].any() for rows in anywhere)
    if not headers.any() or 2 * in_other_rows >= len(names) or 4 * headers.sum() > len(table):
        return table
    if (moved := headers & np.not_equal(anywhere, in_place).any(axis=0)).any():
        place = table.place(int(moved.argmax()))
        raise InputError(f"{place}: is a header with the columns in another order. Join the files by column name.")
    kept = np.flatnonzero(~headers)
    return replace(
        table,
        columns=[column.take(kept) for column in table.columns],
        place=lambda row: table.place(int(kept[row])),
        notes=[*table.notes, _note(int(headers.sum()))],
    )


def _spellings(name: str) -> set[str]:
    """After a byte order mark, a cell keeps its quotes."""
    return {name, name.lower(), name.upper(), name.title(), f'"{name}"'}


def with_header_lines_emptied(file: TextFile, line: int) -> tuple[TextFile, list[str]]:
    """A short cut for a large file of numbers, all of which one such line would have pandas read as text."""
    with file.open() as stream:
        above = "".join(islice(stream, line))
        header = above.splitlines()[-1]
        if not any(header in block for block in iter(lambda: stream.read(2**20) + stream.readline(), "")):
            return file, []
    with file.open() as stream:
        stream.read(len(above))
        below, count = re.subn(rf"\n\ufeff?{re.escape(header)}(?=\n|$)", "\n", stream.read())
    return replace(file, content=(above + below).encode(), encoding="utf-8"), [_note(count)] if count else []


def _note(count: int) -> str:
    return f"The header comes again {count} time(s), as in joined files, and is skipped."
