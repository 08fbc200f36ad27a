"""One method's predictions for one repeat on one data set, and their file format."""

import json
import zlib
from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np

_ARRAYS = ("columns", "row", "y_true", "y_pred")


@dataclass(eq=False)
class Cell:
    """The arrays hold the test rows of fold 0, then of fold 1, and so on. A failed cell holds `error` and no rows."""

    fingerprint: dict[str, str]
    """A revision, hash or version for each piece of code behind these predictions."""
    fold_sizes: list[int] = field(default_factory=list)
    columns: np.ndarray = field(default_factory=lambda: np.empty((0, 1)))
    """The scores as they are kept: see `columns_of`."""
    row: np.ndarray = field(default_factory=lambda: np.empty(0, np.int32))
    y_true: np.ndarray = field(default_factory=lambda: np.empty(0, np.int8))
    y_pred: np.ndarray = field(default_factory=lambda: np.empty(0, np.int8))
    probabilities: bool = True
    """Whether the scores are probabilities, not decision values."""
    fit_seconds: list[float] = field(default_factory=list)
    notes: list[dict[str, Any]] = field(default_factory=list)
    """Per fold, those present of "fallbacks" (sentences), "counts" (name to number) and "tuned" (name to value)."""
    error: str | None = None
    observed: dict[str, str] = field(default_factory=dict)
    """A hash for each file, variable or library that a user's code read as it fitted."""

    @property
    def n_classes(self) -> int:
        return max(self.columns.shape[1], 2)

    @property
    def scores(self) -> np.ndarray:
        """A row per prediction and a column per class."""
        if self.n_classes > 2:
            return self.columns
        return np.column_stack([1 - self.score if self.probabilities else -self.score, self.score])

    @property
    def score(self) -> np.ndarray:
        """Of two classes, the positive one's."""
        return self.columns[:, -1]

    @property
    def fold(self) -> np.ndarray:
        """The fold of each prediction."""
        return np.repeat(np.arange(len(self.fold_sizes)), self.fold_sizes)

    def to_bytes(self) -> bytes:
        """A line of JSON, the arrays' little-endian bytes, and a CRC-32 of both."""
        header = {name: value for name, value in vars(self).items() if name not in _ARRAYS}
        header["n_classes"] = self.n_classes
        arrays = (np.asarray(getattr(self, name), dtype).tobytes() for name, dtype in _dtypes(self.n_classes).items())
        body = b"".join([json.dumps(header).encode(), b"\n", *arrays])
        return body + zlib.crc32(body).to_bytes(4, "little")

    @classmethod
    def from_bytes(cls, content: bytes) -> Self:
        """Raises ValueError if the content is cut off or damaged."""
        if zlib.crc32(memoryview(content)[:-4]).to_bytes(4, "little") != content[-4:]:
            raise ValueError("the cell's checksum is wrong")
        offset = content.index(b"\n") + 1
        fields = json.loads(content[:offset])
        n_classes = fields.pop("n_classes", 2)  # format 1 had two, always
        rows, width = sum(fields["fold_sizes"]), n_classes if n_classes > 2 else 1
        for name, dtype in _dtypes(n_classes).items():
            fields[name] = np.frombuffer(content, dtype, rows * width if name == "columns" else rows, offset)
            offset += fields[name].nbytes
        fields["columns"] = fields["columns"].reshape(rows, width)
        return cls(**fields)


def columns_of(scores: np.ndarray) -> np.ndarray:
    """What a cell keeps of n × K scores. Of two classes, the positive one's column tells the other."""
    return scores if scores.shape[1] > 2 else scores[:, 1:].copy()


def label_type(n_classes: int) -> str:
    return "i1" if n_classes <= 128 else "<i2"


def _dtypes(n_classes: int) -> dict[str, str]:
    return dict(zip(_ARRAYS, ("<f8", "<i4", label_type(n_classes), label_type(n_classes)), strict=True))
