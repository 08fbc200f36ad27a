"""Giving each thread of a cluster's workers a task at a time, while workers come and go.

We place the tasks, and dask does not: it cannot keep a task away from one worker, and it counts a worker's death
against every task that was merely queued there.
"""

import threading
import time
import uuid
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from queue import Empty, SimpleQueue
from typing import Any

import cloudpickle

from imbench.data.dataset import Dataset
from imbench.experiment.running.batches import Batch
from imbench.experiment.running.cluster.remote import Needs, Order, WrongVersion
from imbench.experiment.running.evaluate import FoldResult
from imbench.experiment.running.ledger import Ledger

_ROLL_CALL_SECONDS = 0.25


@dataclass
class _Member:
    address: str
    threads: int
    is_admitted: bool = False
    is_refused: bool = False
    running: dict[Any, Batch] = field(default_factory=dict)

    @property
    def has_room(self) -> bool:
        is_reserved = any(batch.is_last_try for batch in self.running.values())
        return self.is_admitted and len(self.running) < self.threads and not is_reserved


class Dispatcher:
    """Other threads only post events, which `work` runs."""

    def __init__(self, client: Any, ledger: Ledger, run: str, needs: Needs) -> None:
        self._client, self._ledger, self._run, self._needs = client, ledger, run, needs
        self._members: dict[str, _Member] = {}
        self._datasets: dict[Dataset, Any] = {}
        self._events: SimpleQueue[Callable[[], None]] = SimpleQueue()
        self._is_waiting = False

    def work(self) -> None:
        while not self._ledger.ended.is_set():
            self._call_roll()
            next_call = time.monotonic() + _ROLL_CALL_SECONDS
            while (seconds := next_call - time.monotonic()) > 0 and not self._ledger.ended.is_set():
                self._hand_out()
                with suppress(Empty):
                    self._events.get(timeout=seconds)()

    def _call_roll(self) -> None:
        present = self._client.nthreads()
        for address in self._members.keys() - present.keys():
            if running := self._members.pop(address).running:
                self._ledger.notes.append(f"The worker at {address} was lost. Its tasks go to the others.")
                self._client.cancel(list(running))
                while running:
                    self._ledger.lose(running.popitem()[1])
        for address in present.keys() - self._members.keys():
            self._members[address] = _Member(address, present[address])
            threading.Thread(target=self._check, args=(self._members[address],), daemon=True).start()
        was_waiting, self._is_waiting = self._is_waiting, all(each.is_refused for each in self._members.values())
        if self._is_waiting and not was_waiting:
            self._ledger.notes.append("The cluster has no worker to use. Waiting for one.")

    def _check(self, member: _Member) -> None:
        """A worker that cannot be reached is asked again for as long as it is listed."""
        while self._members.get(member.address) is member and not self._ledger.ended.is_set():
            try:
                self._client.run(self._needs.check, workers=[member.address])
            except OSError:
                time.sleep(_ROLL_CALL_SECONDS)
            except Exception as error:
                return self._events.put(partial(self._refuse, member, error))
            else:
                return self._events.put(partial(setattr, member, "is_admitted", True))
        return None

    def _refuse(self, member: _Member, error: Exception) -> None:
        if not member.is_refused:
            self._ledger.notes.append(f"The worker at {member.address} is set aside: {in_one_line(error)}.")
        member.is_admitted, member.is_refused = False, True

    def _hand_out(self) -> None:
        threads = sum(member.threads for member in self._members.values() if not member.is_refused)
        for member in self._members.values():
            while member.has_room and (batch := self._ledger.lend(threads, alone=not member.running)):
                future = self._submit(batch, member.address)
                member.running[future] = batch
                threading.Thread(target=self._await, args=(member, future), daemon=True).start()

    def _submit(self, batch: Batch, address: str) -> Any:
        data = batch.entries[0].problem.data
        if data not in self._datasets or self._datasets[data].status == "error":
            # As a task, the scheduler can restore it when its holder dies. As bytes, any worker can hold it.
            self._datasets[data] = self._client.submit(
                partial(bytes, cloudpickle.dumps(data)), key=_key("data"), workers=[address], allow_other_workers=True
            )
        held = self._datasets[data]
        order = Order(self._run, self._needs, self._ledger.uses, held.key, batch.task())
        return self._client.submit(order.fulfil, held, key=_key("fit"), workers=[address])

    def _await(self, member: _Member, future: Any) -> None:
        """Even a finished task is waited for, until it is cancelled, if its worker dies with the result."""
        try:
            ending = future.result()
        except BaseException as error:
            ending = error
        self._events.put(partial(self._collect, member, future, ending))

    def _collect(self, member: _Member, future: Any, ending: list[FoldResult] | BaseException) -> None:
        from distributed import KilledWorker

        if (batch := member.running.pop(future, None)) is None:
            return
        if isinstance(ending, WrongVersion):
            self._refuse(member, ending)
            self._ledger.give_back(batch)
        elif isinstance(ending, KilledWorker):
            self._ledger.lose(batch)
        elif isinstance(ending, BaseException):
            raise ending
        else:
            self._ledger.settle(ending)


def in_one_line(error: BaseException) -> str:
    return " ".join(str(error).split()) or repr(error)


def _key(kind: str) -> str:
    return f"imbench-{kind}-{uuid.uuid4().hex}"
