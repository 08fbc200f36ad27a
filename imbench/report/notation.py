"""How a report's tables write their scores: to how many decimals, and whether with standard deviations."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace

from imbench.report.document import Block, Entry, Interval, Number, Table

SCORE_STYLE = ".3f"
"""What `digits` replaces. Ranks, counts and times have styles of their own."""
WITH_SPREAD = "Mean ± sample standard deviation"


@dataclass(frozen=True)
class Notation:
    digits: int | None = None
    std: bool = True

    def applied(self, blocks: Iterable[Block]) -> list[Block]:
        if self == USUAL:
            return list(blocks)
        return [self._table(block) if isinstance(block, Table) else block for block in blocks]

    def _table(self, table: Table) -> Table:
        rows, footer = ([list(map(self._entry, row)) for row in part] for part in (table.rows, table.footer))
        notes = table.notes if self.std else [note.replace(WITH_SPREAD, "Mean") for note in table.notes]
        return replace(table, rows=rows, footer=footer, notes=notes)

    def _entry(self, entry: Entry) -> Entry:
        if isinstance(entry, Interval):
            return Interval(entry.low, entry.high, self._style(entry.style))
        if isinstance(entry, Number):
            return replace(entry, style=self._style(entry.style), std=entry.std if self.std else math.nan)
        return entry

    def _style(self, style: str) -> str:
        return style if self.digits is None else style.replace(SCORE_STYLE, f".{self.digits}f")


USUAL = Notation()
