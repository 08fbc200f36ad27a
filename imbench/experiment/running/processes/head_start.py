"""Starting workers before the parent has imported the numeric libraries, so that they all import at once."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

import joblib

from imbench.experiment.config import Config, Configs
from imbench.experiment.config.node import Node
from imbench.experiment.running.processes.process import Process

_FITS_FOR_THE_PARENT = 5
_FITS_PER_WORKER = 500
_MOST = 4
_spare: ContextVar[list[Process] | None] = ContextVar("spare", default=None)


@contextmanager
def spare_processes() -> Iterator[list[Process]]:
    """A list of idle processes, which blocks inside this one share. Those still in it at the end are killed."""
    if (spare := _spare.get()) is not None:
        yield spare
        return
    token = _spare.set(spare := [])
    try:
        yield spare
    finally:
        _spare.reset(token)
        for process in spare:
            process.kill()


@contextmanager
def head_start(configs: Configs, jobs: int | None) -> Iterator[list[Process]]:
    """The processes that the run will probably need."""
    jobs = jobs or joblib.cpu_count()
    fits = sum(map(_fits, configs.experiments))
    isolated = any(config.timeout or _names_code(config) for config in configs.experiments)
    count = min(jobs, fits) if isolated else min(jobs - 1, math.ceil((fits - _FITS_FOR_THE_PARENT) / _FITS_PER_WORKER))
    with spare_processes() as started:
        started += [Process() for _ in range(min(count, _MOST))]
        yield started


def _fits(config: Config) -> int:
    """A guess from the text alone."""
    counts = {
        key: len(node.value)
        if isinstance(node.value, list) or (key == "methods" and isinstance(node.value, dict))
        else 1
        for key, node in config.entries.items()
    }
    methods = counts.get("samplers", 1) * counts.get("classifiers", 1) + counts.get("methods", 0)
    return counts["datasets"] * methods * config.cv.folds * config.cv.repeats


def _names_code(config: Config) -> bool:
    return any(
        _has_colon(node) for key, node in config.entries.items() if key in ("samplers", "classifiers", "methods")
    )


def _has_colon(node: Node) -> bool:
    if isinstance(node.value, dict | list):
        return any(map(_has_colon, node.value.values() if isinstance(node.value, dict) else node.value))
    return isinstance(node.value, str) and ":" in node.value
