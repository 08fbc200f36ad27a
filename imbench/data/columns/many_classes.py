"""A class column that is taken as it is, with three classes or more."""

import numpy as np

from imbench.data.columns.label_column import LabelColumn, other_target
from imbench.data.columns.strays import first_stray
from imbench.data.formats.table import RawTable, listed, quoted
from imbench.data.limits import MAX_CLASSES
from imbench.errors import InputError


def checked_classes(table: RawTable, target: int, labels: LabelColumn, vouched: bool) -> list[str]:
    """The labels in the order of their codes. Nothing is guessed of those that the user has `vouched` for."""
    counts, name = labels.counts, table.names[target]
    where = f"{table.source}: column {quoted(name)}"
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


def _by_size(labels: LabelColumn) -> list[str]:
    """As the estimators do: of two classes equally large, the one that ends later is the rarer. Spelling has no say."""
    cells = labels.cells
    last_rows = np.zeros(len(cells.values), np.int64)
    np.maximum.at(last_rows, cells.codes, np.arange(len(cells)))
    last_row = dict(zip(cells.values, last_rows.tolist(), strict=True))
    return sorted(labels.counts, key=lambda label: (-labels.counts[label], last_row[label]))
