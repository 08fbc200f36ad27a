"""Working through a ledger on dask.distributed.

Each of dask's threads hands its tasks to a `Worker` process, so seeding, timeouts and crashes are as on one machine.
Data and a user's sources travel with the tasks.
"""

import threading
import uuid
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from queue import Empty, SimpleQueue
from typing import Any

from imbench.data.dataset import Dataset
from imbench.errors import InputError
from imbench.experiment.code.fingerprint import Code, differences
from imbench.experiment.running.evaluate import FoldResult, Task
from imbench.experiment.running.ledger import Ledger
from imbench.experiment.running.worker import Worker

_CONNECT_SECONDS = 15
_IDLE_SECONDS = 120
"""A worker process ends by itself after this, in case its client was killed."""
_TASKS_PER_THREAD = 2

_workers: dict[tuple[str, int], Worker] = {}
"""On the cluster: the worker of each run and thread."""


class ClusterError(RuntimeError):
    """The cluster was lost, or could not do a task."""


class Cluster:
    """A connection to a scheduler whose workers have the same code as this machine."""

    def __init__(self, address: str, code: Code) -> None:
        try:
            from distributed import Client
        except ImportError:
            raise InputError("--scheduler needs the `cluster` extra. Run: pip install 'imbench[cluster]'") from None
        self._run, self._address = uuid.uuid4().hex, address
        self._needs = Code(code.built_ins, code.libraries), code.environment()
        try:
            self._client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise InputError(
                f"--scheduler {address}: no dask scheduler answers ({str(error).splitlines()[0]}). "
                "Give the address that `dask scheduler` prints."
            ) from None
        try:
            self._client.run(_check_code, *self._needs)
        except Exception as error:
            self._client.close()
            raise InputError(f"--scheduler {address}: {error}. Install the same versions on the workers.") from None

    @property
    def threads(self) -> int:
        return sum(self._client.nthreads().values())

    @contextmanager
    def working(self, ledger: Ledger) -> Iterator[None]:
        feeder = threading.Thread(target=self._feed, args=(ledger,), daemon=True)
        try:
            with warnings.catch_warnings():
                warnings.filterwarnings("ignore", "Sending large graph")
                feeder.start()
                yield
        finally:
            ledger.stop()
            feeder.join(5)

    def close(self) -> None:
        with suppress(Exception):  # the cluster may be gone
            if self._client.status == "running":
                self._client.run(_close_workers, self._run, on_error="ignore")
        with suppress(Exception):
            self._client.close(timeout=2)

    def _feed(self, ledger: Ledger) -> None:
        """Keep a few tasks ahead of the cluster, so that the rest of a failed cell can still be skipped."""
        finished: SimpleQueue[Any] = SimpleQueue()
        running: set[Any] = set()
        datasets: dict[Dataset, Any] = {}
        try:
            room = 0
            while not ledger.ended.is_set():
                while len(running) < room and (taken := ledger.take()):
                    running.add(future := self._submit(*taken, ledger.uses, datasets))
                    future.add_done_callback(finished.put)
                try:
                    future = finished.get(timeout=0.5 if room else 0)
                except Empty:
                    room = max(self.threads, 1) * _TASKS_PER_THREAD
                    continue
                for outcome in future.result():
                    try:
                        ledger.record(outcome)
                    except OSError as error:
                        return ledger.stop(error)
                running.remove(future)
            self._client.cancel(list(running))
        except BaseException as error:
            ledger.stop(
                ClusterError(f"the cluster at {self._address} failed: {' '.join(str(error).split()) or repr(error)}")
            )
        return None

    def _submit(self, data: Dataset, task: Task, uses: list[str], datasets: dict[Dataset, Any]) -> Any:
        if data not in datasets:
            # As a task, not scattered: the scheduler can then restore it when the worker that holds it dies.
            datasets[data] = self._client.submit(_Parcel(data).open, key=f"imbench-data-{uuid.uuid4().hex}")
        parcel = _Parcel((self._run, self._needs, uses, task))
        return self._client.submit(_evaluate, datasets[data], parcel, key=f"imbench-fit-{uuid.uuid4().hex}")


class _Parcel:
    """Keeps dask from searching through, and rebuilding, what it carries."""

    def __init__(self, content: Any) -> None:
        self._content = content

    def open(self) -> Any:
        return self._content


def _check_code(code: Code, expected: dict[str, str]) -> None:
    if changes := differences(expected, code.environment()):
        raise InputError(f"between this machine and a worker, {' and '.join(changes)}")


def _evaluate(data: Dataset, parcel: _Parcel) -> list[FoldResult]:
    run, needs, uses, task = parcel.open()
    key = run, threading.get_ident()
    if key not in _workers:
        _check_code(*needs)  # this worker may have joined after the first check
        _workers[key] = Worker(uses, idle_seconds=_IDLE_SECONDS)
    return list(_workers[key].evaluate(data, task))


def _close_workers(run: str) -> None:
    """They stay listed, closed, so that a task that was already on its way starts no new process."""
    for key, worker in list(_workers.items()):
        if key[0] == run:
            worker.close()
