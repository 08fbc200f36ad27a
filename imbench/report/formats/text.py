"""Plain text for a terminal. A star marks the best."""

import textwrap

import numpy as np
from tabulate import tabulate

from imbench.report.document import Bibliography, Block, Bullets, Entry, Heading, Paragraph, Table, one_line, text_width

_WIDTH = 100
_WIDEST_COLUMN = 44
_WIDEST_TABLE = 132


def render(blocks: list[Block]) -> str:
    return "\n\n".join(filter(None, map(_block, blocks))) + "\n"


def _block(block: Block) -> str:
    match block:
        case Heading(text, level):
            return f"{one_line(text)}\n{'=-.'[level - 1] * min(len(text), _WIDTH)}"
        case Paragraph(text):
            return _fill(text)
        case Bullets(items) | Bibliography(items):
            return "\n".join(_fill(item, bullet="- ") for item in items)
        case Table():
            return "\n".join([one_line(block.caption), _grids(block), *map(_fill, block.notes)])
    return ""


def _fill(text: str, width: int = _WIDTH, bullet: str = "") -> str:
    return textwrap.fill(
        one_line(text),
        width,
        initial_indent=bullet,
        subsequent_indent=" " * len(bullet),
        break_long_words=False,
        break_on_hyphens=False,
    )


def _grids(table: Table) -> str:
    """A table too wide for a terminal goes on below, with its first column repeated."""
    header = list(map(one_line, table.header))
    rows = [[_entry(entry) for entry in row] for row in table.rows + table.footer]
    if table.text_columns > 2:
        return _grid(header, [[_fill(entry, _WIDEST_COLUMN) for entry in row] for row in rows], 0)
    widths = [
        max(text_width(name) + 2, *map(text_width, column)) + 2 for name, *column in zip(header, *rows, strict=True)
    ]
    rest = np.arange(1, len(header))
    for count in range(1, len(header)):
        parts = [[0, *part] for part in np.array_split(rest, count)]
        if all(sum(widths[i] for i in part) <= _WIDEST_TABLE + 2 for part in parts):
            break
    grids = (
        _grid([header[i] for i in part], [[row[i] for i in part] for row in rows], len(table.footer)) for part in parts
    )
    return "\n\n".join(grids)


def _grid(header: list[str], rows: list[list[str]], footer_rows: int) -> str:
    # All flush left: the numbers of a column have one length, but the marks after them do not.
    lines = tabulate(rows, header, disable_numparse=True).split("\n")
    if footer_rows:
        lines.insert(-footer_rows, lines[1])
    return "\n".join(lines)


def _entry(entry: Entry) -> str:
    if isinstance(entry, str):
        return one_line(entry)
    return f"{entry.text}{'*' if entry.best else ''} {entry.marks}".rstrip()
