"""The figure of the gaps: a row per method, with a line from its sound score to each flawed one."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from imbench.auditing.comparison import Comparison
from imbench.auditing.protocols import PROTOCOLS, SOUND
from imbench.report.figures.canvas import COLOURS, legend_below, panels, wrap

_MARKS: dict[str, dict[str, Any]] = {
    protocol: {"color": colour, "marker": marker, "linestyle": ""}
    for protocol, colour, marker in zip(PROTOCOLS, ("black", COLOURS[1], COLOURS[0], COLOURS[2]), "oDs^", strict=True)
}
_LANE = 0.3  # of a row


def draw(comparison: Comparison, metrics: list[str], methods: list[int]) -> Figure:
    labels = [wrap(comparison.sound.labels[method], 32) for method in methods]
    row = 0.2 + 0.13 * max(1, *(label.count("\n") for label in labels))
    longest = max(len(line) for label in labels for line in label.split("\n"))
    width = (2.3 if len(metrics) > 1 else 4.0) + 0.07 * longest / len(metrics)
    figure, axes = panels(len(metrics), width, 0.7 + row * len(methods), most_columns=len(metrics))
    places = np.arange(len(methods))
    for panel, metric in zip(axes, metrics, strict=True):
        flawed = comparison.protocols(metric)[1:]
        sound = comparison.overall(SOUND, metric)[methods]
        values = np.array([comparison.overall(protocol, metric)[methods] for protocol in flawed])
        lanes = places + _lanes(values > sound) + _lanes(values < sound)
        for protocol, own, lane in zip(flawed, values, lanes, strict=True):
            for start, end, middle, height in zip(sound, own, places, lane, strict=True):
                panel.plot([start, end], [middle, height], color=_MARKS[protocol]["color"], linewidth=1.1)
            panel.plot(own, lane, **_MARKS[protocol])
        panel.plot(sound, places, **_MARKS[SOUND])
        panel.set_yticks(places, labels if panel is axes[0] else [])
        panel.set(ylim=(len(methods) - 0.4, -0.6), xlabel=comparison.sound.standing(metric).metric.heading)
        panel.locator_params(axis="x", nbins=5)
        panel.grid(axis="y", color="#E8E8E8")
        panel.set_axisbelow(True)
    shown = [name for name in PROTOCOLS if any(name in comparison.protocols(metric) for metric in metrics)]
    legend_below(figure, [Line2D([], [], **_MARKS[name]) for name in shown], shown)
    return figure


def _lanes(on_side: np.ndarray) -> np.ndarray:
    """Protocols by methods: lines that leave a dot to the same side fan out, and a lone one stays level."""
    return np.where(on_side, _LANE * (on_side.cumsum(axis=0) - (on_side.sum(axis=0) + 1) / 2), 0)
