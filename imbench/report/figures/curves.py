"""ROC, precision-recall and calibration curves: a panel per data set, a line per method."""

from collections.abc import Callable
from typing import Any, cast

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from imbench.metrics.predictions import Predictions
from imbench.report.figures.canvas import GREY, dashed, legend_below, marked, titled_panels
from imbench.report.outcome import Gap, join, read_cells
from imbench.report.scores import Scores

Curve = tuple[np.ndarray, np.ndarray]

_GRID = np.linspace(0, 1, 201)
_BINS = 10
_FEWEST_IN_BIN = 5


def _counts_by_fold(predictions: Predictions) -> list[Curve]:
    """The true and false positives at each threshold, of every fold that holds both classes."""
    cuts = predictions.cuts
    edges = np.flatnonzero(np.diff(cuts.fold)) + 1
    folds = zip(np.split(cuts.tp, edges), np.split(cuts.fp, edges), strict=True)
    return [(tp, fp) for tp, fp in folds if tp[-1] and fp[-1]]


def _mean(heights: list[np.ndarray]) -> np.ndarray:
    return np.mean(heights, axis=0) if heights else np.full(len(_GRID), np.nan)


def mean_roc(predictions: Predictions) -> Curve:
    """Averaged over the folds at each false positive rate, since different fits do not score on one scale."""
    heights = [
        np.interp(_GRID, np.r_[0, fp / fp[-1]], np.r_[0, tp / tp[-1]]) for tp, fp in _counts_by_fold(predictions)
    ]
    return np.r_[0, _GRID], np.r_[0, _mean(heights)]


def mean_precision_recall(predictions: Predictions) -> Curve:
    """The precision at the first threshold that reaches each recall: the steps under average precision."""
    recalls = np.maximum(_GRID - 1e-12, 1e-12)
    return _GRID, _mean(
        [(tp / (tp + fp))[np.searchsorted(tp / tp[-1], recalls)] for tp, fp in _counts_by_fold(predictions)]
    )


def reliability(predictions: Predictions, fewest: int) -> Curve:
    """The mean probability and the share of positives in each bin of at least `fewest` predictions."""
    bins = np.searchsorted(np.linspace(0, 1, _BINS + 1)[1:-1], predictions.score)
    sizes = np.bincount(bins)
    kept = sizes >= fewest
    return np.bincount(bins, predictions.score)[kept] / sizes[kept], np.bincount(bins, predictions.y_true)[
        kept
    ] / sizes[kept]


def roc(scores: Scores, sets: list[int], methods: list[int]) -> Figure:
    figure, axes = _draw(scores, sets, methods, lambda predictions, repeats: mean_roc(predictions), dashed)
    return _finish(figure, axes, "False positive rate", "True positive rate", [(0, 1)] * len(sets))


def precision_recall(scores: Scores, sets: list[int], methods: list[int]) -> Figure:
    figure, axes = _draw(scores, sets, methods, lambda predictions, repeats: mean_precision_recall(predictions), dashed)
    facts = (scores.experiment.datasets[dataset].characteristics for dataset in sets)
    shares = (int(each["positives"]) / int(each["rows"]) for each in facts)
    return _finish(figure, axes, "Recall", "Precision", [(share, share) for share in shares])


def calibration(scores: Scores, sets: list[int], methods: list[int]) -> Figure:
    figure, axes = _draw(scores, sets, methods, lambda p, repeats: reliability(p, _FEWEST_IN_BIN * repeats), marked)
    return _finish(figure, axes, "Predicted probability", "Share of positives", [(0, 1)] * len(sets))


def _draw(
    scores: Scores,
    sets: list[int],
    methods: list[int],
    curve: Callable[[Predictions, int], Curve],
    look: Callable[[int], dict[str, Any]],
) -> tuple[Figure, list[Axes]]:
    experiment = scores.experiment
    figure, axes = titled_panels([scores.datasets[dataset] for dataset in sets], 2.5 if len(sets) > 2 else 3.4)
    for panel, dataset in zip(axes, sets, strict=True):
        for series, method in enumerate(methods):
            cells = read_cells(scores.store, experiment, experiment.datasets[dataset], experiment.methods[method])
            x, y = np.empty((2, 0)) if isinstance(cells, Gap) else curve(cast(Predictions, join(cells)), len(cells))
            panel.plot(x, y, **look(series))
    legend_below(figure, list(axes[0].lines), [scores.labels[method] for method in methods])
    return figure, axes


def _finish(figure: Figure, axes: list[Axes], across: str, up: str, baselines: list[tuple[float, float]]) -> Figure:
    for panel, baseline in zip(axes, baselines, strict=True):
        panel.plot((0, 1), baseline, color=GREY, linestyle=":", linewidth=1, zorder=0)
        panel.set(xlim=(-0.03, 1.03), ylim=(-0.03, 1.03), xticks=(0, 0.5, 1), yticks=(0, 0.5, 1))
    figure.supxlabel(across, fontsize="medium")
    figure.supylabel(up, fontsize="medium")
    return figure
