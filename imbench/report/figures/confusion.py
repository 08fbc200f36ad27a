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

_MOST_WRITTEN = 12
"""Up to so many classes, each square holds its number."""
_SMALLEST_POINTS = 5
_MOST_TICKS = 25
_LONGEST_LABEL = 24


def draw(dataset: DatasetRecord, matrices: dict[str, np.ndarray]) -> Figure:
    classes = commonest_first(dataset)
    order, ticks = list(classes), range(0, len(classes), math.ceil(len(classes) / _MOST_TICKS))
    labels = [_shortened(classes[order[tick]]) for tick in ticks]
    reach = 0.073 * max(map(text_width, labels))
    side, columns = _layout(len(matrices), len(classes), reach)
    points = min(9.0, 38 * side / len(classes))  # at which "100" fills a square
    upright = reach < side / len(ticks)
    titles = [wrap(name, int(12 * side)) for name in matrices]
    below = (0.4 + (0 if upright else reach)) / math.ceil(len(matrices) / columns)
    height = side + 0.35 + 0.16 * max(title.count("\n") for title in titles) + below
    figure, axes = panels(len(matrices), side + 0.2 + (reach + 1.1) / columns, height, columns)
    figure.set_layout_engine("compressed")
    for place, (panel, title, matrix) in enumerate(zip(axes, titles, matrices.values(), strict=True)):
        counts = matrix[np.ix_(order, order)]
        shares = 100 * divide(counts, counts.sum(axis=1, keepdims=True))
        image = panel.imshow(shares, cmap="Blues", vmin=0, vmax=100, interpolation="nearest")
        panel.set_title(title)
        panel.set_xticks(ticks, labels if place + columns >= len(axes) else [], rotation=0 if upright else 90)
        panel.set_yticks(ticks, [] if place % columns else labels)
        panel.spines[:].set_visible(True)
        if len(classes) <= _MOST_WRITTEN and points >= _SMALLEST_POINTS:
            _write_shares(panel, shares, points)
    figure.colorbar(image, ax=axes, label="% of the true class", shrink=0.8, aspect=30)
    figure.supxlabel("Predicted class", fontsize="medium")
    figure.supylabel("True class", fontsize="medium")
    return figure


def _layout(count: int, n_classes: int, reach: float) -> tuple[float, int]:
    """The side of a panel in inches, and the number of columns that leaves the panels largest on a page."""

    def side(columns: int) -> float:
        across, down = (PAGE - reach - 1.1) / columns - 0.1, (TALLEST - 1.4 - reach) / math.ceil(count / columns) - 0.35
        return min(float(np.clip(0.29 * n_classes, 1.5, 3.6)), across, down)

    columns = max(range(2 if count == 4 else min(count, 3), 0, -1), key=side)
    return side(columns), columns


def _shortened(label: str) -> str:
    """The middle goes, since long labels often differ only at one end."""
    label, half = one_line(label), _LONGEST_LABEL // 2
    return label if len(label) <= _LONGEST_LABEL else f"{label[:half]}…{label[1 - half :]}"


def _write_shares(panel: Axes, shares: np.ndarray, points: float) -> None:
    for down, across in np.argwhere(shares > 0):
        share = shares[down, across]
        text = "<1" if share < 1 else ">99" if 99 < share < 100 else f"{share:.0f}"
        colour = "white" if share > 55 else "black"
        panel.text(across, down, text, color=colour, size=points, ha="center", va="center", in_layout=False)
