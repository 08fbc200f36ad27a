"""Fitting a table to a page without scaling it: by smaller type, narrower headings, wrapping, and last by cutting."""

import math
from dataclasses import dataclass, replace
from itertools import accumulate, groupby, takewhile
from typing import Literal

import numpy as np

from imbench.report.document import Entry, Number, Table
from imbench.report.formats.tex_measure import BOLD, RAISED, lines, width, words
from imbench.report.formats.tex_text import cited_keys


@dataclass(frozen=True)
class Page:
    """The room for a float, in points."""

    width: float
    height: float


COLUMN = Page(240, 540)  # IEEEtran and elsarticle have 252, and acmart 241
NARROW = Page(345, 540)  # a page of one column: elsarticle's preprint, llncs, article
WIDE = Page(500, 660)  # across two columns


@dataclass(frozen=True)
class Style:
    size: int
    headings: Literal["flat", "wrapped", "turned"]
    stacked: bool = False
    """Whether a standard deviation stands below its mean."""
    name_room: float = 120
    """Text of this width is not wrapped."""

    @property
    def leading(self) -> float:
        return self.size + 1.2

    @property
    def gap(self) -> float:
        """The least between two columns."""
        return 6 if self.size == 8 else 3


_ROOMY = (Style(8, "flat"), Style(8, "wrapped"))
_STYLES = (
    *_ROOMY,
    *(Style(7, "wrapped"), Style(7, "turned")),
    *(Style(7, "wrapped", stacked=True), Style(7, "turned", stacked=True)),
    *(Style(7, "wrapped", name_room=56), Style(7, "turned", name_room=56)),
    Style(7, "turned", stacked=True, name_room=56),
)
_HEADING_ROOM = 72
_CITATION = 24  # of each work, as "[12], "
ROW_GAP = 2


@dataclass(frozen=True)
class Column:
    width: float
    wraps: bool
    overhang: float
    """The room on its right for the marks, which leave the digits in line."""
    heading: list[str]


@dataclass(frozen=True)
class Layout:
    """One float."""

    table: Table
    style: Style
    columns: list[Column]

    @property
    def width(self) -> float:
        return sum(each.width + each.overhang for each in self.columns) + self.style.gap * (len(self.columns) - 1)

    @property
    def spaced(self) -> bool:
        """Rows of several lines need a gap between them."""
        return self.style.stacked or any(column.wraps for column in self.columns[1:])

    def line_count(self, entry: Entry, column: Column) -> int:
        if isinstance(entry, Number):
            return 2 if self.style.stacked and entry.spread else 1
        cited = " [00]" * len(cited_keys(entry))
        return len(lines(entry + cited, column.width, self.style.size)) if column.wraps else 1

    def height_of(self, row: list[Entry]) -> float:
        return self.style.leading * max(map(self.line_count, row, self.columns)) + (ROW_GAP if self.spaced else 0)


def entry_width(entry: Entry, style: Style) -> float:
    if isinstance(entry, str):
        return width(entry, style.size) + _CITATION * len(cited_keys(entry))
    mean = width(entry.mean.replace("-", "−"), style.size) * (BOLD if entry.best else 1)
    spread = width(f"±{entry.spread}", style.size) if entry.spread else 0
    return max(mean, spread) if style.stacked else mean + spread


def in_a_column(table: Table) -> list[Layout] | None:
    """Its floats, if it fits one of two columns with ease."""
    layout = next(filter(None, (_fitted(table, style, COLUMN) for style in _ROOMY)), None)
    return _cut_rows(layout, COLUMN) if layout else None


def on_page(table: Table, page: Page) -> list[Layout]:
    """Its floats, as few as can be. Of equally few, those that keep the columns together, in the roomiest style."""
    kept = min(table.text_columns, 2, len(table.header) - 1)
    others = np.arange(kept, len(table.header))
    best: list[Layout] = []
    for count in range(1, len(others) + 1):
        parts = [_part(table, [*range(kept), *part]) for part in np.array_split(others, count)]
        for style in _STYLES:
            if 0 < len(best) <= count:
                return best
            layouts = list(takewhile(bool, (_fitted(part, style, page) for part in parts)))
            if len(layouts) == count:
                floats = [piece for layout in layouts if layout for piece in _cut_rows(layout, page)]
                best = min(best or floats, floats, key=len)
        if best and (count > 1 or page == WIDE):
            break
    return best or _cut_rows(Layout(table, _STYLES[-1], _columns(table, _STYLES[-1], page)), page)


