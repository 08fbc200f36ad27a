"""Decision boundaries: where in the plane each method predicts each class."""

from collections.abc import Mapping

import numpy as np
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure

from imbench.report.figures.canvas import GREY, legend_below, marked, titled_panels, wrap
from imbench.results.figures import SIDE, Plane, from_runs

_TINT = 0.22


def draw(plane: Plane, titles: Mapping[str, str]) -> Figure:
    """A panel for each method in `titles`. A region has a tint of its class's colour."""
    figure, axes = titled_panels(list(titles.values()), 3.3)
    looks = [{"color": GREY, "marker": "."}, *(marked(code) for code in range(len(plane.labels) - 1))]
    tints = 1 - _TINT * (1 - np.array([to_rgb(look["color"]) for look in looks]))
    across, up = np.linspace(*plane.extent[:2], SIDE), np.linspace(*plane.extent[2:], SIDE)
    size = 2.2 if sum(map(len, plane.points)) > 600 or len(titles) > 4 else 3.2
    for panel, method in zip(axes, titles, strict=True):
        codes = np.reshape(from_runs(plane.regions[method]), (SIDE, SIDE))
        panel.imshow(tints[codes], origin="lower", extent=plane.extent, aspect="auto", interpolation="nearest")
        for code in np.unique(codes)[1:]:
            panel.contour(across, up, codes == code, [0.5], colors="black", linewidths=0.7)
        handles = [
            panel.plot(*np.reshape(points, (-1, 2)).T, linestyle="", markersize=size, markeredgewidth=0.4, **look)[0]
            for points, look in zip(plane.points, looks, strict=True)
        ]
        panel.set(xlabel=wrap(plane.axes[0], 24), ylabel=wrap(plane.axes[1], 24))
    legend_below(figure, handles, plane.labels)
    return figure
