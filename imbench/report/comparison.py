"""The tests of significance, applied to an experiment's scores."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

import numpy as np

from imbench.report.scores import Scores, Standing
from imbench.report.stats.ranks import ALPHA, holm, rank_gap_p
from imbench.report.stats.t_tests import Difference
from imbench.report.stats.wilcoxon import signed_ranks

Mark = Literal["better", "same", "worse"]

ROPE = 0.01
"""Scores this close are equal in practice. For counts and times it is a share of the reference's mean."""


@dataclass(frozen=True)
class Versus:
    """One method against a reference method."""

    p: float
    holm_p: float
    mark: Mark


@dataclass(frozen=True)
class OnOneSet(Versus):
    difference: Difference
    """The method less the reference, in the metric's own units."""
    posterior: tuple[float, float, float]
    """The chances that the method is better, equal in practice, and worse."""


def _mark(holm_p: float, lead: float) -> Mark:
    return "same" if holm_p >= ALPHA else "better" if lead > 0 else "worse"


def _rivals(standing: Standing, reference: int) -> list[int]:
    return [method for method in standing.order if method != reference]


def holm_on_ranks(standing: Standing, reference: int) -> dict[int, float]:
    """The post-hoc test that follows Friedman's, adjusted."""
    size, mean_ranks = (len(standing.ranked), len(standing.sets)), standing.mean_ranks
    return holm({m: rank_gap_p(mean_ranks[m] - mean_ranks[reference], *size) for m in _rivals(standing, reference)})


@lru_cache(maxsize=64)  # the verdict and the tables ask for the same tests
def across_sets(standing: Standing, reference: int) -> dict[int, Versus]:
    """Wilcoxon's test of each other ranked method against `reference`."""
    merit, rivals = standing.merit[standing.sets].T, _rivals(standing, reference)
    p, lead = (dict(zip(rivals, each.tolist(), strict=True)) for each in signed_ranks(merit[rivals] - merit[reference]))
    return {m: Versus(p[m], holm_p, _mark(holm_p, lead[m])) for m, holm_p in holm(p).items()}


def on_one_set(scores: Scores, standing: Standing, dataset: int, reference: int) -> dict[int, OnOneSet]:
    """The t-tests of each other ranked method against `reference`. Empty where folds are too few or have no value."""
    outcomes = scores.outcomes[dataset]
    if not outcomes[reference].folds_measure(standing.name):
        return {}
    values = {m: outcomes[m].per_test_set(standing.name) for m in standing.ranked}
    base = values[reference]
    if base.size < 2 or any(np.isnan(each).any() for each in values.values()):
        return {}
    per_repeat = base.shape[1] if standing.metric.is_count else 1
    rope = ROPE * float(standing.means[dataset, reference]) if standing.metric.has_units else ROPE
    ratio = _test_to_train(scores, dataset, outcomes[reference].fold_sizes)
    differences = {m: Difference.of(per_repeat * (values[m] - base), ratio) for m in _rivals(standing, reference)}
    p = {m: difference.p for m, difference in differences.items()}
    if outcomes[reference].classes:  # the tables pool the folds, and a test cannot support the opposite of their lead
        leads = standing.means[dataset] - standing.means[dataset, reference]
        p = {m: p[m] if leads[m] * differences[m].mean > 0 else 1.0 for m in p}
    tests = {}
    for m, holm_p in holm(p).items():
        above, within, below = differences[m].posterior(rope)
        posterior = (above, within, below) if standing.sign > 0 else (below, within, above)
        tests[m] = OnOneSet(p[m], holm_p, _mark(holm_p, standing.sign * differences[m].mean), differences[m], posterior)
    return tests


def _test_to_train(scores: Scores, dataset: int, fold_sizes: np.ndarray) -> float:
    """Test rows over training rows. A time fold trains only on the rows before it."""
    rows = int(scores.experiment.datasets[dataset].characteristics["rows"])
    by_time = scores.experiment.config["cv"].get("time") is not None
    held_back = fold_sizes[:, ::-1].cumsum(axis=1) if by_time else fold_sizes
    return float(fold_sizes.sum() / (rows - held_back).sum())
