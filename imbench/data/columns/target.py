"""Which column is the class."""

from collections.abc import Sequence

import numpy as np

from imbench.data.columns.readings import Reading
from imbench.data.formats.layout import CLASS_NAMES
from imbench.data.formats.table import ColumnName, RawTable, listed, quoted
from imbench.errors import InputError


def target_position(table: RawTable, given: ColumnName | None) -> int:
    if given is not None:
        return table.position(given, "target")
    if len(table.outputs) > 1:
        raise InputError(f"{table.source}: @outputs lists {len(table.outputs)} columns. Name one as `target`.")
    return table.outputs[0] if table.outputs else len(table.names) - 1


def doubts_about_last_column(table: RawTable, readings: Sequence[Reading]) -> list[str]:
    """State the guess wherever another column could be the class."""
    if table.format == "headerless":
        return ["There is no header, so the last column is taken as the class. `target` names another."]
    likely = [name for name in table.names if name.casefold() in CLASS_NAMES]
    if table.names[-1] in likely:
        return []
    guess = f"The class is the last column, {quoted(table.names[-1])}."
    if likely:
        return [f"{guess} If it is {quoted(likely[0])}, set `target`."]
    rivals = [name for name, each in zip(table.names, readings, strict=True) if _has_two_values(each.values)]
    if not rivals or table.format == "keel":
        return []
    return [f"{guess} That is a guess: `target` names another. Also of two values: {listed(rivals, 12)}."]


def _has_two_values(values: np.ndarray | None) -> bool:
    if values is None or len(np.unique(values[:100])) > 3:
        return False
    return len(np.unique(values[~np.isnan(values)])) == 2
