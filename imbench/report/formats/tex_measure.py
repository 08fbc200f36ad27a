"""How much room text takes in LaTeX, in points. In Computer Modern, the widest of the journals' usual fonts."""

import re
from functools import lru_cache

from imbench.report.document import is_wide, one_line

_EMS = {
    character: em
    for characters, em in (
        (" .,:;!'il[]|", 0.3),
        ("-fj", 0.334),
        ("()rstI_", 0.4),
        ("cez†‡", 0.445),
        ("0123456789ago/*$?{}\\^~`–↑↓", 0.5),
        ('bdhknpquvxyJS"', 0.556),
        ("m%#M", 0.92),
        ("W—…‰™", 1.03),
    )
    for character in characters
}
_USUAL_EM = 0.78
_POINTS_PER_EM = {8: 8.5, 7: 7.98}  # the small cuts are wider than their size
BOLD = 1.15
RAISED = 0.85


@lru_cache(maxsize=8192)
def width(text: str, size: int) -> float:
    return _POINTS_PER_EM[size] * sum(_EMS.get(each) or (1 if is_wide(each) else _USUAL_EM) for each in text)


def words(text: str) -> list[str]:
    """The pieces between which a line may end: after a space or a sign, but not within a number."""
    return [
        word for word in re.split(r"(?<=[ +_])(?! )|(?<=\w)(?=\[)|(?<=\w[-,=])(?! )|(?<=\w\w/)", one_line(text)) if word
    ]


def pieces(text: str, room: float, size: int) -> list[str]:
    """Its words, and the letters of a word that is wider than `room`."""
    return [piece for word in words(text) for piece in ([word] if width(word.rstrip(), size) <= room else word)]


def lines(text: str, room: float, size: int) -> list[str]:
    filled = [""]
    for piece in pieces(text, room, size):
        if filled[-1] and width((filled[-1] + piece).rstrip(), size) > room:
            filled.append("")
        filled[-1] += piece
    return [line.strip() for line in filled]
