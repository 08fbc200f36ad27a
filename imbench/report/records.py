"""The three levels of plain rows behind the CSV files and the DataFrames."""

from collections.abc import Callable, Iterator
from typing import Any, Literal

import numpy as np

from imbench.report.outcome import Gap, each_result, score_cells
from imbench.report.scores import Scores, StoredRun, metrics_shown
from imbench.results.cell import Cell

Level = Literal["summary", "folds", "predictions"]
Batch = dict[str, Any]
"""Rows by column: an array or a list, or one value for all the rows."""


def columns(run: StoredRun, level: Level) -> list[str]:
    own = {
        "summary": ["metric", "mean", "std", "n"],
        "folds": ["repeat", "fold", *_all_metrics(run)],
        "predictions": ["repeat", "fold", "row", "y_true", "y_pred", "score"],
    }
    names = ["dataset", "method", *own[level]]
    return ["experiment", *names] if run.manifest.study else names


def batches(run: StoredRun, level: Level) -> Iterator[Batch]:
    """A batch per data set and method. Where they lack a result, the summary has n = 0 and the others no rows."""
    if level == "summary":
        for scores in run.experiments:
            yield from _summaries(scores)
        return
    metrics = _all_metrics(run)
    for experiment in run.manifest.experiments:
        for dataset, method, cells in each_result(run.store, experiment):
            if not isinstance(cells, Gap):
                batch = _folds(cells, metrics) if level == "folds" else _predictions(cells)
                yield {"experiment": experiment.name, "dataset": dataset, "method": method, **batch}


def rows(run: StoredRun, level: Level, spell: Callable[[str], str] = str) -> Iterator[tuple[Any, ...]]:
    """Python values in the order of `columns`, with None for NaN, and names as `spell` gives them."""
    names = columns(run, level)
    for batch in batches(run, level):
        size = len(batch[names[-1]])
        batch |= {name: spell(batch[name]) for name in ("experiment", "dataset", "method")}
        yield from zip(*(_as_list(batch[name], size) for name in names), strict=True)


def _as_list(values: Any, size: int) -> list[Any]:
    if not isinstance(values, np.ndarray):
        return values if isinstance(values, list) else [values] * size
    return (np.where(np.isnan(values), None, values) if np.isnan(values).any() else values).tolist()  # type: ignore[call-overload]


def _all_metrics(run: StoredRun) -> list[str]:
    return list(dict.fromkeys(name for each in run.manifest.experiments for name in metrics_shown(each, run.metrics)))


def _summaries(scores: Scores) -> Iterator[Batch]:
    for dataset, method, outcome in scores.each_outcome():
        mean, std, n = map(np.array, zip(*map(outcome.summary, scores.metrics), strict=True))
        place = {"experiment": scores.experiment.name, "dataset": dataset, "method": method}
        yield {**place, "metric": scores.metrics, "mean": mean, "std": std, "n": n}


def _folds(cells: list[Cell], metrics: list[str]) -> Batch:
    outcome = score_cells(cells, metrics, "folds")
    repeat, fold = np.indices(outcome.fold_sizes.shape).reshape(2, -1)
    return {"repeat": repeat, "fold": fold} | {name: outcome.per_fold[name].ravel() for name in metrics}


def _predictions(cells: list[Cell]) -> Batch:
    repeat = np.repeat(np.arange(len(cells)), [len(cell.row) for cell in cells])
    stored = ("fold", "row", "y_true", "y_pred", "score")
    return {"repeat": repeat} | {name: np.concatenate([getattr(cell, name) for cell in cells]) for name in stored}
