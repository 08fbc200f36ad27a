"""Cutting a plan into batches, and ordering them so that all jobs end together."""

from collections import defaultdict
from dataclasses import dataclass, replace
from typing import Any

from imbench.experiment.plan import Entry, Plan
from imbench.experiment.running.evaluate import Candidate, Task

MOST_DEATHS = 4
_BATCHES_PER_JOB = 12
_CALL_OVERHEAD = 5_000
"""What any fit costs, in cells of data."""


@dataclass(frozen=True)
class Batch:
    """Some folds of some methods, on one repeat of one data set."""

    entries: tuple[Entry, ...]
    repeat: int
    folds: range
    deaths: int = 0
    """How many of a cluster's workers were lost while they had it."""

    @property
    def is_last_try(self) -> bool:
        return self.deaths == MOST_DEATHS - 1

    def task(self) -> Task:
        methods = [
            Candidate(entry.identity, entry.method.estimator, entry.method.code.workspace, entry.method.staging)
            for entry in self.entries
        ]
        fits = [(fold, method) for fold in self.folds for method in methods]
        first = self.entries[0]
        return Task(first.problem.scheme, self.repeat, fits, first.timeout, first.problem.variation)


def make_batches(plan: Plan, jobs: int) -> list[Batch]:
    """Methods stay together where they can, since they share prepared folds.

    One repeat of everything comes first, which times each method on each data set. Otherwise the dearest batch does.
    """
    costs = {entry: _guessed_cost(entry) for entry in plan.entries}
    groups: dict[Any, list[Entry]] = defaultdict(list)
    for entry in sorted(plan.entries, key=_sampling):
        # A user's method goes apart, so that the others' cells are stored even if it never ends.
        apart = (_sampling(entry), entry.method.code.workspace.key) if entry.method.is_own else None
        for repeat in entry.repeats:
            groups[entry.problem, repeat, apart].append(entry)

    def cost(batch: Batch) -> float:
        return sum(costs[entry] for entry in batch.entries) * len(batch.folds)

    pending = [Batch(tuple(group), key[1], range(key[0].scheme.folds)) for key, group in groups.items()]
    limit = sum(map(cost, pending)) / (jobs * _BATCHES_PER_JOB)
    batches = []
    while pending:
        batch = pending.pop()
        parts = halves(batch) if cost(batch) > limit and jobs > 1 else []
        if parts:
            pending += parts
        else:
            batches.append(batch)

    def turn(batch: Batch) -> tuple[Any, ...]:
        is_timed_already = all(batch.repeat > entry.repeats[0] for entry in batch.entries)
        method = batch.entries[0].method  # a worker imports anew whenever the workspace changes
        return method.is_own, is_timed_already, method.code.workspace.key, -cost(batch), batch.repeat, batch.folds.start

    return sorted(batches, key=turn)


def halves(batch: Batch) -> list[Batch]:
    if middle := len(batch.folds) // 2:
        return [replace(batch, folds=batch.folds[:middle]), replace(batch, folds=batch.folds[middle:])]
    if middle := len(batch.entries) // 2:
        return [replace(batch, entries=batch.entries[:middle]), replace(batch, entries=batch.entries[middle:])]
    return []


def _sampling(entry: Entry) -> str:
    definition = entry.method.record.definition
    return repr((definition["scale"], definition.get("encode"), definition["sampler"]))


def _guessed_cost(entry: Entry) -> float:
    """A rough cost of one fit, for the order of work. It affects no result."""
    return (entry.problem.data.X.size + _CALL_OVERHEAD) * entry.method.estimator.traits.cost
