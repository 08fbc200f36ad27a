"""Draws each paper's method on made-up data of two dimensions: `python docs/papers/pictures/draw.py`."""

from pathlib import Path

import numpy as np
from matplotlib.colors import ListedColormap
from matplotlib.patches import Patch

from imbench.methods import CCRD, DBSRF, DECIFSVM, KSMOTE, LBMSD, PSODECIFSVM, SVMClassifier
from imbench.methods.context import Context
from imbench.methods.fold import Fold
from imbench.methods.geometry.clustering import dbscan
from imbench.methods.papers.ccrd import DOMAINS
from imbench.methods.papers.ksmote import noisy_positives
from imbench.report.figures.canvas import COLOURS, GREY, legend_below, panels, rendered

BLUE, RED, GREEN, PINK = COLOURS[:4]
NEGATIVE = {"c": GREY, "s": 9, "linewidths": 0, "label": "negative"}
POSITIVE = {"c": RED, "s": 18, "marker": "^", "linewidths": 0, "label": "positive"}
MADE = {"c": BLUE, "s": 12, "marker": "+", "linewidths": 0.7, "label": "made"}
RINGED = {"facecolors": "none", "edgecolors": "black", "s": 70, "linewidths": 0.7}
PEACH = "#FBE3D2"
CALLED_POSITIVE = Patch(color=PEACH, label="called positive")


def made_up():
    """Three clumps of negatives, two of positives beside them, and a few positives astray among the negatives."""
    rng = np.random.default_rng(0)
    negatives = [((-2, -1.2), 0.6, 90), ((1.2, -1.4), 0.5, 70), ((-1.8, 1.9), 0.35, 50)]
    positives = [((0.4, 0.2), 0.55, 26), ((2.6, 2.2), 0.3, 12), ((-2, -1.2), 0.4, 4)]
    X = np.vstack([rng.normal(centre, spread, (rows, 2)) for centre, spread, rows in negatives + positives])
    return Fold(X, (np.arange(len(X)) >= 210).astype(np.int64), np.zeros(2, np.int64))


DATA = made_up()
GRID = np.meshgrid(np.linspace(-4, 3.8, 400), np.linspace(-3.2, 3.3, 330))
PLANE = np.column_stack([axis.ravel() for axis in GRID])


def frames(*titles):
    figure, axes = panels(len(titles), 3.0, 2.75)
    for panel, title in zip(axes, titles, strict=True):
        panel.set(title=title, xticks=[], yticks=[], xlim=(-4, 3.8), ylim=(-3.2, 3.3), aspect="equal")
        panel.spines[:].set(visible=True, color="#CCCCCC")
    return figure, axes


def rows(panel, fold=DATA):
    panel.scatter(*fold.negatives.T, **NEGATIVE)
    panel.scatter(*fold.positives.T, **POSITIVE)


def shade(panel, codes, colours=("white", PEACH)):
    shades = {"cmap": ListedColormap(colours), "vmin": 0, "vmax": len(colours) - 1}
    panel.pcolormesh(*GRID, codes.reshape(GRID[0].shape), zorder=0, **shades)


def with_legend(figure, *patches):
    handles = [*(each for panel in figure.axes for each in panel.get_legend_handles_labels()[0]), *patches]
    by_label = {handle.get_label(): handle for handle in handles}
    legend_below(figure, list(by_label.values()), list(by_label))
    return figure


def resampled(panel, sampler):
    done = sampler.resample_fold(DATA, Context(0))
    panel.scatter(*done.added.T, **MADE)
    rows(panel, DATA.take(done.kept))


def ksmote_adaboost():
    figure, axes = frames("Noise by Algorithm 1", "Noise by the prose", "New rows lead to their cluster's centre")
    for panel, rule in zip(axes, ("algorithm", "prose"), strict=False):
        rows(panel)
        panel.scatter(*DATA.positives[noisy_positives(DATA, 4, rule, Context(0))].T, label="noise", **RINGED)
    resampled(axes[2], KSMOTE())
    return with_legend(figure)


def lbmsd():
    figure, axes = frames("The cleaning", "New rows, shared out by cluster")
    rows(axes[0])
    dropped = np.delete(DATA.X, LBMSD().resample_fold(DATA, Context(0)).kept, axis=0)
    axes[0].scatter(*dropped.T, label="dropped", **RINGED)
    resampled(axes[1], LBMSD())
    return with_legend(figure)


def dbsrf():
    figure, axes = frames("DBSCAN splits the negatives", "A forest learns all classes")
    method = DBSRF(random_state=0).fit(DATA.X, DATA.y)
    clusters = dbscan(DATA.negatives, DATA.levels, method.eps, method.min_samples)
    for cluster in np.unique(clusters):
        colour, label = ((BLUE, GREEN, PINK)[cluster], f"subclass {cluster + 1}") if cluster >= 0 else ("k", "noise")
        axes[0].scatter(*DATA.negatives[clusters == cluster].T, **NEGATIVE | {"c": colour, "label": label})
    axes[0].scatter(*DATA.positives.T, **POSITIVE)
    shade(axes[1], method.predict(PLANE))
    rows(axes[1])
    return with_legend(figure, CALLED_POSITIVE)


def pso_dec_ifsvm():
    figure, axes = frames("SVM, C = 2 and γ = 0.01", "DEC-IFSVM, the same C and γ", "PSO-DEC-IFSVM")
    methods = SVMClassifier(C=2, gamma=0.01), DECIFSVM(), PSODECIFSVM(random_state=0)
    for panel, method in zip(axes, methods, strict=True):
        shade(panel, method.fit(DATA.X, DATA.y).predict(PLANE))
        rows(panel)
    return with_legend(figure, CALLED_POSITIVE)


def ccrd():
    figure, axes = frames("The domains", "With overlap: spheres", "The three classifiers together")
    colours = ("white", "#D5EBF9", "#F7DC94")
    for panel, overlap in zip(axes, ("boundary", "spheres"), strict=False):
        domains = CCRD(overlap=overlap).fit(DATA.X, DATA.y).domain_of(PLANE)
        shade(panel, (domains[:, None] == DOMAINS).argmax(axis=1), colours)
    shade(axes[2], CCRD().fit(DATA.X, DATA.y).predict(PLANE))
    for panel in axes:
        rows(panel)
    domains = (Patch(fc=colour, ec="#CCCCCC", label=name) for name, colour in zip(DOMAINS, colours, strict=True))
    return with_legend(figure, *domains, CALLED_POSITIVE)


if __name__ == "__main__":
    for draw in (ksmote_adaboost, dbsrf, lbmsd, pso_dec_ifsvm, ccrd):
        path = Path(__file__).with_name(f"{draw.__name__.replace('_', '-')}.png")
        path.write_bytes(rendered(draw, ["png"])["png"])
