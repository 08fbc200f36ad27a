"""A run narrowed to the methods and data sets that a user names afterwards. Nothing is refitted."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import get_args

from imbench.errors import InputError, did_you_mean
from imbench.report.bands import UNMEASURED, By, band_of
from imbench.report.cuts import Cut, plain_name
from imbench.report.prose.words import listing
from imbench.results.manifest import Experiment, Manifest
from imbench.results.names import control_names, spelt_as

_Words = Callable[[Experiment], list[Mapping[str, list[int]]]]
"""What each word stands for in an experiment. An earlier mapping wins."""

_COMMA_OUTSIDE_BRACKETS = re.compile(r",(?![^\[]*\])")


@dataclass(frozen=True)
class Slice:
    """An item of `methods` or `datasets` may hold several names, with commas between them. None means all."""

    methods: Sequence[str] = ()
    datasets: Sequence[str] = ()
    control: str | None = None
    by: By | None = None

    @property
    def description(self) -> str:
        """Empty for the whole run under its own control."""
        chosen = {
            "methods": self.methods,
            "data sets": self.datasets,
            "control": [self.control] if self.control else [],
        }
        return "; ".join(f"{what} {','.join(names)}" for what, names in chosen.items() if names)

    def of(self, manifest: Manifest) -> Manifest:
        """An experiment of a study that has none of the methods, or none of the data sets, is left out."""
        experiments = manifest.experiments
        if self.methods or self.datasets:
            datasets = _chosen(experiments, self.datasets, _dataset_words, "data set")
            methods = _chosen(experiments, self.methods, _method_words, "method")
            cuts = zip(experiments, map(Cut, datasets, methods), strict=True)
            experiments = [cut.of(experiment) for experiment, cut in cuts if cut.datasets and cut.methods]
            if not experiments:
                raise InputError("no experiment has both those methods and those data sets. Name others.")
        if self.control:
            experiments = _with_control(experiments, self.control)
        self._check_by(experiments)
        return manifest.model_copy(update={"experiments": experiments})

    def _check_by(self, experiments: list[Experiment]) -> None:
        if self.by not in (None, *get_args(By)):
            raise InputError(f"cannot group by '{self.by}'. Choose from {', '.join(get_args(By))}.")
        if self.by and all(band_of(data, self.by) == UNMEASURED for each in experiments for data in each.datasets):
            raise InputError(
                "this run has not measured the difficulty of its data sets. Run its config again, which reuses the "
                "fits that are current, or group by imbalance or size."
            )


WHOLE = Slice()


def _chosen(experiments: list[Experiment], given: Sequence[str], words: _Words, kind: str) -> list[list[int]]:
    """The positions in each experiment, in the config's order."""
    meanings = list(map(words, experiments))
    known = list(dict.fromkeys(word for each in meanings for mapping in each for word in mapping))
    names = [
        part.strip() for item in given for part in ([item] if item in known else _COMMA_OUTSIDE_BRACKETS.split(item))
    ]
    if given and not any(names):
        raise InputError(f"no {kind} is named. Choose from {listing(known, 30)}.")
    found: list[set[int]] = [set() for _ in experiments]
    for name in filter(None, names) if given else ():
        meant = [_meant(name, each) for each in meanings]
        if not any(meant):
            raise _unknown(kind, name, known)
        for positions, more in zip(found, meant, strict=True):
            positions.update(more)
    if given:
        return list(map(sorted, found))
    return [sorted({position for group in each[0].values() for position in group}) for each in meanings]


def _meant(name: str, meanings: list[Mapping[str, list[int]]]) -> list[int]:
    """A word as it is written goes before one in another spelling."""
    exact = (mapping.get(name) for mapping in meanings)
    return next(filter(None, [*exact, *(spelt_as(name, mapping) for mapping in meanings)]), [])


def _method_words(experiment: Experiment) -> list[Mapping[str, list[int]]]:
    """A method, a whole sweep, a sampler of the grid, or a classifier of it."""
    methods = experiment.methods
    grids = [list(filter(None, [method.grid, method.typed_grid])) for method in methods]
    return [
        _positions([method.name, method.label] for method in methods),
        _positions([method.sweep_of] if method.sweep_of else [] for method in methods),
        *(_positions([grid[step] for grid in own] for own in grids) for step in (0, 1)),
    ]


def _dataset_words(experiment: Experiment) -> list[Mapping[str, list[int]]]:
    """A data set, or all its levels of `vary`."""
    return [
        _positions([dataset.name] for dataset in experiment.datasets),
        _positions([plain_name(dataset)] for dataset in experiment.datasets),
    ]


def _positions(words: Iterable[list[str]]) -> dict[str, list[int]]:
    found: dict[str, list[int]] = {}
    for position, own in enumerate(words):
        for word in dict.fromkeys(own):
            found.setdefault(word, []).append(position)
    return found


def _with_control(experiments: list[Experiment], word: str) -> list[Experiment]:
    """An experiment of a study that lacks it keeps its own."""
    names = [control_names(experiment.methods) for experiment in experiments]
    controls = [spelt_as(word, each) for each in names]
    if not any(controls):
        raise _unknown("control", word, list(dict.fromkeys(name for each in names for name in each)))
    return [
        experiment.model_copy(update={"control": control or experiment.control})
        for experiment, control in zip(experiments, controls, strict=True)
    ]


def _unknown(kind: str, name: str, known: list[str]) -> InputError:
    return InputError(f"unknown {kind} '{name}'.{did_you_mean(name, known)} This report has {listing(known, 30)}.")
