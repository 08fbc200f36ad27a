"""Write rows in the format that a file's extension names. Text never becomes a spreadsheet's formula."""

import csv
import re
from collections.abc import Callable
from importlib.util import find_spec
from itertools import chain
from pathlib import Path

from imbench.data.columns.numbers import is_number, read_number
from imbench.data.formats.rebuilding import Cell, Rows, spelled
from imbench.data.formats.table import number_text
from imbench.errors import InputError
from imbench.files import as_spreadsheet_text, replacing

_SHEET_ROWS, _SHEET_COLUMNS = 1_048_576, 16_384


def check_format(path: Path) -> None:
    if path.suffix.lower() not in _WRITERS:
        raise InputError(f"{path}: the extension sets the format, and must be one of {', '.join(_WRITERS)}.")
    if path.suffix.lower() == ".parquet" and not find_spec("pyarrow"):
        raise InputError(f"{path}: Parquet needs an extra. Run: pip install 'imbench[parquet]'")


def write_rows(rows: Rows, path: Path) -> None:
    too_large = len(rows.columns[0]) >= _SHEET_ROWS or len(rows.columns) > _SHEET_COLUMNS
    if too_large and path.suffix.lower() == ".xlsx":
        raise InputError(f"{path}: the rows do not fit in a sheet. Write CSV or Parquet.")
    with replacing(path) as temporary:
        _WRITERS[path.suffix.lower()](rows, temporary)


def _write_delimited(rows: Rows, path: Path, separator: str, missing: str = "", header: bool = True) -> None:
    decimal = "," if rows.table.decimal == "," and separator != "," else "."
    with path.open("w", encoding="utf-8", newline="") as stream:
        writer = csv.writer(stream, delimiter=separator)
        if header:
            writer.writerow(map(_inert, rows.table.names))
        for row in zip(*rows.columns, strict=True):
            writer.writerow(_inert(cell) if isinstance(cell, str) else spelled(cell, missing, decimal) for cell in row)


def _inert(text: str) -> str:
    """A number is no formula, and stays as it is."""
    return text if text.startswith(("+", "-")) and is_number(text) else as_spreadsheet_text(text)


def _write_declared(rows: Rows, path: Path, keel: bool) -> None:
    dataset, names = rows.dataset, [_quote(name) for name in rows.table.names]
    levels = {feature.name: feature.levels for feature in dataset.features}
    lines = [f"@relation {_quote(dataset.name)}"]
    for name, column, cells in zip(names, dataset.columns, rows.columns, strict=True):
        numbers = [cell for cell in cells if isinstance(cell, float)]
        if numbers:
            kind = f"real [{min(numbers)}, {max(numbers)}]" if keel else "numeric"
        elif column.role in ("nominal", "target"):
            present = sorted({cell for cell in cells if isinstance(cell, str)})
            kind = "{" + ", ".join(map(_quote, dict.fromkeys([*(levels.get(column.name) or ()), *present]))) + "}"
        else:
            kind = "string"
        lines.append(f"@attribute {name} {kind}")
    if keel:
        lines.append(f"@inputs {', '.join(_quote(feature.name) for feature in dataset.features)}")
        lines.append(f"@outputs {next(_quote(column.name) for column in dataset.columns if column.role == 'target')}")
    with path.open("w", encoding="utf-8", newline="\n") as stream:
        stream.write("\n".join([*lines, "@data", ""]))
        for row in zip(*rows.columns, strict=True):
            stream.write(
                ", ".join(_quote(cell) if isinstance(cell, str) else spelled(cell, "?") for cell in row) + "\n"
            )


def _quote(text: str) -> str:
    if re.fullmatch(r"[\w.+\-/<>=]+", text):
        return text
    return "'" + re.sub(r"['\\]", r"\\\g<0>", text).replace("\n", r"\n").replace("\r", r"\r") + "'"


def _write_workbook(rows: Rows, path: Path) -> None:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet("data")

    def cell_of(value: Cell) -> object:
        if not isinstance(typed := _typed(value), str):
            return typed
        cell = WriteOnlyCell(sheet, re.sub(r"[\x00-\x08\x0b\x0c\x0e-\x1f]", "\ufffd", typed))  # XML cannot hold these
        cell.data_type = "s"
        return cell

    with path.open("wb") as stream:
        for row in chain([rows.table.names], zip(*rows.columns, strict=True)):
            sheet.append([cell_of(value) for value in row])
        workbook.save(stream)


def _write_parquet(rows: Rows, path: Path) -> None:
    import pyarrow.parquet

    columns = []
    for cells in rows.columns:
        typed = list(map(_typed, cells))
        columns.append(cells if any(isinstance(cell, str) for cell in typed) else typed)
    pyarrow.parquet.write_table(pyarrow.table(columns, names=rows.table.names), path)


def _typed(cell: Cell) -> Cell:
    """A label or a code as a number, if that reads back with the same spelling."""
    if not isinstance(cell, str) or not re.fullmatch(r"-?[0-9.]{1,15}", cell) or cell == "-0":
        return cell
    number = read_number(cell, ".")
    if number is None or number_text(number) != cell:
        return cell
    return number if "." in cell else int(number)


_WRITERS: dict[str, Callable[[Rows, Path], None]] = {
    ".csv": lambda rows, path: _write_delimited(rows, path, ";" if rows.table.separator == ";" else ","),
    ".tsv": lambda rows, path: _write_delimited(rows, path, "\t"),
    ".data": lambda rows, path: _write_delimited(rows, path, ",", missing="?", header=False),
    ".dat": lambda rows, path: _write_declared(rows, path, keel=True),
    ".arff": lambda rows, path: _write_declared(rows, path, keel=False),
    ".xlsx": _write_workbook,
    ".parquet": _write_parquet,
}
