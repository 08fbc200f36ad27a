"""A user's own marks for a missing cell, such as n/a or -999."""

from collections.abc import Collection, Iterable
from dataclasses import replace

import numpy as np

from imbench.data.columns.numbers import read_number
from imbench.data.formats.table import Column, RawTable, Texts, gist

# They are only pointed out, since each may also be a value: N/A for "does not apply", say.
_LIKELY = frozenset({"n/a", "#n/a", "na", "n.a", "nan", "null", "missing", "-", "--", ""})


def with_markers_emptied(table: RawTable, markers: Collection[str]) -> RawTable:
    """A word must be spelt as it is listed. A number need not be: -999 also finds -999.0."""
    if not markers:
        return table
    numbers = [number for marker in markers if (number := read_number(marker, ".")) is not None]
    mark = "," if table.decimal == "," else "."

    def is_marker(cell: str) -> bool:
        return cell in markers or (bool(numbers) and read_number(cell, mark) in numbers)

    def emptied(column: Column) -> Column:
        if isinstance(column, Texts):
            return Texts.of(["" if is_marker(value) else value for value in column.values], column.codes)
        return np.where(np.isin(column, numbers), np.nan, column) if numbers else column

    return replace(table, columns=[emptied(column) for column in table.columns])


def likely_markers(values: Iterable[str]) -> list[str]:
    return [value for value in values if gist(value) in _LIKELY]


def advice(markers: list[str]) -> str:
    """The sentence that names the option, with these markers in it."""
    return f"If it stands for no value, say so with `missing: {sorted(markers)}`."
