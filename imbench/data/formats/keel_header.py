"""The @ lines of a KEEL or ARFF file."""

import re
from dataclasses import dataclass, field
from itertools import islice

from imbench.data.formats.date_patterns import DatePattern
from imbench.data.formats.keel_syntax import BRACES, QUOTED, before_comments, split_at_commas, split_at_spaces, unquote
from imbench.data.formats.table import Declared, find_column, quoted, tidy
from imbench.data.formats.text import TextFile
from imbench.data.limits import check_shape
from imbench.errors import InputError, did_you_mean

_KEYWORD = re.compile(r"@([a-zA-Z]*)\s*(.*)")
_ATTRIBUTE = re.compile(rf"({QUOTED}|[^\s{{]+)\s*(.*)")
_COMMENTS = ("%", "#")
_TYPES = {
    **dict.fromkeys(("real", "integer", "numeric"), Declared("numeric")),
    "string": Declared("string"),
    "date": Declared("date"),
}


@dataclass
class Header:
    attributes: dict[str, Declared] = field(default_factory=dict)
    inputs: list[int] | None = None
    outputs: list[int] = field(default_factory=list)
    date_patterns: dict[int, DatePattern] = field(default_factory=dict)
    last_line: int = 0


def has_header(file: TextFile) -> bool:
    meant = (line for line in map(tidy, file.lines()) if line and not line.startswith(_COMMENTS))
    return any(re.match(r"@(relation|attribute)\s", line, re.IGNORECASE) for line in islice(meant, 10))


def read_header(file: TextFile) -> Header:
    header = Header()
    for number, line in enumerate(map(tidy, file.lines()), 1):
        if not line or line.startswith(_COMMENTS):
            continue
        place = f"{file.source}:{number}"
        match = _KEYWORD.fullmatch(line)
        if match is None:
            raise InputError(f"{place}: {quoted(line)} is no header line. Delete it, or put @data above the rows.")
        keyword, rest = match[1].lower(), match[2]
        if keyword == "attribute":
            name, attribute, pattern = _read_attribute(place, rest)
            if name in header.attributes:
                raise InputError(f"{place}: the attribute {quoted(name)} is declared twice. Rename one of them.")
            if pattern:
                header.date_patterns[len(header.attributes)] = DatePattern.of(place, pattern)
            header.attributes[name] = attribute
            check_shape(file.source, 0, len(header.attributes))
        elif keyword in ("input", "inputs"):
            header.inputs = (header.inputs or []) + _positions(place, rest, list(header.attributes))
        elif keyword in ("output", "outputs"):
            header.outputs += _positions(place, rest, list(header.attributes))
        elif keyword == "data" and header.attributes:
            header.last_line = number
            return header
        elif keyword not in ("relation", "data"):
            hint = did_you_mean(f"@{keyword}", ("@relation", "@attribute", "@inputs", "@outputs", "@data"))
            raise InputError(f"{place}: @{keyword} is no KEEL or ARFF keyword.{hint or ' Delete the line.'}")
    raise InputError(f"{file.source}: has no @data line below its @attribute lines. The file may be cut off.")


def _read_attribute(place: str, text: str) -> tuple[str, Declared, str]:
    """The name, the type, and a date's pattern."""
    match = _ATTRIBUTE.fullmatch(text)
    name, kind = (tidy(unquote(match[1])), match[2]) if match else ("", "")
    if braces := BRACES.match(kind):
        items = split_at_commas(braces[1])
        levels = (tidy(unquote(level)) for level in (items if len(items) > 1 else split_at_spaces(braces[1])))
        return name, Declared("nominal", tuple(dict.fromkeys(filter(None, levels)))), ""
    word = re.split(r"[\s\[%]", kind.lower())[0]
    if word not in _TYPES:
        raise InputError(
            f"{place}: the attribute {quoted(name)} has the type {quoted(kind)}. "
            "Write real, integer, numeric, string, date or {its, levels}, and quote a name that has spaces."
        )
    return name, _TYPES[word], unquote(next(before_comments(kind))[len(word) :]) if word == "date" else ""


def _positions(place: str, text: str, names: list[str]) -> list[int]:
    known = {name: position for position, name in enumerate(names)}
    positions = []
    for name in filter(None, (tidy(unquote(item)) for item in split_at_commas(re.sub(r"\s%[^,'\"]*$", "", text)))):
        position = known[name] if name in known else find_column(names, name)
        if position is None:
            hint = did_you_mean(name, names) or " Declare it, or take it off this line."
            raise InputError(f"{place}: {quoted(name)} has no @attribute line above.{hint}")
        positions.append(position)
    return positions