def _part(table: Table, columns: list[int]) -> Table:
    if len(columns) == len(table.header):
        return table
    rows, footer = ([[row[i] for i in columns] for row in part] for part in (table.rows, table.footer))
    part = replace(table, header=[table.header[i] for i in columns], rows=rows, footer=footer)
    return replace(part, text_columns=sum(column < table.text_columns for column in columns))


def _fitted(table: Table, style: Style, page: Page) -> Layout | None:
    layout = Layout(table, style, _columns(table, style, page))
    return layout if layout.width <= page.width + 0.01 else None


def _columns(table: Table, style: Style, page: Page) -> list[Column]:
    """Each as narrow as the style allows. Those that wrap then share what is left of the page."""
    cells = [[row[i] for row in table.rows + table.footer] for i in range(len(table.header))]
    natural = [max((entry_width(entry, style) for entry in column), default=0) for column in cells]
    columns = [
        _column(heading, column, full, style, i < table.text_columns)
        for i, (heading, column, full) in enumerate(zip(table.header, cells, natural, strict=True))
    ]
    spare = max(0, page.width - Layout(table, style, columns).width)
    wanted = [full - column.width if column.wraps else 0 for column, full in zip(columns, natural, strict=True)]
    share = min(1, spare / (sum(wanted) or 1))
    return [
        replace(column, width=column.width + share * more, wraps=column.wraps and share < 1)
        for column, more in zip(columns, wanted, strict=True)
    ]


def _column(heading: str, cells: list[Entry], natural: float, style: Style, is_text: bool) -> Column:
    marks = [width(entry.marks, style.size) * RAISED for entry in cells if isinstance(entry, Number)]
    least = natural if marks else min(natural, max(style.name_room, min(natural / 4, 110)))
    if style.headings == "flat":
        heading_lines = [heading]
    elif style.headings == "wrapped" or is_text:
        longest = max((width(word.rstrip(), style.size) for word in words(heading)), default=0)
        heading_lines = lines(heading, max(least, min(longest, _HEADING_ROOM)), style.size)
    else:
        heading_lines = lines(heading, _HEADING_ROOM, style.size)
    turned = style.headings == "turned" and not is_text
    above = style.leading * len(heading_lines) if turned else max(width(line, style.size) for line in heading_lines)
    return Column(max(least, above), max(least, above) < natural, max(marks, default=0), heading_lines)


def _cut_rows(layout: Layout, page: Page) -> list[Layout]:
    """A float cannot break across pages, so a long table becomes several of about one length."""
    table, style = layout.table, layout.style
    heading = (
        _HEADING_ROOM if style.headings == "turned" else style.leading * max(len(c.heading) for c in layout.columns)
    )
    caption = 14 * len(lines(" ".join(table.full_caption) or table.caption, 0.7 * page.width, 8))
    notes = style.leading * sum(len(lines(note, page.width, style.size)) for note in table.notes)
    notes += style.leading * math.ceil(sum(entry_width(source, style) for source in table.sources) / page.width)
    room = max(page.height - caption - heading - 45, 100)
    heights = [layout.height_of(row) for row in table.rows]
    total = sum(heights) + notes + sum(map(layout.height_of, table.footer))
    if total <= room or len(heights) < 2:
        return [layout]
    each = total / math.ceil(total / max(room - max(heights), room / 2))
    placed = zip(accumulate(heights), table.rows, strict=True)
    *first, last = ([row for _, row in rows] for _, rows in groupby(placed, lambda pair: (pair[0] - 0.5) // each))
    tables = [
        *(replace(table, rows=rows, footer=[], notes=[], sources=[]) for rows in first),
        replace(table, rows=last),
    ]
    return [replace(layout, table=part) for part in tables]
