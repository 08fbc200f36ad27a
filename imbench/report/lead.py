"""Whether a lead is shown. It must be significant, and stay so without the data sets on which the input differed, and
with each family of data sets averaged into one."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np

from imbench.report.comparison import pairs_of
from imbench.report.pairs import Pairs, Versus
from imbench.report.scores import Scores, Standing
from imbench.report.stats.wilcoxon import signed_ranks
from imbench.results.manifest import DatasetRecord, MethodRecord


@dataclass(frozen=True)
class Lead:
    """The leader against each other ranked method."""

    tests: Mapping[int, Versus]
    unequal: dict[int, list[int]]
    """For each method that got other input than the leader, the data sets on which it did."""
    by_input: list[int]
    """The methods over which the lead is significant, but not without those data sets."""
    by_family: list[int]
    """The others over which it is significant, but not with each family averaged into one."""

    @property
    def withheld(self) -> list[int]:
        return self.by_input + self.by_family

    @property
    def shown(self) -> list[int]:
        """The methods over which the lead is shown."""
        return [method for method, test in self.tests.items() if test.mark == "worse" and method not in self.withheld]

    @property
    def is_whole(self) -> bool:
        return len(self.shown) == len(self.tests)


def leaders(standing: Standing) -> list[int]:
    """The methods with the best mean rank. Several mean that none leads."""
    return [m for m in standing.order if standing.mean_ranks[m] == standing.mean_ranks[standing.order[0]]]


def lead_of(scores: Scores, standing: Standing) -> Lead | None:
    """None if no method leads, or if the lead cannot be tested."""
    pairs = pairs_of(scores, standing)
    if not pairs or len(leaders(standing)) > 1:
        return None
    leader, methods, datasets = standing.order[0], scores.experiment.methods, scores.experiment.datasets
    tests = pairs.against(leader)
    differing = {
        m: [d for d in standing.sets if other_input(methods[leader], methods[m], datasets[d])]
        for m in tests
        if methods[m].inputs != methods[leader].inputs
    }
    unequal = {method: sets for method, sets in differing.items() if sets}
    beaten = [method for method, test in tests.items() if test.mark == "worse"]
    again = _on_equal_input(pairs, standing, [[dataset] for dataset in standing.sets], unequal)
    by_input = [method for method in beaten if again[method].mark != "worse"]
    sources = families(datasets, standing.sets)
    if beaten and len(sources) < len(standing.sets):
        again = _on_equal_input(Pairs.across(standing.order, _averaged(standing, sources)), standing, sources, unequal)
    by_family = [method for method in beaten if again[method].mark != "worse" and method not in by_input]
    return Lead(tests, unequal, by_input, by_family)


def families(datasets: list[DatasetRecord], among: Iterable[int]) -> list[list[int]]:
    """The positions of the data sets that share their rows. One that shares none is a family of its own."""
    found = defaultdict(list)
    for position in among:
        found[datasets[position].family or datasets[position].fingerprint].append(position)
    return list(found.values())


def other_input(first: MethodRecord, second: MethodRecord, dataset: DatasetRecord) -> set[str]:
    """Which of "missing cells" and "nominal columns" reached the two methods in different forms."""
    differing = {key for key in first.inputs.keys() & second.inputs.keys() if first.inputs[key] != second.inputs[key]}
    found = set()
    if "missing" in differing and dataset.characteristics["missing_cells"]:
        found.add("missing cells")
    if differing - {"missing"} and dataset.characteristics["nominal_features"]:
        found.add("nominal columns")
    return found


def _on_equal_input(
    pairs: Pairs, standing: Standing, groups: list[list[int]], unequal: dict[int, list[int]]
) -> dict[int, Versus]:
    """Each method against the leader, on those data sets of the groups on which the two got the same input."""
    leader, tests = standing.order[0], {}
    for method, sets in unequal.items():
        merit = _averaged(standing, [kept for group in groups if (kept := [d for d in group if d not in sets])])
        tests[method] = signed_ranks((merit[:, method] - merit[:, leader])[None])
    return pairs.retested(leader, tests).against(leader)


def _averaged(standing: Standing, groups: list[list[int]]) -> np.ndarray:
    """Groups by methods."""
    return np.array([standing.merit[group].mean(axis=0) for group in groups]).reshape(-1, standing.merit.shape[1])
