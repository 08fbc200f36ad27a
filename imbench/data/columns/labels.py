"""Which rows are positive, and which negative."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from imbench.data.columns.kinds import codes_of, levels_of
from imbench.data.columns.numbers import NOT_A_NUMBER, plain_numbers
from imbench.data.columns.spelling import meaning
from imbench.data.formats.markers import likely_markers
from imbench.data.formats.table import MISSING, RawTable, Texts, listed, quoted, tidy
from imbench.errors import InputError

Labels = str | int | float | Iterable[str | int | float] | None

_MOST_LISTED = 30


@dataclass(frozen=True)
class Classes:
    y: np.ndarray
    """1 for a positive row, 0 for a negative one, and -1 for one of neither class."""
    positive: list[str]
    negative: list[str]
    notes: list[str]


def split_classes(table: RawTable, target: int, positive: Labels, negative: Labels) -> Classes:
    column = _label_column(table, target)
    counts = dict(sorted(zip(column.values, column.counts.tolist(), strict=True), key=lambda item: (-item[1], item[0])))
    shown = list(counts.items())[: _MOST_LISTED if len(counts) <= _MOST_LISTED else 5]
    listing = ", ".join(f"{quoted(label)[1:-1]} {count}" for label, count in shown)
    if len(counts) > _MOST_LISTED:
        listing += ", ..."
    where = f"{table.source}: column {quoted(table.names[target])}"
    has = f"has {len(counts)} {'classes' if len(counts) > 1 else 'class'} ({listing})"

    def find(wanted: Labels, key: str) -> list[str]:
        found = []
        for label in [wanted] if isinstance(wanted, str) or not isinstance(wanted, Iterable) else wanted:
            matches = _matching(tidy(str(label)), counts)
            if not matches:
                raise InputError(f"{where} {has}, and no {quoted(str(label))}. Give one of them as `{key}`.")
            found += matches
        return sorted(set(found))

    positives = [] if positive is None else find(positive, "positive")
    negatives = [] if negative is None else find(negative, "negative")
    if len(counts) == 1:
        raise InputError(f"{where} {has}. Two are needed, so name {_other_target(table, target)}.")
    if not positives:
        rest = [label for label in counts if label not in negatives]
        if len(rest) > (1 if negatives else 2):
            if len({meaning(label) for label in counts}) == 2:
                _refuse_misspelt(table, target, column, rest[:2], rest[2:])
            raise InputError(f"{where} {has}. Name the rare one(s) as `positive`, or {_other_target(table, target)}.")
        positives = rest if negatives else _rarer(counts)
        if not positives and not negatives:
            raise InputError(f"{where} {has} of the same size. Name one as `positive`.")
    if both := set(positives) & set(negatives):
        raise InputError(f"{where}: {quoted(min(both))} is both `positive` and `negative`. Take it out of one.")
    if not negatives:
        negatives = sorted(set(counts) - set(positives))
        if len(negatives) > 1:
            _refuse_misspelt(table, target, column, positives, negatives)
    if not positives or not negatives:
        raise InputError(f"{where} {has}, and all are on one side. Leave a class for the other.")
    sides = dict.fromkeys(positives, 1) | dict.fromkeys(negatives, 0)
    y = column.mapped(np.array([sides.get(label, -1) for label in column.values], np.int64))
    notes = []
    if positive is None and (positives == ["negative"] or negatives == ["positive"]):
        notes.append(f"The {counts[positives[0]]} rows labelled {quoted(positives[0])} are the positive class here.")
    if negative is None and len(negatives) > 1 and (doubtful := likely_markers(negatives)):
        notes.append(
            f"The {counts[doubtful[0]]} row(s) labelled {quoted(doubtful[0])} count as negative. "
            "If their class is unknown, name the real `negative` label to leave them out."
        )
    if left_out := int((y < 0).sum()):
        notes.append(f"{left_out} row(s) of other classes are left out.")
    return Classes(y, positives, negatives, notes)


def _label_column(table: RawTable, target: int) -> Texts:
    column = table.texts(target)
    absent = MISSING if plain_numbers(column.values) is None else NOT_A_NUMBER
    if absent.intersection(column.values):
        remedy = f"Fill it in, delete the row, or name {_other_target(table, target)}"
        raise table.refuse(column.first_row(absent), target, f"has no label. {remedy}.")
    if target in table.declared and table.declared[target].levels:
        levels = levels_of(table, target)
        return Texts(list(levels), codes_of(table, target, levels).astype(np.int64)).take(np.arange(len(column)))
    return column


def _other_target(table: RawTable, target: int) -> str:
    two_valued = [
        name
        for position, (name, column) in enumerate(zip(table.names, table.columns, strict=True))
        if position != target and isinstance(column, Texts) and len(set(column.values) - MISSING) == 2
    ]
    hint = f" (two-valued: {listed(two_valued, 5)})" if two_valued else ""
    return f"another column as `target`{hint}"


def _matching(wanted: str, labels: Iterable[str]) -> list[str]:
    """The label itself, or else those that are the same number, or the same word in another case."""
    if wanted in labels:
        return [wanted]
    return [label for label in labels if meaning(label) == meaning(wanted)]


def _rarer(counts: dict[str, int]) -> list[str]:
    (common, most), (rare, fewest) = counts.items()
    return [rare] if fewest < most else _matching("positive", [common, rare]) or _matching("1", [common, rare])


def _refuse_misspelt(table: RawTable, target: int, column: Texts, usual: list[str], others: list[str]) -> None:
    """A "Yes" among "yes" must not fall to the negative class unnoticed."""
    by_meaning = {meaning(label): label for label in usual}
    twin = next((label for label in others if meaning(label) in by_meaning), None)
    if twin is not None:
        raise table.refuse(
            column.first_row([twin]),
            target,
            f"has {quoted(twin)} beside {quoted(by_meaning[meaning(twin)])}. "
            "Spell them alike, or list each under `positive` or `negative`.",
        )
