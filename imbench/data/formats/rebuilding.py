"""Put resampled rows back into the columns, labels and units of the file that they came from."""

from dataclasses import dataclass
from datetime import datetime, timedelta

import numpy as np

from imbench.data.columns.numbers import NOT_A_NUMBER
from imbench.data.dataset import Dataset, Feature
from imbench.data.formats.table import MISSING, RawTable, number_text

Cell = str | float | None


@dataclass(frozen=True)
class Rows:
    """Rows to write. A column holds numbers or text, with None for a missing cell."""

    dataset: Dataset
    table: RawTable
    """The file that was read, for its names and its form."""
    columns: list[list[Cell]]


def label_codes(table: RawTable, dataset: Dataset) -> np.ndarray:
    """A code for the file's own label in each row of the data set."""
    return table.texts([column.role for column in dataset.columns].index("target")).codes[dataset.rows]


def rebuild(table: RawTable, dataset: Dataset, kept: np.ndarray, added: np.ndarray, label_donors: np.ndarray) -> Rows:
    """`kept` and `label_donors` are rows of the data set. In a new row, a column that is no feature is empty."""
    features = {feature.name: place for place, feature in enumerate(dataset.features)}
    columns: list[list[Cell]] = []
    for position, (name, role) in enumerate((column.name, column.role) for column in dataset.columns):
        place = features.get(name)
        feature = None if place is None else dataset.features[place]
        if feature and not feature.levels and not feature.is_date:
            old: list[Cell] = [None if number != number else number for number in dataset.X[kept, place].tolist()]
        else:
            rows = dataset.rows[np.concatenate([kept, label_donors]) if role == "target" else kept]
            old = _as_read(table, position, rows, feature)
        new = [_cell(feature, number) for number in added[:, place].tolist()] if feature else []
        columns.append(old + new + [None] * (len(kept) + len(added) - len(old) - len(new)))
    return Rows(dataset, table, columns)


def _as_read(table: RawTable, position: int, rows: np.ndarray, feature: Feature | None) -> list[Cell]:
    column = table.texts(position)
    absent = NOT_A_NUMBER - set(feature.levels or ()) if feature else MISSING
    values = [None if value in absent else value for value in column.values]
    return [values[code] for code in column.codes[rows].tolist()]


def _cell(feature: Feature, number: float) -> Cell:
    if feature.levels:
        return feature.levels[int(number)]
    if feature.is_date:
        return (datetime(1970, 1, 1) + timedelta(seconds=round(number * 86_400))).isoformat(" ")
    return float(f"{number:.14g}")  # the last digits are the noise of scaling there and back


def spelled(cell: Cell, missing: str, decimal: str = ".") -> str:
    if isinstance(cell, float):
        return number_text(cell).replace(".", decimal)
    return missing if cell is None else cell
