"""The data sets of a `vary`, sorted into series of levels. Nothing is drawn here."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from imbench.report.cuts import plain_name
from imbench.results.manifest import DatasetRecord


@dataclass(frozen=True)
class Series:
    """The levels of one key, with whatever else is varied held at one level."""

    key: str
    held: str
    sets_at: dict[float, list[int]]
    """The same data sets at every level, so that a line moves with the level alone."""


def series_of(datasets: list[DatasetRecord], among: list[int]) -> Iterator[Series]:
    found: dict[tuple[str, str], dict[float, dict[str, int]]] = defaultdict(lambda: defaultdict(dict))
    for position in among:
        dataset = datasets[position]
        for key, level in dataset.varied.items():
            held = ", ".join(f"{other}={value:g}" for other, value in dataset.varied.items() if other != key)
            found[key, held][level][plain_name(dataset)] = position
    for (key, held), levels in found.items():
        everywhere = sorted(set.intersection(*map(set, levels.values())))
        if len(levels) > 1 and everywhere:
            yield Series(key, held, {level: [levels[level][name] for name in everywhere] for level in sorted(levels)})
