"""Whether a lead is shown: it must be significant, and stay so without the data sets on which the input differed."""

from collections.abc import Mapping
from dataclasses import dataclass

from imbench.report.comparison import Versus, across_sets, on_one_set
from imbench.report.scores import Scores, Standing
from imbench.report.stats.ranks import ALPHA, holm
from imbench.report.stats.wilcoxon import signed_ranks
from imbench.results.manifest import DatasetRecord, MethodRecord


@dataclass(frozen=True)
class Lead:
    """The leader against each other ranked method."""

    tests: Mapping[int, Versus]
    shown: list[int]
    """The methods over which the lead is shown."""
    unequal: dict[int, list[int]]
    """For each method that got other input than the leader, the data sets on which it did."""

    @property
    def withheld(self) -> list[int]:
        """The methods over which the lead is significant, and yet not shown."""
        return [method for method, test in self.tests.items() if test.mark == "worse" and method not in self.shown]


def tests_against(scores: Scores, standing: Standing, reference: int) -> Mapping[int, Versus]:
    if len(standing.sets) > 1:
        return across_sets(standing, reference)
    return on_one_set(scores, standing, standing.sets[0], reference)


def lead_of(scores: Scores, standing: Standing, leader: int) -> Lead:
    tests, methods, datasets = (
        tests_against(scores, standing, leader),
        scores.experiment.methods,
        scores.experiment.datasets,
    )
    differing = {m: [d for d in standing.sets if other_input(methods[leader], methods[m], datasets[d])] for m in tests}
    unequal = {method: sets for method, sets in differing.items() if sets}
    p = {m: _p_without(standing, leader, m, unequal[m]) if m in unequal else tests[m].p for m in tests}
    shown = [method for method, holm_p in holm(p).items() if tests[method].mark == "worse" and holm_p < ALPHA]
    return Lead(tests, [method for method in tests if method in shown], unequal)


def other_input(first: MethodRecord, second: MethodRecord, dataset: DatasetRecord) -> set[str]:
    """Which of "missing cells" and "nominal columns" reached the two methods in different forms."""
    differing = {key for key in first.inputs.keys() & second.inputs.keys() if first.inputs[key] != second.inputs[key]}
    found = set()
    if "missing" in differing and dataset.characteristics["missing_cells"]:
        found.add("missing cells")
    if differing - {"missing"} and dataset.characteristics["nominal_features"]:
        found.add("nominal columns")
    return found


def _p_without(standing: Standing, leader: int, rival: int, left_out: list[int]) -> float:
    """Wilcoxon's p on the other data sets, or 1 where the leader is not ahead on them."""
    merit = standing.merit[[dataset for dataset in standing.sets if dataset not in left_out]]
    if len(merit) < 2:
        return 1.0
    (p,), (ahead,) = signed_ranks((merit[:, leader] - merit[:, rival])[None])
    return float(p) if ahead > 0 else 1.0
