"""A run's figures/ folder: each figure is drawn once, and again only when its results or the drawing code change."""

from pathlib import Path
from typing import Literal

from imbench.report.document import Block, Paragraph, Picture
from imbench.report.figures.plan import Drawing, plans
from imbench.report.folder import ReportFolder
from imbench.report.prose.words import plural
from imbench.report.scores import Scores
from imbench.report.sources import source_of


class Gallery:
    """`draws` says which of the figures that are not there yet get drawn."""

    def __init__(self, folder: ReportFolder, draws: Literal["none", "asked", "all"]) -> None:
        self.folder, self.draws = folder, draws

    def blocks(self, scores: Scores) -> list[Block]:
        """The figures that exist afterwards, and how to get the others."""
        source, planned = source_of(scores), plans(scores)
        blocks: list[Block] = []
        for plan in planned:
            png = self.folder.place(f"figures/{plan.name}.png", ".pdf")
            if any(self.folder.source_of(path) != source for path in (png, png.with_suffix(".pdf"))):
                if not (self.draws == "all" or (self.draws == "asked" and plan.asked)):
                    continue
                self._draw(plan, png, source)
            blocks.append(Picture(plan.caption, png))
        if absent := len(planned) - len(blocks):
            which = plural(absent, "more figure" if blocks else "figure")
            blocks.append(Paragraph(f"Run imbench report with --figures to draw {which}."))
        return blocks

    def _draw(self, plan: Drawing, png: Path, source: str) -> None:
        for suffix, content in plan.rendered(("png", "pdf")).items():
            self.folder.write(png.with_suffix(f".{suffix}"), content, source)
