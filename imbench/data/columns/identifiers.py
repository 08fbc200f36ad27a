"""Columns that tell rows apart and say nothing else. A tree would learn the order of the file from them."""

import re

import numpy as np

from imbench.data.formats.table import MISSING, Column, Texts

_PERSON = r"(patient|subject|participant|person|customer|client|user)"
_NAMES = [  # each with the number of values up to which such a column is an ordinary feature, as region_id is
    (re.compile(rf"(?i)id|unnamed: 0|mrn|{_PERSON}[\W_]?(id|no\.?|number|code|name)"), -1),
    (re.compile(rf"(?i){_PERSON}"), 8),
    (re.compile(r"(?i:.*[\W_](id|nr\.?)|id[\W_].*)|.*[a-z](Id|ID)"), 20),
]
_MANY_VALUES = 20


def is_named_as_one(name: str, column: Column) -> bool:
    """`id`, or a name such as patient or order_id."""
    return any(pattern.fullmatch(name) and len(_value_counts(column)) > few for pattern, few in _NAMES)


def repeats(column: Column) -> bool:
    """Whether some value stands in several rows, among enough values to split by."""
    counts = _value_counts(column)
    return len(counts) >= 4 and counts.max() > 1


def _value_counts(column: Column) -> np.ndarray:
    if isinstance(column, Texts):
        return level_counts(column)
    return np.unique(column[~np.isnan(column)], return_counts=True)[1]


def is_running_number(numbers: np.ndarray) -> bool:
    """Whole numbers in any order, each once. In a longer table up to half may be missing, as after a filter."""
    count = len(numbers)
    if count < 8 or not (numbers[:100] % 1 == 0).all():
        return False
    span = numbers.max() - numbers.min() + 1
    if not count <= span <= (2 * count if count >= 50 else count) or (numbers % 1 != 0).any():
        return False
    return bool(np.bincount((numbers - numbers.min()).astype(np.int64)).max() == 1)


def level_counts(column: Texts) -> np.ndarray:
    return column.counts[[value not in MISSING for value in column.values]]


def hardly_repeats(column: Texts) -> bool:
    """Most of the filled cells are the only one of their kind."""
    counts = level_counts(column)
    return len(counts) >= 8 and 2 * int((counts == 1).sum()) > counts.sum()


def may_be_groups(column: Texts) -> bool:
    """Many values with a few rows each, as patients have."""
    counts = level_counts(column)
    return len(counts) > _MANY_VALUES and counts.sum() <= 20 * len(counts)
