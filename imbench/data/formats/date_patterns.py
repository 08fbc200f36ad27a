"""The pattern that an ARFF file declares for a date, in the letters of Java's SimpleDateFormat."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from typing import Self

from imbench.data.columns.numbers import NOT_A_NUMBER
from imbench.data.formats.table import RawTable, Texts, quoted
from imbench.errors import InputError

_PIECE = re.compile(r"'(?:[^']|'')*'|([A-Za-z])\1*|.")
# A piece is looked up whole, then by its letter. Java's Y, the year of a week, is a common slip for y.
_DIRECTIVES = {
    **{"yy": "%y", "y": "%Y", "YY": "%y", "Y": "%Y", "MMM": "%b", "MMMM": "%B", "M": "%m", "d": "%d", "D": "%j"},
    **{"EEEE": "%A", "E": "%a", "H": "%H", "h": "%I", "a": "%p", "m": "%M", "s": "%S", "S": "%f"},
    **{"z": "%Z", "Z": "%z", "X": "%z", "''": "'"},
}


@dataclass(frozen=True)
class DatePattern:
    declared: str
    for_strptime: str

    @classmethod
    def of(cls, place: str, declared: str) -> Self:
        pieces = []
        for match in _PIECE.finditer(declared):
            piece, letter = match[0], match[1]
            directive = _DIRECTIVES.get(piece) or _DIRECTIVES.get(letter)
            if letter and (directive is None or directive in pieces):
                raise InputError(
                    f"{place}: cannot read {quoted(piece)} in the date pattern {quoted(declared)}. "
                    "Write the dates as yyyy-MM-dd HH:mm:ss."
                )
            pieces.append(directive or piece.removeprefix("'").removesuffix("'").replace("''", "'").replace("%", "%%"))
        if "%p" not in pieces and "%H" not in pieces:  # hh with no AM or PM is a slip for HH
            pieces = ["%H" if piece == "%I" else piece for piece in pieces]
        return cls(declared, "".join(pieces))

    def in_iso_form(self, table: RawTable, position: int, markers: Collection[str]) -> Texts:
        column, spellings = table.texts(position), []
        for value in column.values:
            try:
                absent = value in NOT_A_NUMBER or value in markers
                spellings.append("" if absent else datetime.strptime(value, self.for_strptime).isoformat(" "))
            except ValueError:
                problem = f"has {quoted(value)}, which does not fit {quoted(self.declared)}. Correct one of the two."
                raise table.refuse(column.first_row([value]), position, problem) from None
        return Texts.of(spellings, column.codes)
