"""The decision boundaries of a config's methods, on its data sets of two numeric columns."""

import os
from contextlib import closing
from functools import partial
from pathlib import Path

import numpy as np

from imbench.data.dataset import Dataset
from imbench.experiment.pictures.common import Failed, is_unchanged, made
from imbench.experiment.pictures.scatter import MOST_POINTS, thinned
from imbench.experiment.problems import Problem
from imbench.experiment.running.evaluate import fitted_on_all
from imbench.experiment.running.processes.worker import Worker
from imbench.experiment.study import Study
from imbench.methods.classifier import Classifier
from imbench.results.figures import SIDE, Plane, as_runs
from imbench.results.manifest import Manifest

_MARGIN = 0.05


def add_boundaries(study: Study, previous: Manifest | None) -> list[str]:
    """Put them into the study's manifest. Return a sentence for each that could not be made."""
    problems: list[str] = []
    earlier = {experiment.name: experiment for experiment in previous.experiments} if previous else {}
    asking = (each for each in study.sections if any(figure.kind == "boundary" for figure in each.record.figures))
    with closing(Worker([], log=Path(os.devnull))) as worker:
        for section, problem in ((each, one) for each in asking for one in each.problems if one.record.is_planar):
            data, last = problem.variation.of_whole(problem.data, problem.scheme.seed), earlier.get(section.record.name)
            kept = next((old.regions for old in last.planes if old.dataset == data.name), {}) if last else {}
            section.record.planes.append(plane := _plane(problem, data))
            for method in section.methods:
                if last and method.name in kept and is_unchanged(section, data.name, method, last):
                    regions = kept[method.name]
                else:
                    call = partial(_regions, estimator=method.estimator, seed=problem.scheme.seed, extent=plane.extent)
                    regions = made(call, data, method, section.timeout, worker)
                if isinstance(regions, Failed):
                    problems.append(f"No boundary of {method.name} on {data.name}: {regions.reason}")
                else:
                    plane.regions[method.name] = regions
    return problems


def _plane(problem: Problem, data: Dataset) -> Plane:
    """Every level of `vary` has the plain data set's extent."""
    low, high = (np.nan_to_num(end.reduce(problem.data.X)) for end in (np.fmin, np.fmax))
    margin = np.where(high > low, _MARGIN * high - _MARGIN * low, np.maximum(np.abs(high), 1) * _MARGIN)
    (left, bottom), (right, top) = (low - margin).tolist(), (high + margin).tolist()
    complete = ~np.isnan(data.X).any(axis=1)
    return Plane(
        dataset=data.name,
        axes=(data.features[0].name, data.features[1].name),
        extent=(left, right, bottom, top),
        labels=list(data.labels),
        points=[thinned(data.X[complete & (data.y == code)], MOST_POINTS).tolist() for code in range(data.n_classes)],
    )


def _regions(data: Dataset, estimator: Classifier, seed: int, extent: tuple[float, float, float, float]) -> str:
    across, up = np.meshgrid(np.linspace(*extent[:2], SIDE), np.linspace(*extent[2:], SIDE))
    fitted = fitted_on_all(data, estimator, seed)
    return as_runs(fitted.predict_rows(np.column_stack([across.ravel(), up.ravel()])).labels.tolist())
