"""Quotes, separators and comments in a line of a KEEL or ARFF file."""

import re
from collections.abc import Iterator

QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_CELL = re.compile(rf"(?:^|,)\s*+((?:\d+\s+)?(?:{QUOTED})(?=\s*+(?:,|$))|[^,]*+)")
BRACES = re.compile(rf"\{{((?:(?<=[{{,\s])(?:{QUOTED})|[^}}])*+)\}}")
_WORD = re.compile(rf"{QUOTED}|[^\s,]+")
_QUOTED_OR_PERCENT = re.compile(rf"(?<![^{{,\s])(?:{QUOTED})|%")
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r"}


def split_at_commas(text: str) -> list[str]:
    return _CELL.findall(" " + text) if "'" in text or '"' in text else text.split(",")


def unquote(cell: str) -> str:
    cell = cell.strip()
    if len(cell) < 2 or cell[0] not in "'\"" or cell[-1] != cell[0]:
        return cell
    return re.sub(r"\\(.)", lambda match: _ESCAPES.get(match[1], match[1]), cell[1:-1])


def split_at_spaces(text: str) -> list[str]:
    """As Weka does, for which a comma is one more kind of space."""
    return _WORD.findall(text)


def before_comments(line: str) -> Iterator[str]:
    """The line up to each % outside quotes, then all of it. Weka sees a comment at the first, and KEEL at none."""
    yield from (line[: match.start()].rstrip() for match in _QUOTED_OR_PERCENT.finditer(line) if match[0] == "%")
    yield line
