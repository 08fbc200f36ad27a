"""Confusion matrices of one data set: a panel per method."""

import math

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from imbench.metrics.confusion import divide
from imbench.report.document import one_line, text_width
from imbench.report.figures.canvas import panels, wrap
from imbench.report.figures.sizes import PAGE, TALLEST
from imbench.report.tables.classes import commonest_first
from imbench.results.manifest import DatasetRecord

_SQUARE = 0.2
"""A square of so many inches holds its number."""
_TICK = 0.15
_LONGEST_LABEL = 24


def draw(dataset: DatasetRecord, matrices: dict[str, np.ndarray]) -> Figure:
    classes = commonest_first(dataset)
    order = list(classes)
    reach = 0.073 * max(text_width(_shortened(label)) for label in classes.values())
    columns = min(len(matrices), 2 if len(matrices) == 4 or len(classes) > 6 else 3)
    rows = math.ceil(len(matrices) / columns)
    widest = min((PAGE - reach - 0.5) / columns - 0.1, (TALLEST - reach - 0.5) / rows - 0.3)
    side = min(float(np.clip(0.29 * len(classes), 1.5, 3.6)), widest)
    written = side / len(classes) >= _SQUARE
    ticks = range(0, len(classes), math.ceil(len(classes) * _TICK / (side if written else side - 0.4)))
    labels = [_shortened(classes[order[tick]]) for tick in ticks]
    upright = reach + 0.04 < side / len(ticks)
    titles = [wrap(name, int(12 * side)) for name in matrices]
    height = side + 0.3 + 0.16 * max(title.count("\n") for title in titles) + (0.5 if upright else reach + 0.4) / rows
    width = side + 0.1 + (reach + (0.5 if written else 1.3)) / columns
    figure, axes = panels(len(matrices), width, height, columns)
    figure.set_layout_engine("compressed")
    for place, (panel, title, matrix) in enumerate(zip(axes, titles, matrices.values(), strict=True)):
        counts = matrix[np.ix_(order, order)]
        shares = 100 * divide(counts, counts.sum(axis=1, keepdims=True))
        image = panel.imshow(shares, cmap="Blues", vmin=0, vmax=100, interpolation="nearest")
        panel.set_title(title)
        panel.set_xticks(ticks, labels if place + columns >= len(axes) else [], rotation=0 if upright else 90)
        panel.set_yticks(ticks, [] if place % columns else labels)
        panel.spines[:].set_visible(True)
        if written:
            _write_shares(panel, shares)
    if not written:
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
