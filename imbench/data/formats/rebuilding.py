"""Put resampled rows back into the columns, labels and units of the file that they came from."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

import numpy as np

from imbench.data.columns.numbers import plain_numbers
from imbench.data.dataset import Dataset, Feature
from imbench.data.formats.table import MISSING, RawTable, Texts

Cell = str | float | datetime | None


@dataclass(frozen=True)
class Cells:
    """A column to write: each distinct cell once, and each row's position among them."""

    values: list[Cell]
    """What each cell means, with None for a missing one. Those of the old rows come first."""
    as_read: list[str]
    """How the file spelt those of the old rows."""
    codes: np.ndarray

    def spread(self, results: Sequence[Any]) -> list[Any]:
        """One result per distinct cell, over the rows."""
        return np.array(results, object)[self.codes].tolist()

    def holds(self, kind: type) -> bool:
        return isinstance(next((value for value in self.values if value is not None), None), kind)

    def spelled(self, missing: str, decimal: str = ".", start: int = 0) -> list[str]:
        """The values from `start` on, as a program writes them."""
        values = self.values[start:]
        if self.holds(float):
            texts = [missing if value is None else repr(value).removesuffix(".0") for value in values]
            return texts if decimal == "." else [text.replace(".", decimal) for text in texts]
        return [missing if value is None else str(value) for value in values]

    def plain(self, missing: str) -> list[str]:
        """Like `spelled`, but old numbers keep their text where any program can read it, as 00614 or 1.50."""
        if not self.holds(float):
            return self.spelled(missing)
        old = list(zip(self.as_read, self.values, strict=False))
        filled = [text for text, value in old if value is not None]
        numbers = plain_numbers(filled) if "".join(filled).isascii() else None
        if numbers is None or numbers.tolist() != [value for _, value in old if value is not None]:
            return self.spelled(missing)
        return [missing if value is None else text for text, value in old] + self.spelled(missing, start=len(old))


@dataclass(frozen=True)
class Rows:
    dataset: Dataset
    table: RawTable
    """The file that was read, for its names and its form."""
    columns: list[Cells]


def target_of(dataset: Dataset) -> int:
    return [column.role for column in dataset.columns].index("target")


def rebuild(
    table: RawTable, dataset: Dataset, labels: Texts, kept: np.ndarray, added: np.ndarray, label_donors: np.ndarray
) -> Rows:
    """`kept` and `label_donors` are rows of the data set. In a new row, a column that is no feature is empty."""
    features = {feature.name: place for place, feature in enumerate(dataset.features)}
    columns = []
    for position, column in enumerate(dataset.columns):
        old = table.texts(position).take(dataset.rows[kept])
        examples = np.empty(len(old.values), np.int64)
        examples[old.codes] = kept
        values: list[Cell]
        if column.role == "target":
            values = [*(labels.values[code] for code in labels.codes[dataset.rows[examples]]), *labels.values]
            new = labels.codes[dataset.rows[label_donors]].astype(np.int64)
        elif (place := features.get(column.name)) is not None:
            feature = dataset.features[place]
            distinct, new = np.unique(added[:, place], return_inverse=True)
            values = _cells(feature, dataset.X[examples, place].tolist()) + _cells(feature, _without_noise(distinct))
        else:
            values = [*(None if text in MISSING else text for text in old.values), None]
            new = np.zeros(len(added), np.int64)
        columns.append(Cells(values, old.values, np.concatenate([old.codes, len(old.values) + new])))
    return Rows(dataset, table, columns)


def _without_noise(numbers: np.ndarray) -> list[float]:
    """Digits beyond the 14th are the noise of scaling there and back. Very large and small numbers keep them."""
    with np.errstate(all="ignore"):
        decimals = 13 - np.floor(np.log10(np.abs(numbers)))
        factors = 10.0**decimals
        return np.where((decimals >= 0) & (decimals <= 22), np.rint(numbers * factors) / factors, numbers).tolist()


def _cells(feature: Feature, numbers: list[float]) -> list[Cell]:
    if feature.levels:
        return [None if number != number else feature.levels[int(number)] for number in numbers]
    if feature.is_date:
        start = datetime(1970, 1, 1)
        return [None if days != days else start + timedelta(seconds=round(days * 86_400)) for days in numbers]
    return [None if number != number else number for number in numbers]
