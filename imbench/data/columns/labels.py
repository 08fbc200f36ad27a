"""The classes of a table: a positive and a negative one, or three or more as they are."""

from collections.abc import Collection
from dataclasses import dataclass, replace

import numpy as np

from imbench.data.columns.label_column import LabelColumn, Labels, as_texts, other_target, read_labels, says_none
from imbench.data.columns.many_classes import checked_classes
from imbench.data.columns.spelling import meaning
from imbench.data.formats.markers import likely_markers
from imbench.data.formats.table import RawTable, quoted
from imbench.errors import InputError


@dataclass(frozen=True)
class CodedRows:
    y: np.ndarray
    """Each row's position in `labels`, or -1 for a row of none of these classes."""
    labels: tuple[str, ...]
    notes: list[str]


def split_classes(table: RawTable, target: int, positive: Labels, negative: Labels, classes: Labels) -> CodedRows:
    positive, negative, classes = as_texts(positive), as_texts(negative), as_texts(classes)
    labels = read_labels(table, target, positive, negative, classes)
    labelled, vouched = sum(labels.counts.values()), bool(classes)
    if says_none(positive) and not labels.has_none:
        positive, vouched = as_texts(None), True
    if vouched and (positive or negative):
        keys = f"`{'classes' if classes else 'positive: none'}` and `{'negative' if negative else 'positive'}`"
        raise InputError(f"{table.source}: {keys} both say what the classes are. Remove one of them.")
    if classes:
        chosen = _found(table, target, labels, classes, "classes")
        labels = replace(labels, counts={label: count for label, count in labels.counts.items() if label in chosen})
    if len(labels.counts) > 2 and not positive and not negative:
        order = checked_classes(table, target, labels, vouched)
        coded = CodedRows(labels.coded({label: code for code, label in enumerate(order)}), tuple(order), labels.notes)
    else:
        coded = _two_classes(table, target, labels, positive, negative)
    if left_out := labelled - int((coded.y >= 0).sum()):
        return replace(coded, notes=[*coded.notes, f"{left_out} row(s) of other classes are left out."])
    return coded


def _found(table: RawTable, target: int, labels: LabelColumn, wanted: list[str], key: str) -> list[str]:
    if absent := [label for label in wanted if not _matching(label, labels.counts)]:
        raise InputError(f"{_having(table, target, labels)}, and no {quoted(absent[0])}. Give one of them as `{key}`.")
    return sorted({match for label in wanted for match in _matching(label, labels.counts)})


def _having(table: RawTable, target: int, labels: LabelColumn) -> str:
    return f"{table.source}: column {quoted(table.names[target])} has {labels.listing}"


def _two_classes(
    table: RawTable, target: int, labels: LabelColumn, positive: list[str], negative: list[str]
) -> CodedRows:
    counts, having = labels.counts, _having(table, target, labels)
    positives = _found(table, target, labels, positive, "positive")
    negatives = _found(table, target, labels, negative, "negative")
    if len(counts) == 1:
        remedy = f"Two are needed, so name {other_target(table, target)}."
        raise InputError(" ".join([f"{having}.", remedy, *labels.notes]))
    if not positives:
        rest = [label for label in counts if label not in negatives]
        if negatives and len(rest) > 1:
            raise InputError(f"{having}. Name the rare one(s) as `positive`, or {other_target(table, target)}.")
        positives = rest if negatives else _rarer(counts)
        if not positives and not negatives:
            raise InputError(f"{having} of the same size. Name one as `positive`.")
    if both := set(positives) & set(negatives):
        where = f"{table.source}: column {quoted(table.names[target])}"
        raise InputError(f"{where}: {quoted(min(both))} is both `positive` and `negative`. Take it out of one.")
    if not negatives:
        negatives = sorted(set(counts) - set(positives))
        if len(negatives) > 1:
            _refuse_misspelt(table, target, labels, positives, negatives)
    if not positives or not negatives:
        raise InputError(f"{having}, and all are on one side. Leave a class for the other.")
    y = labels.coded(dict.fromkeys(positives, 1) | dict.fromkeys(negatives, 0))
    notes = labels.notes.copy()
    if not positive and (positives == ["negative"] or negatives == ["positive"]):
        notes.append(f"The {counts[positives[0]]} rows labelled {quoted(positives[0])} are the positive class here.")
    if not negative and len(negatives) > 1 and (doubtful := likely_markers(negatives)):
        notes.append(
            f"The {counts[doubtful[0]]} row(s) labelled {quoted(doubtful[0])} count as negative. "
            "If their class is unknown, name the real `negative` label to leave them out."
        )
    return CodedRows(y, (", ".join(negatives), ", ".join(positives)), notes)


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
