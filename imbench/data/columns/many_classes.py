"""A class column that is taken as it is, with three classes or more."""

from collections import Counter

import numpy as np

from imbench.data.columns.label_column import LabelColumn, other_target
from imbench.data.columns.numbers import read_numbers
from imbench.data.columns.strays import first_stray
from imbench.data.formats.table import RawTable, listed, quoted
from imbench.data.limits import MAX_CLASSES
from imbench.errors import InputError

_MOST_FRACTIONS = 12
_MOST_SCATTERED_NUMBERS = 20


def checked_classes(table: RawTable, target: int, labels: LabelColumn, vouched: bool) -> list[str]:
    """The labels in the order of their codes. Nothing is guessed of those that the user has `vouched` for."""
    counts, name = labels.counts, table.names[target]
    where = f"{table.source}: column {quoted(name)}"
    is_declared = target in table.declared and bool(table.declared[target].levels)
    if not vouched and not is_declared and _is_measurement(counts):
        remedy = f"Cut it into classes, or name {other_target(table, target)}."
        if min(counts.values()) > 1 and len(counts) <= MAX_CLASSES:
            remedy += f" If each is a class, {labels.how_to_vouch}."
        raise InputError(f"{where} looks like a measurement, with {len(counts):,} different numbers. {remedy}")
    if len(counts) > MAX_CLASSES:
        raise InputError(
            f"{where} has {len(counts):,} classes, and the limit is {MAX_CLASSES:,}. "
            f"Join some, list fewer under `classes`, or name {other_target(table, target)}."
        )
    if not vouched and (stray := first_stray(counts, name)):
        label, likeness = stray
        raise table.refuse(
            labels.cells.first_row([label]),
            target,
            f"has {labels.listing}, and {quoted(label)} looks like {likeness}. "
            "Correct it, or list the real labels under `positive` and `negative`, or under `classes`.",
        )
    if lone := [label for label, count in counts.items() if count == 1]:
        which = f"the class {quoted(lone[0])} has" if len(lone) == 1 else f"the classes {listed(lone, 5)} each have"
        raise table.refuse(
            labels.cells.first_row(lone[:1]),
            target,
            f"has {labels.listing}, and {which} one row, which cannot be both learnt and tested. Correct or delete "
            f"it, list the others under `classes`, name the `positive` one(s), or name {other_target(table, target)}.",
        )
    return _by_size(labels)


def _is_measurement(counts: dict[str, int]) -> bool:
    """Many numbers are classes only if they count up from 0 or 1, with few gaps and few lone rows."""
    numbers = next((found for mark in ".," if (found := read_numbers(list(counts), mark)) is not None), None)
    if numbers is None:
        return False
    many_are_lone = Counter(counts.values())[1] > max(len(counts) / 10, 2)
    if (np.floor(numbers) != numbers).any():
        return many_are_lone or len(counts) > _MOST_FRACTIONS
    counts_up = numbers.min() in (0, 1) and numbers.max() <= 1.25 * len(counts)
    return many_are_lone or (len(counts) > _MOST_SCATTERED_NUMBERS and not counts_up)


def _by_size(labels: LabelColumn) -> list[str]:
    """As the estimators do: of two classes equally large, the one that ends later is the rarer. Spelling has no say."""
    cells = labels.cells
    last_rows = np.zeros(len(cells.values), np.int64)
    np.maximum.at(last_rows, cells.codes, np.arange(len(cells)))
    last_row = dict(zip(cells.values, last_rows.tolist(), strict=True))
    return sorted(labels.counts, key=lambda label: (-labels.counts[label], last_row[label]))
