"""When two spellings are one value."""

import re
from collections.abc import Callable, Hashable
from decimal import Decimal

import numpy as np

from imbench.data.formats.table import Texts, gist

_TRUTH = {"false": 0, "true": 1}
# Programs write 1e+05 or 1.0E5. A bare 1E5 is more often a code.
_NUMBER = re.compile(r"[-+]?(\d+(e[-+]\d{1,3}|,00?)?|\d*\.\d+(e[-+]?\d{1,3})?)")
_LONGEST_QUICK_NUMBER = 40
_INNER_CAPITAL = re.compile(r"[a-z][A-Z]")
_PADDED = re.compile(r"0\d+")


def meaning(text: str) -> str | int | Decimal:
    """What is the same in yes, Yes and "yes.", in 7, 7.0 and 0007, and in True and 1. Numbers are exact."""
    if text.isdecimal() and len(text) <= _LONGEST_QUICK_NUMBER:
        return int(text)
    plain = " ".join(gist(text).replace("−", "-").split())
    return Decimal(plain.replace(",", ".")) if _NUMBER.fullmatch(plain) else _TRUTH.get(plain, plain)


def merged(column: Texts, key: Callable[[str], Hashable] = meaning) -> Texts:
    """Each value once, in its commonest spelling. Of two as common, the shorter wins, whatever the rows' order."""
    places: dict[Hashable, int] = {}
    value_of = [places.setdefault(key(spelling), len(places)) for spelling in column.values]
    if len(places) == len(value_of):
        return column
    ranked = zip((-column.counts).tolist(), map(len, column.values), column.values, value_of, strict=True)
    usual = {place: spelling for _, _, spelling, place in sorted(ranked, reverse=True)}
    return Texts([usual[place] for place in range(len(places))], column.mapped(np.array(value_of, np.int32)))


def merged_levels(column: Texts) -> Texts:
    """Like `merged`, but a column of codes stays as it is, since a model cannot part what was wrongly joined."""
    result = merged(column)
    respelt = set(column.values) - set(result.values)
    return column if respelt and _are_codes(column.values, respelt) else result


def has_fraction(text: str) -> bool:
    """A label or level such as 250.1 is a code, whose last zeros count."""
    return re.fullmatch(r"\d+\.0*[1-9]\d*", text) is not None


def _are_codes(values: list[str], respelt: set[str]) -> bool:
    """Whether the spelling may be the meaning, as in A and a, AaBb and aaBb, 250.1 and 250.10, or 066 and 0066."""
    meanings = set(map(meaning, respelt))
    words = [value for value in values if isinstance(meant := meaning(value), str) and meant in meanings]
    if words and (max(map(len, values)) <= 2 or any(map(_INNER_CAPITAL.search, words))):
        return True
    padded_widths = {len(value) for value in values if _PADDED.fullmatch(value)}
    has_numbers = not all(isinstance(meant, str) for meant in meanings)
    return has_numbers and (len(padded_widths) > 1 or any(map(has_fraction, values)))
