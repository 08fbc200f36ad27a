"""Groups of rows, as a whole-number code per row."""

import numpy as np

from imbench.data.columns.numbers import NOT_A_NUMBER, plain_numbers
from imbench.data.columns.spelling import meaning
from imbench.data.formats.frames import may_be_rounded
from imbench.data.formats.table import MISSING, RawTable


def group_keys(table: RawTable, position: int) -> np.ndarray:
    """A number per group, or NaN. P7 and p7 are one group, and so are 7, 7.0 and 0007: parting them could leak."""
    numbers = table.columns[position]
    if isinstance(numbers, np.ndarray) and (np.floor(numbers) == numbers).all() and not may_be_rounded(numbers):
        distinct, codes = np.unique(numbers.astype(np.int64), return_inverse=True)
        return np.argsort(np.argsort(distinct.astype("S17"))).astype(np.float64)[codes]  # in the order of their text
    column = table.texts(position)
    absent = MISSING if plain_numbers(column.values) is None else NOT_A_NUMBER
    spellings = ["" if text in absent else _plain_spelling(text) for text in column.values]
    places = {group: float(place) for place, group in enumerate(sorted(set(spellings)))} | {"": np.nan}
    return column.mapped([places[spelling] for spelling in spellings])


def _plain_spelling(text: str) -> str:
    value = meaning(text)
    if isinstance(value, str):
        return value or text
    return str(int(value)) if value == int(value) else f"{value:f}".rstrip("0")


def as_groups(keys: np.ndarray) -> np.ndarray:
    """A row without a key is a group of its own."""
    missing = np.isnan(keys)
    return np.where(missing, keys[~missing].max(initial=0) + 1 + np.arange(len(keys)), keys).astype(np.int64)


def joined(one: np.ndarray | None, other: np.ndarray, y: np.ndarray, least: int) -> np.ndarray | None:
    """The smallest groups that part neither those of `one` nor those of `other`.

    None unless most classes stand in `least` of them, or if chains of rows have tied most of the table together.
    """
    groups = other
    if one is not None:
        groups = _components(one, other)
        if _largest(groups) > max(len(y) / 2, _largest(one) + _largest(other)):
            return None
    spread = [count_groups(groups[y == code]) >= least for code in range(y.max() + 1)]
    return groups if 2 * sum(spread) > len(spread) else None


def _components(one: np.ndarray, other: np.ndarray) -> np.ndarray:
    """`one` itself where `other` ties none of its groups together, so that its folds stay."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    size = one.max() + other.max() + 2
    links = coo_array((np.ones(len(one), bool), (one, one.max() + 1 + other)), shape=(size, size))
    groups = connected_components(links, directed=False)[1][one].astype(np.int64)
    return one if count_groups(groups) == count_groups(one) else groups


def count_groups(groups: np.ndarray) -> int:
    return int(np.count_nonzero(np.bincount(groups)))


def _largest(groups: np.ndarray) -> int:
    return int(np.bincount(groups).max())
