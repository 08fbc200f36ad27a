"""The classes of a table, and which rows are positive and which negative."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from imbench.data.columns.label_column import LabelColumn, Labels, as_texts, other_target, read_labels
from imbench.data.columns.spelling import meaning
from imbench.data.formats.markers import likely_markers
from imbench.data.formats.table import RawTable, quoted
from imbench.errors import InputError


@dataclass(frozen=True)
class Classes:
    y: np.ndarray
    """1 for a positive row, 0 for a negative one, and -1 for one of neither class."""
    positive: list[str]
    negative: list[str]
    notes: list[str]


def split_classes(table: RawTable, target: int, positive: Labels, negative: Labels) -> Classes:
    positive, negative = (None if named is None else as_texts(named) for named in (positive, negative))
    labels = read_labels(table, target, positive, negative)
    counts = labels.counts
    where = f"{table.source}: column {quoted(table.names[target])}"
    has = f"has {labels.listing}"

    def find(wanted: list[str], key: str) -> list[str]:
        if absent := [label for label in wanted if not _matching(label, counts)]:
            raise InputError(f"{where} {has}, and no {quoted(absent[0])}. Give one of them as `{key}`.")
        return sorted({match for label in wanted for match in _matching(label, counts)})

    positives, negatives = find(positive or [], "positive"), find(negative or [], "negative")
    if len(counts) == 1:
        remedy = f"Two are needed, so name {other_target(table, target)}."
        raise InputError(" ".join([f"{where} {has}.", remedy, *labels.notes]))
    if not positives:
        rest = [label for label in counts if label not in negatives]
        if len(rest) > (1 if negatives else 2):
            raise InputError(f"{where} {has}. Name the rare one(s) as `positive`, or {other_target(table, target)}.")
        positives = rest if negatives else _rarer(counts)
        if not positives and not negatives:
            raise InputError(f"{where} {has} of the same size. Name one as `positive`.")
    if both := set(positives) & set(negatives):
        raise InputError(f"{where}: {quoted(min(both))} is both `positive` and `negative`. Take it out of one.")
    if not negatives:
        negatives = sorted(set(counts) - set(positives))
        if len(negatives) > 1:
            _refuse_misspelt(table, target, labels, positives, negatives)
    if not positives or not negatives:
        raise InputError(f"{where} {has}, and all are on one side. Leave a class for the other.")
    y = labels.coded(dict.fromkeys(positives, 1) | dict.fromkeys(negatives, 0))
    notes = labels.notes.copy()
    if positive is None and (positives == ["negative"] or negatives == ["positive"]):
        notes.append(f"The {counts[positives[0]]} rows labelled {quoted(positives[0])} are the positive class here.")
    if negative is None and len(negatives) > 1 and (doubtful := likely_markers(negatives)):
        notes.append(
            f"The {counts[doubtful[0]]} row(s) labelled {quoted(doubtful[0])} count as negative. "
            "If their class is unknown, name the real `negative` label to leave them out."
        )
    if left_out := sum(counts.values()) - int((y >= 0).sum()):
        notes.append(f"{left_out} row(s) of other classes are left out.")
    return Classes(y, positives, negatives, notes)


def _matching(wanted: str, labels: Collection[str]) -> list[str]:
    """The label itself, or else its other spellings."""
    if wanted in labels:
        return [wanted]
    return [label for label in labels if meaning(label) == meaning(wanted)]


def _rarer(counts: dict[str, int]) -> list[str]:
    (common, most), (rare, fewest) = counts.items()
    return [rare] if fewest < most else _matching("positive", [common, rare]) or _matching("1", [common, rare])


def _refuse_misspelt(table: RawTable, target: int, labels: LabelColumn, usual: list[str], others: list[str]) -> None:
    """Of two spellings that stay apart, such as 0.5 and 0.50, one must not fall to the negative class unnoticed."""
    by_meaning = {meaning(label): label for label in usual}
    twin = next((label for label in others if meaning(label) in by_meaning), None)
    if twin is not None:
        raise table.refuse(
            labels.cells.first_row([twin]),
            target,
            f"has {quoted(twin)} beside {quoted(by_meaning[meaning(twin)])}. "
            "Spell them alike, or list each under `positive` or `negative`.",
        )
