"""The format-free model of a report. All strings are plain text, which each renderer escapes."""

import math
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

_UNPRINTABLE = re.compile(r"[\s\x00-\x1f\x7f-\x9f\ufffe\uffff]+")


def one_line(text: str) -> str:
    """Line breaks and control characters, which would break a table or a terminal, become a space."""
    return _UNPRINTABLE.sub(" ", text).strip()


def is_wide(character: str) -> bool:
    """Whether it takes two columns, as Chinese does."""
    return unicodedata.east_asian_width(character) in "WF"


def text_width(text: str) -> int:
    return len(text) if text.isascii() else len(text) + sum(map(is_wide, text))


@dataclass(frozen=True)
class Number:
    """A number in a table, at full precision until it is rendered."""

    value: float
    std: float = math.nan
    style: str = ".3f"
    best: bool = False
    marks: str = ""
    """Signs of significance, and of footnotes."""

    @property
    def mean(self) -> str:
        return "–" if math.isnan(self.value) else f"{self.value:{self.style}}"

    @property
    def spread(self) -> str:
        return "" if math.isnan(self.value) or math.isnan(self.std) else f"{self.std:{self.style}}"

    @property
    def text(self) -> str:
        return f"{self.mean} ± {spread}" if (spread := self.spread) else self.mean


class Cited(str):
    """Text that LaTeX follows with the sources of `topics`. To every other format it is the plain text."""

    topics: tuple[str, ...]

    def __new__(cls, text: str, topics: Iterable[str] = ()) -> "Cited":
        cited = super().__new__(cls, text)
        cited.topics = tuple(topics)
        return cited


class Interval(str):
    """Two scores as text, which can be written again to other decimals."""

    low: float
    high: float
    style: str

    def __new__(cls, low: float, high: float, style: str) -> "Interval":
        interval = super().__new__(cls, f"{low:{style}} to {high:{style}}")
        interval.low, interval.high, interval.style = low, high, style
        return interval


Entry = str | Number


@dataclass(frozen=True)
class Table:
    caption: str
    header: list[str]
    rows: list[list[Entry]]
    footer: list[list[Entry]] = field(default_factory=list)
    """Rows that sum up the others."""
    notes: list[str] = field(default_factory=list)
    text_columns: int = 1
    """So many columns hold words and are set flush left. The rest hold numbers."""
    name: str = ""
    """For its file and its label in a paper. By default the caption serves."""
    full_caption: list[str] = field(default_factory=list)
    """The phrases of a caption that stands alone, as in a paper, where no heading is above it."""
    short_names: dict[str, str] = field(default_factory=dict)
    """Names in the header and the first column, without what the full caption says."""
    sources: list[Cited] = field(default_factory=list)


@dataclass(frozen=True)
class Heading:
    text: str
    level: int


@dataclass(frozen=True)
class Paragraph:
    text: str


@dataclass(frozen=True)
class Bullets:
    items: list[str]


@dataclass(frozen=True)
class Picture:
    """A PNG file, with a PDF of the same name beside it."""

    caption: str
    path: Path


@dataclass(frozen=True)
class Bibliography:
    citations: list[str]
    bibtex: str


Block = Table | Heading | Paragraph | Bullets | Picture | Bibliography
