"""The points for a config's scatter figure. A run stores them, since a report resamples nothing."""

import os
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path

from imbench.data.dataset import Dataset
from imbench.experiment.building.methods import Method
from imbench.experiment.pictures.common import is_unchanged, made
from imbench.experiment.pictures.scatter import scatter_of
from imbench.experiment.running.processes.worker import Worker
from imbench.experiment.study import Section, Study
from imbench.results.figures import Scatter
from imbench.results.manifest import Experiment, Manifest


def add_scatters(study: Study, previous: Manifest | None) -> list[str]:
    """Put them into the study's manifest. Return a sentence for each that could not be made."""
    problems = []
    earlier = {experiment.name: experiment for experiment in previous.experiments} if previous else {}
    with closing(Worker([], log=Path(os.devnull))) as worker:
        for section in study.sections:
            if not any(figure.kind == "scatter" for figure in section.record.figures):
                continue
            for problem in section.problems:
                data = problem.variation.of_whole(problem.data, problem.scheme.seed)
                for method in _one_per_sampler(section.methods):
                    name = problem.data.name
                    kept = _kept(section, name, method, earlier.get(section.record.name))
                    scatter = kept or made(_call(method, problem.scheme.seed), data, method, section.timeout, worker)
                    if isinstance(scatter, Scatter):
                        section.record.scatters.append(scatter)
                    else:
                        problems.append(f"No scatter of {method.name} on {name}: {scatter.reason}")
    return problems


def _one_per_sampler(methods: list[Method]) -> list[Method]:
    first: dict[str, Method] = {}
    for method in methods:
        if method.chain.sampler is not None:
            first.setdefault(repr((method.record.definition["sampler"], method.chain.scale)), method)
    return list(first.values())


def _label(method: Method) -> str:
    return method.record.grid[0] if method.record.grid else method.name


def _kept(section: Section, dataset: str, method: Method, earlier: Experiment | None) -> Scatter | None:
    if not earlier or not is_unchanged(section, dataset, method, earlier):
        return None
    return next((old for old in earlier.scatters if (old.dataset, old.method) == (dataset, _label(method))), None)


def _call(method: Method, seed: int) -> Callable[[Dataset], Scatter]:
    chain = method.chain
    return partial(scatter_of, sampler=chain.sampler, method_name=_label(method), scale=chain.scale, seed=seed)
