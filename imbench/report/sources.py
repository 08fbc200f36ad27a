"""Hashes of what a file of the report was made from, by which it is known to be out of date."""

import hashlib
from functools import cache
from pathlib import Path
from typing import Any

from imbench.report.scores import Scores, StoredRun
from imbench.results.manifest import Experiment


def design_of(experiment: Experiment) -> str:
    """What is known before any fit, so not what the fits read or drew."""
    later: dict[str, Any] = {"scatters": True, "planes": True, "methods": {"__all__": {"observed"}}}
    return _hash(experiment.model_dump_json(exclude=later))


def source_of(scores: Scores) -> str:
    """Everything that an experiment's figures are drawn from. It starts with the design."""
    checksums = [outcome.checksum for _, _, outcome in scores.each_outcome()]
    stored = scores.experiment.scatters, scores.experiment.planes
    return design_of(scores.experiment) + _hash(repr((checksums, stored, drawing_code())))


@cache
def drawing_code() -> str:
    """This package and the metrics, since a figure shows their numbers too."""
    package = Path(__file__).parent
    files = sorted([*package.rglob("*.py"), *package.with_name("metrics").glob("*.py")])
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()


def source_of_run(run: StoredRun) -> str:
    return _hash(repr([source_of(scores) for scores in run.experiments]))


def _hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]
