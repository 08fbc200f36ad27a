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
