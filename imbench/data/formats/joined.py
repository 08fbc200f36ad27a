"""Files that were joined end to end, so that the header comes again among the rows."""

from dataclasses import replace

import numpy as np

from imbench.data.columns.numbers import is_number
from imbench.data.columns.spelling import meaning
from imbench.data.formats.table import RawTable, Texts, gist
from imbench.errors import InputError


def without_repeated_headers(table: RawTable, header: list[str]) -> RawTable:
    named = [position for position, name in enumerate(header) if name and not is_number(name)]
    if not named or not all(isinstance(table.columns[position], Texts) for position in named):
        return table
    words = {gist(header[position]) for position in named}
    headers, names_in = np.ones(len(table), bool), []
    for position in sorted(named, key=lambda position: len(table.texts(position).values)):
        column = table.texts(position)
        names_in.append(column.mapped(np.array([_bare(value) in words for value in column.values], bool)))
        headers &= names_in[-1]
        if not headers.any():
            return table
    # Under the header "smoker,sick" such a row may be data. Its words then stand in other rows too, or fill the table.
    if 2 * sum(rows[~headers].any() for rows in names_in) >= len(named) or 4 * headers.sum() > len(table):
        return table
    for row in np.flatnonzero(headers).tolist():
        if not all(_holds(table, row, position, name) for position, name in enumerate(header) if name):
            if len(named) == 1:
                return table
            raise InputError(
                f"{table.place(row)}: is a header with the columns in another order. Join the files by column name."
            )
    kept = np.flatnonzero(~headers)
    return replace(
        table,
        columns=[column.take(kept) for column in table.columns],
        place=lambda row: table.place(int(kept[row])),
        notes=[*table.notes, f"The header comes again {headers.sum()} time(s), as in joined files, and is skipped."],
    )


def _bare(cell: str) -> str:
    """After a byte order mark, a cell keeps its quotes."""
    return gist(cell.strip('"'))


def _holds(table: RawTable, row: int, position: int, name: str) -> bool:
    column = table.columns[position]
    cell = meaning(_bare(column.values[column.codes[row]])) if isinstance(column, Texts) else column[row]
    return bool(cell == meaning(_bare(name)))
