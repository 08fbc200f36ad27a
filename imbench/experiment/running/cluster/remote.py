"""What runs on a cluster's workers.

Each of dask's threads hands its tasks to a `Worker` process, so seeding, timeouts and crashes are as on one machine.
"""

import pickle
import threading
from dataclasses import dataclass
from weakref import WeakValueDictionary

from imbench.data.dataset import Dataset
from imbench.experiment.code.fingerprint import Code, differences
from imbench.experiment.running.evaluate import FoldResult, Task
from imbench.experiment.running.processes.worker import Worker

_IDLE_SECONDS = 120
"""A worker process ends by itself after this, in case its client was killed."""

_workers: dict[tuple[str, int], Worker] = {}
"""The worker of each run and thread."""
_datasets: WeakValueDictionary[str, Dataset] = WeakValueDictionary()
"""Threads on the same data share one copy."""


class WrongVersion(Exception):
    """The message names what differs."""


@dataclass(frozen=True)
class Needs:
    """What must be installed on a worker as it is on the client."""

    code: Code
    versions: dict[str, str]

    def check(self) -> None:
        if changes := differences(self.versions, self.code.environment()):
            raise WrongVersion(f"from this machine to that one, {' and '.join(changes)}")


@dataclass(frozen=True)
class Order:
    """Dask is given the method, since it would search through and rebuild an argument."""

    run: str
    needs: Needs
    uses: list[str]
    data_key: str
    task: Task

    def fulfil(self, pickled_data: bytes) -> list[FoldResult]:
        key = self.run, threading.get_ident()
        if key not in _workers:
            self.needs.check()  # another worker may have taken the address of the one that was checked
            _workers[key] = Worker(self.uses, idle_seconds=_IDLE_SECONDS)
        if (data := _datasets.get(self.data_key)) is None:
            data = _datasets[self.data_key] = pickle.loads(pickled_data)
        return list(_workers[key].evaluate(data, self.task))


def close_workers(run: str) -> None:
    """They stay listed, closed, so that a task that was already on its way starts no new process."""
    for key, worker in list(_workers.items()):
        if key[0] == run:
            worker.close()
