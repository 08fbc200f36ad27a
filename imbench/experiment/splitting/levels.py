"""`vary:` turns each data set into several, one for each level."""

import math
from dataclasses import replace
from itertools import product

import numpy as np

from imbench.experiment.config.node import Node
from imbench.experiment.problems import Problem
from imbench.experiment.splitting.variation import FEWEST_ROWS, Variation, rarest_and_largest, thinned_counts

MAX_LEVELS = 200
_RANGES = {
    "label_noise": (0, 0.5, "a share of the training labels from 0 to 0.5, such as 0.1"),
    "imbalance": (1, 1e9, "a ratio of at least 1, such as 10 for ten negatives to each positive"),
}
_NEAR_ENOUGH = 0.1
"""A ratio that whole rows miss by more than this share gets a footnote."""


def levels_of(vary: Node) -> dict[str, list[float]]:
    """The distinct values of each key."""
    levels = {
        key: list(dict.fromkeys(_level(item, *_RANGES[key]) for item in node.some_items()))
        for key, node in vary.mapping(_RANGES).items()
    }
    if not levels:
        vary.refuse("`vary` names no levels. Write it as `vary: {label_noise: [0, 0.1, 0.2]}`.")
    if (count := math.prod(map(len, levels.values()))) > MAX_LEVELS:
        vary.refuse(f"this makes {count:,} levels, over the limit of {MAX_LEVELS}. List fewer values.")
    return levels


def _level(node: Node, lowest: float, highest: float, wanted: str) -> float:
    value = node.number()
    if value is None or not lowest <= value <= highest:
        node.expect(wanted)
    return float(f"{value + 0.0:.12g}")  # 0.3, where numpy's arange gives 0.30000000000000004


def at_each_level(problems: list[Problem], vary: Node | None) -> list[Problem]:
    """Two keys give every combination of their values, as in a sweep."""
    if vary is None:
        return problems
    levels = levels_of(vary)
    combinations = [dict(zip(levels, values, strict=True)) for values in product(*levels.values())]
    varied = []
    for problem in problems:
        notes = _ratio_notes(problem, levels["imbalance"], vary.value["imbalance"]) if "imbalance" in levels else {}
        varied += [_at_level(problem, level, notes.get(level.get("imbalance", 0))) for level in combinations]
    return varied


def _at_level(problem: Problem, level: dict[str, float], note: str | None) -> Problem:
    name = f"{problem.data.name}[{','.join(f'{key}={value:.12g}' for key, value in level.items())}]"
    notes = [note, *problem.record.notes] if note else problem.record.notes
    record = problem.record.model_copy(update={"name": name, "varied": level, "notes": notes})
    return replace(problem, data=replace(problem.data, name=name), record=record, variation=Variation(**level))


def _ratio_notes(problem: Problem, ratios: list[float], node: Node) -> dict[float, str]:
    """Refuse a ratio that the first repeat's folds cannot reach, and say where they only come near it."""
    data, scheme, sizes = problem.data, problem.scheme, np.bincount(problem.data.y)
    assigned = scheme.assign(data, 0)
    sides = (scheme.split(data, assigned, fold)[0] for fold in range(scheme.folds))
    folds = [np.bincount(data.y[rows], minlength=len(sizes)) for rows in sides]
    highest = min(_ratio(counts, sizes, FEWEST_ROWS) for counts in folds)
    if max(ratios) > highest:
        node.refuse(
            f"{data.name} cannot reach an imbalance of {max(ratios):g}, since a training fold would keep fewer than "
            f"{FEWEST_ROWS} rows of its rarest class. Use at most {max(math.floor(highest), 1)}, or leave that set out."
        )
    notes = {}
    for ratio in ratios:
        reached = [_ratio(thinned_counts(counts, sizes, ratio), sizes) for counts in folds]
        if max(abs(each / ratio - 1) for each in reached) > _NEAR_ENOUGH:
            span = " to ".join(dict.fromkeys(f"{each:.1f}" for each in (min(reached), max(reached))))
            notes[ratio] = f"With whole rows, the training folds' imbalance is {span} in place of {ratio:g}."
    return notes


def _ratio(counts: np.ndarray, sizes: np.ndarray, thinned_to: float = math.inf) -> float:
    rarest, largest = rarest_and_largest(counts, sizes)
    return largest / min(int(counts[rarest]), thinned_to)
