"""Telling a column of numbered classes from one of prices, ages or counts."""

import re
from collections import Counter
from collections.abc import Mapping

import numpy as np

from imbench.data.columns.numbers import read_numbers

_MOST_FRACTIONS = 12
_FEW_NUMBERS = 20
_QUANTITY = re.compile(r"(?i)(\b|_)(age|tenure|count|duration|length|amount|score|(hour|day|week|month|year)s)(\b|_)")


def is_measurement(counts: Mapping[str, int], name: str) -> bool:
    """Many numbers are classes only if they count up from 0 or 1, with few gaps and few lone rows.

    So do ages, which only their name gives away.
    """
    numbers = next((found for mark in ".," if (found := read_numbers(list(counts), mark)) is not None), None)
    if numbers is None:
        return False
    if Counter(counts.values())[1] > max(len(counts) / 10, 2):
        return True
    if (np.floor(numbers) != numbers).any():
        return len(counts) > _MOST_FRACTIONS
    counts_up = numbers.min() in (0, 1) and numbers.max() <= 1.25 * len(counts)
    return len(counts) > _FEW_NUMBERS and (not counts_up or _QUANTITY.search(name) is not None)
