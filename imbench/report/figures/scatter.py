"""What samplers do to a data set, in two dimensions."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from imbench.errors import InputError
from imbench.files import replacing
from imbench.report.figures.canvas import COLOURS, GREY, colour, legend_below, rendered, titled_panels, wrap
from imbench.results.figures import Scatter

_FORMATS = ("png", "pdf", "svg", "jpg", "jpeg")
_SOLID = "os^Dv<>"  # unlike the crosses of added and dropped rows
_LAYERS: dict[str, tuple[str, dict[str, Any]]] = {
    "negatives": ("Negative", {"marker": "o", "color": GREY, "markerfacecolor": "none"}),
    "added": ("Added", {"marker": "+", "color": COLOURS[1]}),
    "positives": ("Positive", {"marker": "^", "color": COLOURS[0], "markeredgewidth": 0}),
    "dropped": ("Dropped", {"marker": "x", "color": "black"}),
}


def draw(scatters: Sequence[Scatter]) -> Figure:
    figure, axes = titled_panels([scatter.method for scatter in scatters], 3.3 if len(scatters) > 1 else 4.5)
    handles = {}
    for panel, scatter in zip(axes, scatters, strict=True):
        if panel is not axes[0] and scatter.axes == scatters[0].axes:
            panel.sharex(axes[0])
            panel.sharey(axes[0])
        layers = _layers(scatter)
        crowded = sum(len(points) for _, points, _ in layers) > 700
        size: dict[str, Any] = {"markersize": 3.5 if crowded else 5.5, "markeredgewidth": 0.5 if crowded else 0.9}
        for label, points, look in layers:
            if points:
                size["zorder"] = 2 + 1 / len(points)  # the fewer points lie on top
                (handles[label],) = panel.plot(
                    *np.array(points).T, linestyle="", rasterized=len(points) > 5000, **size | look
                )
        panel.set(xlabel=wrap(scatter.axes[0], 32), ylabel=wrap(scatter.axes[1], 32))
    legend_below(figure, list(handles.values()), list(handles))
    return figure


def _layers(scatter: Scatter) -> list[tuple[str, list[tuple[float, float]], dict[str, Any]]]:
    """Of more than two classes, added rows have their class's colour."""
    layers = []
    for code, each in enumerate(scatter.classes):
        look = {"color": colour(code), "marker": _SOLID[code % len(_SOLID)], "markeredgewidth": 0}
        layers.append((f"Class {each.label}", each.kept, look))
    for code, each in enumerate(scatter.classes):
        layers.append(("Added", each.added, {"color": colour(code), "marker": "+", "alpha": 0.6}))
    return layers + [(label, getattr(scatter, layer), look) for layer, (label, look) in _LAYERS.items()]


def save_scatter(scatters: Sequence[Scatter], path: Path) -> None:
    """A panel per scatter, in the format of the path's extension."""
    kind = path.suffix.lower().removeprefix(".")
    if kind not in _FORMATS:
        raise InputError(f"{path}: cannot draw into this kind of file. End the name in .png, .pdf, .svg or .jpg.")
    content = rendered(lambda: draw(scatters), [kind])[kind]
    with replacing(path) as temporary:
        temporary.write_bytes(content)
