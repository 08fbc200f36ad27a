"""What `vary` changed, across, with a line per method."""

from collections.abc import Mapping

from matplotlib.figure import Figure

from imbench.report.figures.axis import place_steps
from imbench.report.figures.canvas import legend_below, marked, titled_panels
from imbench.report.figures.sizes import COLUMN
from imbench.report.scores import Standing


def draw(
    standing: Standing, varied: str, sets_at: Mapping[float, list[int]], lines: Mapping[str, Mapping[str, int]]
) -> Figure:
    """`sets_at` has each level's data sets, and `lines` each panel's title, then each line's label and method."""
    figure, axes = titled_panels(list(lines), COLUMN, aspect=0.75 if len(lines) < 3 else 1.15)
    labels = list(dict.fromkeys(label for methods in lines.values() for label in methods))
    handles = {}
    for panel, methods in zip(axes, lines.values(), strict=True):
        x = place_steps(panel, list(sets_at), figure.get_figwidth() / min(len(axes), 3) - 0.6)
        for label, method in methods.items():
            means = [standing.means[sets, method].mean() for sets in sets_at.values()]
            (handles[label],) = panel.plot(x, means, linewidth=1, markersize=3.5, **marked(labels.index(label)))
        panel.set_xlabel(varied.replace("_", " ").capitalize())
    figure.supylabel(standing.metric.heading, fontsize="medium")
    legend_below(figure, list(handles.values()), list(handles))
    return figure
