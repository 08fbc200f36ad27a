"""A sweep as lines: a panel per metric, and per count that the swept parameter changes."""

from collections import defaultdict

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from imbench.report.figures.axis import place_steps
from imbench.report.figures.canvas import GREY, legend_below, marked, panels, wrap
from imbench.report.figures.sizes import COLUMN
from imbench.report.scores import Scores
from imbench.report.tables.fits import count_heading, mean_counts

_MOST_LINES = 12


def draw(scores: Scores, methods: list[int]) -> Figure:
    swept = [scores.experiment.methods[method].swept for method in methods]
    across = max(swept[0], key=lambda parameter: len({str(values[parameter]) for values in swept}))
    steps = {str(values[across]): values[across] for values in swept}
    others = defaultdict(list)
    for method, values in zip(methods, swept, strict=True):
        others[", ".join(f"{name}={value}" for name, value in values.items() if name != across)].append(method)

    quantities = {standing.metric.heading: standing.means for standing in scores.standings}
    for name, means in mean_counts(scores).items():
        if (np.ptp(means[:, methods], axis=1) > 0).any():
            quantities[count_heading(name)] = means
    figure, axes = panels(len(quantities), COLUMN, 2.2, most_columns=2)
    for panel, (heading, means) in zip(axes, quantities.items(), strict=True):
        x = place_steps(panel, list(steps.values()), 2.2)
        order = np.argsort(x)
        if len(others) > 1:
            lines = {
                label: panel.plot(x[order], means[:, group].mean(axis=0)[order], **marked(series))[0]
                for series, (label, group) in enumerate(others.items())
            }
        else:
            lines = _by_dataset(panel, x[order], means[:, methods][:, order], scores.datasets)
        panel.set(xlabel=wrap(across, 32), ylabel=heading)
    legend_below(figure, list(lines.values()), list(lines))
    return figure


def _by_dataset(panel: Axes, x: np.ndarray, values: np.ndarray, names: list[str]) -> dict[str, Line2D]:
    if len(names) > _MOST_LINES:
        lines = {"Each data set": panel.plot(x, values.T, color=GREY, linewidth=0.5, alpha=0.6)[0]}
    else:
        lines = {name: panel.plot(x, values[i], linewidth=1, **marked(i))[0] for i, name in enumerate(names)}
    if len(names) > 1:
        lines["Mean"] = panel.plot(x, values.mean(axis=0), "k--", linewidth=2.2)[0]
    return lines
