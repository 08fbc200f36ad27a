"""Confusion matrices of one data set: a panel per method."""

import math

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from imbench.metrics.confusion import divide
from imbench.report.document import one_line, text_width
from imbench.report.figures.canvas import panels, wrap
from imbench.report.figures.sizes import PAGE
from imbench.report.tables.classes import commonest_first
from imbench.results.manifest import DatasetRecord

_MOST_WRITTEN = 12
"""Up to so many classes, each square holds its number."""
_MOST_TICKS = 25
_LONGEST_LABEL = 24


def draw(dataset: DatasetRecord, matrices: dict[str, np.ndarray]) -> Figure:
    classes = commonest_first(dataset)
    order, ticks = list(classes), range(0, len(classes), math.ceil(len(classes) / _MOST_TICKS))
    labels = [_shortened(classes[order[tick]]) for tick in ticks]
    side = float(np.clip(0.29 * len(classes), 1.5, 3.6))
    reach = 0.073 * max(map(text_width, labels))
    upright = reach < side / len(ticks)
    titles = [wrap(name, int(12 * side)) for name in matrices]
    height = side + 0.7 + 0.16 * max(title.count("\n") for title in titles) + (0 if upright else reach)
    columns = 2 if len(matrices) == 4 else min(len(matrices), 3)
    columns = max(1, min(columns, int((PAGE - reach - 1.1) / (side + 0.1))))
    figure, axes = panels(len(matrices), side + 0.2 + (reach + 1.1) / columns, height, columns)
    figure.set_layout_engine("compressed")
    for place, (panel, title, matrix) in enumerate(zip(axes, titles, matrices.values(), strict=True)):
        counts = matrix[np.ix_(order, order)]
        shares = 100 * divide(counts, counts.sum(axis=1, keepdims=True))
        image = panel.imshow(shares, cmap="Blues", vmin=0, vmax=100, interpolation="nearest")
        panel.set_title(title)
        panel.set_xticks(ticks, labels, rotation=0 if upright else 90)
        panel.set_yticks(ticks, [] if place % columns else labels)
        panel.spines[:].set_visible(True)
        if len(classes) <= _MOST_WRITTEN:
            _write_shares(panel, shares)
    figure.colorbar(image, ax=axes, label="% of the true class", shrink=0.8, aspect=30)
    figure.supxlabel("Predicted class", fontsize="medium")
    figure.supylabel("True class", fontsize="medium")
    return figure


def _shortened(label: str) -> str:
    """The middle goes, since long labels often differ only at one end."""
    label, half = one_line(label), _LONGEST_LABEL // 2
    return label if len(label) <= _LONGEST_LABEL else f"{label[:half]}…{label[1 - half :]}"


def _write_shares(panel: Axes, shares: np.ndarray) -> None:
    for down, across in np.argwhere(shares > 0):
        share = shares[down, across]
        text = "<1" if share < 1 else ">99" if 99 < share < 100 else f"{share:.0f}"
        colour = "white" if share > 55 else "black"
        panel.text(across, down, text, color=colour, ha="center", va="center", in_layout=False)
