"""An audit's figures/ folder. A figure is drawn again only when its numbers or its code change."""

import re
from pathlib import Path

import numpy as np

from imbench.auditing.comparison import Comparison
from imbench.auditing.protocols import SOUND
from imbench.experiment.code.outline import digest_of
from imbench.report.document import Picture
from imbench.report.folder import ReportFolder
from imbench.report.sources import drawing_code

_MOST_METHODS, _MOST_METRICS = 30, 4


def pictures(comparisons: list[Comparison], folder: ReportFolder) -> dict[str, Picture]:
    """By the experiment's name. Our figures of other results are removed."""
    found = {}
    for number, comparison in enumerate(comparisons, 1):
        name = comparison.sound.experiment.name
        stem = f"gaps-{number}-{re.sub(r'[^A-Za-z0-9]+', '-', name)[:60]}" if comparison.manifest.study else "gaps"
        if picture := _picture(comparison, folder, stem):
            found[name] = picture
    current = {picture.path.stem for picture in found.values()}
    for path in folder.folder.glob("figures/*"):
        if path.stem not in current and folder.source_of(path):
            path.unlink(missing_ok=True)
    return found


def _picture(comparison: Comparison, folder: ReportFolder, stem: str) -> Picture | None:
    sound = comparison.sound
    metrics = [metric for metric in sound.metrics if len(comparison.protocols(metric)) > 1][:_MOST_METRICS]
    if not metrics:
        return None
    caption = "Each method's sound score, and where each flawed protocol would move it."
    if len(sound.datasets) > 1:
        caption += " Means over the data sets."
    methods = list(range(len(sound.methods)))
    if len(methods) > _MOST_METHODS:
        values = np.array([comparison.overall(protocol, metrics[0]) for protocol in comparison.protocols(metrics[0])])
        widest = np.nan_to_num(np.abs(values - comparison.overall(SOUND, metrics[0]))).max(axis=0)
        methods = np.argsort(-widest, kind="stable")[:_MOST_METHODS].tolist()
        caption += f" The {_MOST_METHODS} of {len(sound.methods)} methods with the widest gaps in the first panel."
    png = folder.place(f"figures/{stem}.png", ".pdf")
    source = digest_of(list(comparison.rows()), drawing_code(), Path(__file__).with_name("gaps.py").read_bytes())
    if any(folder.source_of(path) != source for path in (png, png.with_suffix(".pdf"))):
        from imbench.auditing.gaps import draw
        from imbench.report.figures.canvas import rendered

        for suffix, content in rendered(lambda: draw(comparison, metrics, methods), ("png", "pdf")).items():
            folder.write(png.with_suffix(f".{suffix}"), content, source)
    return Picture(caption, png)
