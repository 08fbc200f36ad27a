"""A workbook: a sheet per part of the report, and the summary as plain rows. Numbers stay numbers."""

import io
import math
from collections import Counter
from collections.abc import Iterable
from typing import Any

from openpyxl import Workbook
from openpyxl.styles import Alignment, Font
from openpyxl.utils import get_column_letter

from imbench.report.document import Bibliography, Block, Bullets, Entry, Heading, Number, Paragraph, Table, one_line
from imbench.report.notation import Notation
from imbench.report.records import columns, rows
from imbench.report.scores import StoredRun
from imbench.report.sections import bibliography, parts

_BOLD = Font(bold=True)
_WRAPPED = Alignment(wrap_text=True, vertical="top")


def render(run: StoredRun, notation: Notation) -> bytes:
    sheets: dict[str, list[Block]] = {}
    for scores in run.experiments:
        for name, blocks in parts(run, scores).items():
            sheets.setdefault(name, []).extend([Heading(scores.title, 1), *notation.applied(blocks)])
    return workbook(sheets | {"References": [bibliography(run)]}, columns(run, "summary"), rows(run, "summary"))


def workbook(sheets: dict[str, list[Block]], header: list[str], summary_rows: Iterable[Any]) -> bytes:
    book = Workbook()
    book.remove(book.active)
    for name, blocks in sheets.items():
        sheet = _Sheet(book.create_sheet(name))
        for block in blocks:
            sheet.add(block)
    summary = _Sheet(book.create_sheet("Summary"))
    summary.row(header, bold=True)
    for row in summary_rows:
        summary.row(row)
    stream = io.BytesIO()
    book.save(stream)
    return stream.getvalue()


class _Sheet:
    def __init__(self, sheet: Any) -> None:
        self.sheet, self.line = sheet, 0
        self.widths: Counter[int] = Counter()

    def add(self, block: Block) -> None:
        match block:
            case Heading(text):
                self.row([text], bold=True)
            case Paragraph(text):
                self.lines([text])
            case Bullets(items):
                self.lines(items)
            case Bibliography(citations, bibtex):
                self.lines([*citations, "", *bibtex.splitlines()])
            case Table():
                self.table(block)
        self.line += 1

    def lines(self, texts: list[str]) -> None:
        for text in texts:
            self.row([text])

    def table(self, table: Table) -> None:
        """A column with standard deviations becomes two."""
        body = table.rows + table.footer
        spread = [any(_std(row[i]) is not None for row in body) for i in range(len(table.header))]
        self.row([table.caption], bold=True)
        header = [[name, "sd"] if split else [name] for name, split in zip(table.header, spread, strict=True)]
        self.row([name for names in header for name in names], bold=True)
        for row in body:
            pairs = ([entry, _std(entry)] if split else [entry] for entry, split in zip(row, spread, strict=True))
            self.row([value for pair in pairs for value in pair])
        self.lines(table.notes)

    def row(self, values: Any, *, bold: bool = False) -> None:
        self.line += 1
        for column, value in enumerate(values, 1):
            cell = self.sheet.cell(self.line, column)
            if isinstance(value, str):
                cell.value = one_line(value) or None
                cell.data_type = "s" if cell.value else "n"  # or "=1+1" would be a formula
                if len(values) > 1:
                    self._fit(cell, len(value))
            elif isinstance(value, Number):
                cell.value = None if math.isnan(value.value) else float(value.value)
                digits = f"0.{'0' * int(value.style[-2])}".rstrip(".")
                cell.number_format = f'{digits}" {value.marks}"' if value.marks else digits
            else:
                cell.value = value
            if bold or (isinstance(value, Number) and value.best):
                cell.font = _BOLD

    def _fit(self, cell: Any, length: int) -> None:
        if length > 50:
            cell.alignment = _WRAPPED
        if (width := min(max(length, 11), 50) + 2) > self.widths[cell.column]:
            self.widths[cell.column] = self.sheet.column_dimensions[get_column_letter(cell.column)].width = width


def _std(entry: Entry) -> Number | None:
    return Number(entry.std, style=entry.style) if isinstance(entry, Number) and not math.isnan(entry.std) else None
