"""How a report's tables write their scores: to how many decimals, and whether with standard deviations."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace

from imbench.report.document import Block, Entry, Interval, Number, Paragraph, Table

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
        return list(map(self._block, blocks))

    def _block(self, block: Block) -> Block:
        if isinstance(block, Table):
            rows, footer = ([list(map(self._entry, row)) for row in part] for part in (block.rows, block.footer))
            return replace(block, rows=rows, footer=footer, notes=list(map(self._words, block.notes)))
        return Paragraph(self._words(block.text)) if isinstance(block, Paragraph) else block

    def _words(self, text: str) -> str:
        return text if self.std else text.replace(WITH_SPREAD, "Mean").replace(WITH_SPREAD.lower(), "means")

    def _entry(self, entry: Entry) -> Entry:
        if isinstance(entry, Interval):
            return Interval(entry.low, entry.high, self._style(entry.style))
        if isinstance(entry, Number):
            return replace(entry, style=self._style(entry.style), std=entry.std if self.std else math.nan)
        return entry

    def _style(self, style: str) -> str:
        return style if self.digits is None else style.replace(SCORE_STYLE, f".{self.digits}f")


USUAL = Notation()
