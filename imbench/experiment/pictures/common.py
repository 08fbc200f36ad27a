"""What the figures share that a run computes and stores, since a report fits nothing."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from imbench.data.dataset import Dataset
from imbench.experiment.building.methods import Method
from imbench.experiment.code.blame import one_line
from imbench.experiment.observing.observations import Present
from imbench.experiment.running.processes.process import ProcessDied
from imbench.experiment.running.processes.worker import NotImported, Worker
from imbench.experiment.study import Section
from imbench.results.manifest import Experiment

_START_SECONDS = 10
"""Added to a timeout, for importing a user's code."""


class Failed(NamedTuple):
    reason: str


def is_unchanged(section: Section, dataset: str, method: Method, earlier: Experiment) -> bool:
    """Whether what the last run made of this method and data set still holds."""
    if earlier.identities.get(dataset, {}).get(method.name) != section.record.identities[dataset][method.name]:
        return False
    before = next((old for old in earlier.methods if old.name == method.name), None)
    if before is None or before.fingerprint != method.record.fingerprint:
        return False
    return all(Present().state(phrase, method.code.workspace) == state for phrase, state in before.observed.items())


def made(call: Callable[[Dataset], Any], data: Dataset, method: Method, timeout: float | None, worker: Worker) -> Any:
    """What `call(data)` returns, or `Failed`. A user's code, and any under a timeout, runs in the worker."""
    if not method.is_own and not timeout:
        return next(_attempt(data, call))
    try:
        return worker.first_item(_attempt, data, call, method.code.workspace, timeout and timeout + _START_SECONDS)
    except TimeoutError:
        return Failed("timed out")
    except NotImported as problem:
        return Failed(str(problem))
    except ProcessDied as death:
        return Failed(f"the worker process died ({death})")


def _attempt(data: Dataset, call: Callable[[Dataset], Any]) -> Iterator[Any]:
    try:
        result = call(data)
    except (Exception, SystemExit) as error:
        result = Failed(one_line(error))
    yield result
