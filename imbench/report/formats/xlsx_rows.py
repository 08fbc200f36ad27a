"""A workbook of one sheet, with the rows that the CSV has at one level."""

import io
import math
from typing import Any

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell

from imbench.errors import InputError
from imbench.report.document import one_line
from imbench.report.records import Level, batches, columns, rows, size_of
from imbench.report.scores import StoredRun

MOST_ROWS = 1_048_575
"""Excel's, less the header."""
MOST_CELLS = 10_000_000


def render(run: StoredRun, level: Level) -> bytes:
    header, size = columns(run, level), sum(map(size_of, batches(run, level)))
    if size > (most := min(MOST_ROWS, MOST_CELLS // len(header))):
        raise InputError(f"--level {level} has {size:,} rows, and a sheet this wide takes {most:,}. Use `to csv`.")
    book, stream = Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet(level.capitalize())
    sheet.append([_cell(sheet, name) for name in header])
    for row in rows(run, level):
        sheet.append([_cell(sheet, value) for value in row])
    book.save(stream)
    return stream.getvalue()


def _cell(sheet: Any, value: Any) -> Any:
    """A sheet has no infinity, so that is text too."""
    if not isinstance(value, str) and not (isinstance(value, float) and math.isinf(value)):
        return value
    cell = WriteOnlyCell(sheet, one_line(str(value)))
    cell.data_type = "s"  # or "=1+1" would be a formula
    return cell
