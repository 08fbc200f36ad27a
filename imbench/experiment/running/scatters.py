"""The points for a config's scatter figure. A run stores them, since a report resamples nothing."""

import os
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from imbench.data.dataset import Dataset
from imbench.experiment.building.methods import Method
from imbench.experiment.code.blame import one_line
from imbench.experiment.observations import Present
from imbench.experiment.running.process import ProcessDied
from imbench.experiment.running.worker import NotImported, Worker
from imbench.experiment.scatter import scatter_of
from imbench.experiment.study import Section, Study
from imbench.results.figures import Scatter
from imbench.results.manifest import Experiment, Manifest

_START_SECONDS = 10
"""Added to a timeout, for importing a user's code."""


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
                    made = kept or _made(data, problem.scheme.seed, method, section.timeout, worker)
                    if isinstance(made, Scatter):
                        section.record.scatters.append(made)
                    else:
                        problems.append(f"No scatter of {method.name} on {name}: {made}")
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
    identity = section.record.identities[dataset][method.name]
    if not earlier or earlier.identities.get(dataset, {}).get(method.name) != identity:
        return None
    before = next((old for old in earlier.methods if old.name == method.name), None)
    if before is None or before.fingerprint != method.record.fingerprint:
        return None
    if any(Present().state(phrase, method.code.workspace) != state for phrase, state in before.observed.items()):
        return None
    return next((old for old in earlier.scatters if (old.dataset, old.method) == (dataset, _label(method))), None)


def _made(data: Dataset, seed: int, method: Method, timeout: float | None, worker: Worker) -> Scatter | str:
    arguments = method.chain.sampler, _label(method), method.chain.scale, seed
    if not method.is_own and not timeout:
        return next(_scatter(data, arguments))
    try:
        return worker.first_item(_scatter, data, arguments, method.code.workspace, timeout and timeout + _START_SECONDS)
    except TimeoutError:
        return "timed out"
    except NotImported as problem:
        return str(problem)
    except ProcessDied as death:
        return f"the worker process died ({death})"


def _scatter(data: Dataset, arguments: tuple[Any, ...]) -> Iterator[Scatter | str]:
    try:
        made: Scatter | str = scatter_of(data, *arguments)
    except (Exception, SystemExit) as error:
        made = one_line(error)
    yield made
