"""Working through a ledger on dask.distributed. Data and a user's sources travel with the tasks."""

import threading
import uuid
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from imbench.errors import InputError
from imbench.experiment.code.fingerprint import Code
from imbench.experiment.running.cluster.connection import connect
from imbench.experiment.running.cluster.dispatcher import Dispatcher, in_one_line
from imbench.experiment.running.cluster.remote import Needs, close_workers
from imbench.experiment.running.ledger import Ledger

_CLOSE_SECONDS = 3


class ClusterError(RuntimeError):
    """The cluster was lost, or could not do a task."""


class Cluster:
    """A connection to a scheduler. It is refused if it has workers, and none has the same code as this machine."""

    def __init__(self, scheduler: str, code: Code) -> None:
        self._run, self._scheduler = uuid.uuid4().hex, scheduler
        needed = Code(code.built_ins, code.libraries)
        self._needs = Needs(needed, code.environment())
        self._client = connect(scheduler)
        try:
            self._check_workers()
        except BaseException:
            self.close()
            raise

    @contextmanager
    def working(self, ledger: Ledger) -> Iterator[None]:
        """Only a thread that nobody waits for talks to the scheduler, which may be frozen."""
        try:
            with warnings.catch_warnings():
                warnings.filterwarnings("ignore", "Sending large graph")
                threading.Thread(target=self._dispatch, args=(ledger,), daemon=True).start()
                yield
        finally:
            ledger.stop()

    def close(self) -> None:
        closing = threading.Thread(target=self._leave, daemon=True)
        closing.start()
        closing.join(_CLOSE_SECONDS)

    def _check_workers(self) -> None:
        try:
            problems = self._client.run(self._needs.check, on_error="return")
        except OSError as error:
            raise InputError(f"--scheduler {self._scheduler}: the scheduler was lost ({in_one_line(error)}).") from None
        if problems and all(problem and not isinstance(problem, OSError) for problem in problems.values()):
            address, problem = min(problems.items())
            raise InputError(
                f"--scheduler {self._scheduler}: no worker can be used ({address}: {in_one_line(problem)}). "
                "Install the same versions on the workers."
            )

    def _dispatch(self, ledger: Ledger) -> None:
        try:
            Dispatcher(self._client, ledger, self._run, self._needs).work()
        except BaseException as error:
            ledger.stop(ClusterError(f"the cluster at {self._scheduler} failed: {in_one_line(error)}"))

    def _leave(self) -> None:
        with suppress(Exception):  # the cluster may be gone
            if self._client.status == "running":
                self._client.run(close_workers, self._run, on_error="ignore")
        with suppress(Exception):
            self._client.close()
