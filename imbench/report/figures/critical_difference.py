"""Demšar's diagram of mean ranks. Its lines join the pairs that the report's own tests do not tell apart."""

import math

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from imbench.report.comparison import pairs_of
from imbench.report.document import text_width
from imbench.report.figures.canvas import COLOURS, GREY, wrap
from imbench.report.figures.sizes import PAGE
from imbench.report.scores import Scores, Standing
from imbench.report.stats.cliques import cliques
from imbench.report.tables.captions import short_labels

_LINE = 0.16  # inches, which is also the unit of y
_LETTER = 0.068
_FEW = 12


def draw(scores: Scores, standing: Standing) -> Figure:
    count = len(standing.order)
    mean_ranks = [standing.mean_ranks[method] for method in standing.order]
    pairs = pairs_of(scores, standing)
    joined = cliques(pairs.alike) if pairs else []
    names = short_labels(scores)
    labels = [wrap(f"{names[m]} ({standing.mean_ranks[m]:.2f})", 26) for m in standing.order]
    figure = Figure()
    axes = figure.add_axes((0, 0, 1, 1))
    # Many methods seldom reach the outer ranks, and need the room.
    low, high = (1, count) if count <= _FEW else (math.floor(mean_ranks[0]), math.ceil(mean_ranks[-1]))
    high = max(high, low + 1)
    margin, half = 0.04 * (high - low), math.ceil(count / 2)
    depth = 0.0
    # The better half is named on the left and the rest on the right, each from the outside in, so no lines cross.
    for positions, edge, side in ((range(half), low - margin, -1), (range(count - 1, half - 1, -1), high + margin, 1)):
        y = 0.18 + 0.08 * len(joined)
        for position in positions:
            height = _LINE * (labels[position].count("\n") + 1) + 0.04
            rank, middle = mean_ranks[position], y + height / 2
            axes.plot([rank, rank, edge], [0, middle, middle], color=GREY, linewidth=0.8, clip_on=False)
            align = "left" if side > 0 else "right"
            axes.text(edge + side * margin / 3, middle, labels[position], ha=align, va="center")
            y += height
        depth = max(depth, y)
    # A bar juts out past its methods, but never as far as the next one, which it does not join.
    jut = np.minimum(np.diff([-np.inf, *mean_ranks, np.inf]) / 3, margin / 5)
    for row, group in enumerate(joined):
        first, last, y = group[0], group[-1], 0.13 + 0.08 * row
        if len(group) > last - first:
            span = [mean_ranks[first] - jut[first], mean_ranks[last] + jut[last + 1]]
            axes.plot(span, [y, y], color=COLOURS[0], linewidth=3, solid_capstyle="butt", clip_on=False)
        else:  # it passes methods that it does not join
            dots = [mean_ranks[position] for position in group]
            axes.plot(dots, [y] * len(dots), "o:", color=COLOURS[0], linewidth=1, markersize=3, clip_on=False)
    named = sum(max(map(text_width, "\n".join(side).split("\n"))) for side in (labels[:half], labels[half:]))
    width = min(3.6, PAGE - 0.4 - _LETTER * named)
    ticks = MaxNLocator(int(width / 0.24), integer=True, steps=[1, 2, 5, 10]).tick_values(low, high)
    clear = low + (high - low) * 0.2 / width  # of the first tick's label
    axes.set(xticks=[low, *(tick for tick in ticks if clear < tick <= high)], yticks=[])
    axes.set(xlim=(low, high), ylim=(depth, 0))
    axes.xaxis.tick_top()
    axes.spines[["left", "bottom"]].set_visible(False)
    axes.spines["top"].set_visible(True)
    figure.set_size_inches(width, depth)
    return figure
