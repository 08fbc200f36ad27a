"""A data set as the experiment sees it."""

import hashlib
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from imbench.data.columns.kinds import as_matrix, codes_of, days_of, numbers_of
from imbench.data.formats.frames import read_frame


@dataclass(frozen=True)
class Feature:
    """One column of `Dataset.X`. A nominal one holds positions in `levels`."""

    name: str
    levels: tuple[str, ...] | None = None
    is_date: bool = False
    """Whether the numbers are days since 1970."""


@dataclass(frozen=True)
class ColumnRole:
    """What became of one column of the file."""

    name: str
    role: str
    """"numeric" or "nominal" for a feature. Else "target", "groups", "time", or why it is left out."""


@dataclass(frozen=True, eq=False)
class Dataset:
    """A binary classification problem, with nothing imputed, scaled or one-hot encoded."""

    name: str
    X: np.ndarray
    """float64, with codes in nominal columns and NaN for missing cells."""
    y: np.ndarray
    """int64: 1 for the positive class, 0 for the negative one."""
    features: tuple[Feature, ...]
    positive_label: str
    negative_label: str
    rows: np.ndarray
    """Each row's position among the file's data rows, which `negative:` may have thinned."""
    source: str = ""
    """The file, as messages should name it."""
    groups: np.ndarray | None = None
    """A whole-number code per row. A group never stands on both sides of a split."""
    times: np.ndarray | None = None
    """A number per row that grows with time."""
    partitions: np.ndarray | None = None
    """The test fold of each row in KEEL's own partitions, where they were asked for and are sound."""
    notes: tuple[str, ...] = ()
    """Sentences for the user: columns left out, known errors in the data."""
    family: str | None = None
    """Catalog sets of one family are cut from the same rows, so they are not independent."""
    collection: str | None = None
    """"keel" or "uci" for a set of the catalog, for the credit."""
    columns: tuple[ColumnRole, ...] = ()
    """Every column of the file, in its order."""
    markers: frozenset[str] = frozenset()
    """The user's own marks for a missing cell, which new rows may hold too."""

    @property
    def levels(self) -> np.ndarray:
        """The number of levels of each column, 0 for a numeric one."""
        return np.array([len(feature.levels or ()) for feature in self.features], dtype=np.int64)

    @property
    def nominal(self) -> list[int]:
        """The positions of the nominal columns, as every estimator's `nominal` parameter takes them."""
        return np.flatnonzero(self.levels).tolist()

    @cached_property
    def fingerprint(self) -> str:
        """A hash of the parsed values, the same however the file was saved."""
        digest = hashlib.sha256(repr(self.X.shape).encode())
        for values in (self.X, self.y, self.levels, self.rows, self.groups, self.times):
            digest.update(b"|" if values is None else np.ascontiguousarray(values).data)
        return digest.hexdigest()

    def encode(self, frame: Any) -> np.ndarray:
        """Turn a DataFrame of raw rows into rows like those of `X`. A level that `X` lacks counts as missing."""
        as_text = {feature.name for feature in self.features if feature.levels}
        table = read_frame(
            "the DataFrame", frame, lambda names: [i for i, name in enumerate(names) if name in as_text], self.markers
        )
        columns = []
        for feature in self.features:
            position = table.position(feature.name, self.name)
            if feature.levels:
                columns.append(codes_of(table, position, feature.levels))
            else:
                columns.append((days_of if feature.is_date else numbers_of)(table, position))
        return as_matrix(columns)

    def characteristics(self) -> dict[str, int | float | str]:
        """The figures of `imbench describe` and of the report's table of data sets."""
        positives = int(self.y.sum())
        negatives = len(self.y) - positives
        return {
            "rows": len(self.y),
            "features": len(self.features),
            "nominal_features": len(self.nominal),
            "positives": positives,
            "negatives": negatives,
            "positive_label": self.positive_label,
            "imbalance_ratio": negatives / positives,
            "missing_cells": int(np.isnan(self.X).sum()),
            "duplicate_rows": self._count_duplicates(),
        }

    def _count_duplicates(self) -> int:
        """Only rows with the same checksum are compared, which spares a copy of a large set."""
        weights = np.random.default_rng(0).integers(2**63, size=self.X.shape[1], dtype=np.uint64) * 2 + 1
        checksums = np.ascontiguousarray(self.X, np.float64).view(np.uint64) @ weights
        _, kinds, counts = np.unique(checksums, return_inverse=True, return_counts=True)
        suspects = np.flatnonzero(counts[kinds] > 1)
        return len(suspects) - len({(self.X[row].tobytes(), self.y[row]) for row in suspects})
