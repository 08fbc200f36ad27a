"""An experiment cut to some data sets and methods: the one way to a classifier's, a level's or a slice's results."""

import zlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from imbench.report.bands import By, bands
from imbench.results.manifest import DatasetRecord, Experiment, MethodRecord


@dataclass(frozen=True)
class Scope:
    """What sets a cut apart from the others of its experiment."""

    classifier: str = ""
    level: str = ""
    """Of `vary`, such as "label_noise=0.1"."""
    band: str = ""
    """Of `--by`, such as "IR below 9"."""
    methods: str = ""
    """Which methods it holds, in words: "with C4.5"."""

    slice: str = ""
    """What the user chose of the run, in words."""

    @property
    def part(self) -> str:
        return ", ".join(filter(None, [self.level, self.band]))

    @property
    def words(self) -> list[str]:
        """What tells its files from those of the other cuts."""
        chosen = self.slice and f"slice-{zlib.crc32(self.slice.encode()):08x}"
        return list(filter(None, [self.classifier or (self.methods and "others"), self.level, self.band, chosen]))

    def after(self, subject: str) -> str:
        """Such as "AUC with C4.5 (label_noise=0.1)"."""
        return " ".join(filter(None, [subject, self.methods, self.part and f"({self.part})"]))


@dataclass(frozen=True)
class Cut:
    """Data sets and methods go by their position in the experiment."""

    datasets: Sequence[int]
    methods: Sequence[int]
    scope: Scope = Scope()

    def of(self, experiment: Experiment) -> Experiment:
        """Claims are about the whole, and are left out."""
        datasets = [experiment.datasets[position] for position in self.datasets]
        methods = [experiment.methods[position] for position in self.methods]
        control = next(iter(_controls(experiment, methods)), None)
        kept = {each.name for each in datasets}, {each.name for each in methods}
        scatters = [each for each in experiment.scatters if each.dataset in kept[0] and each.method in kept[1]]
        update = {"datasets": datasets, "methods": methods, "control": control, "claims": [], "scatters": scatters}
        return experiment.model_copy(update=update)


def plain_name(dataset: DatasetRecord) -> str:
    """Without its level of `vary`."""
    return dataset.name.rpartition("[")[0] if dataset.varied else dataset.name


def level_of(dataset: DatasetRecord) -> str:
    return ",".join(f"{key}={value:.12g}" for key, value in dataset.varied.items())


def by_datasets(experiment: Experiment, scope: Scope, by: By | None = None) -> list[Cut]:
    """A cut for each level and band, since no test may mix them."""
    levels, methods = defaultdict(list), range(len(experiment.methods))
    for position, dataset in enumerate(experiment.datasets):
        levels[level_of(dataset)].append(position)
    return [
        Cut(sets, methods, replace(scope, level=level, band=band or scope.band))
        for level, positions in levels.items()
        for band, sets in bands(experiment.datasets, positions, by).items()
    ]


def by_classifier(experiment: Experiment, scope: Scope) -> list[Cut]:
    """A cut for each classifier of the grid that follows several samplers.

    A named method joins the classifier that it uses. A control that uses none of them joins them all.
    """
    methods, groups = experiment.methods, defaultdict(list)
    for position, method in enumerate(methods):
        if method.grid:
            groups[method.grid[1]].append(position)
    columns = {name: group for name, group in groups.items() if len(group) > 1}
    for position, method in enumerate(methods):
        if not method.grid:
            homes = _home(method, list(columns.values()), methods)
            for group in homes or (columns.values() if method.name == experiment.control else ()):
                group.append(position)
    sets = range(len(experiment.datasets))
    return [
        Cut(sets, group, replace(scope, classifier=name, methods=f"with {methods[group[0]].classifier_label}"))
        for name, group in columns.items()
    ]


def by_methods(experiment: Experiment, scope: Scope) -> list[Cut]:
    """The methods that are tested together. No pair is in two cuts, so that none can get two answers.

    Those outside the grid meet the control with each classifier, or else the grid's first sampler.
    """
    cuts, sets, methods = by_classifier(experiment, scope), range(len(experiment.datasets)), experiment.methods
    if len(cuts) < 2:
        return [Cut(sets, range(len(methods)), scope)]
    others = set(range(len(methods))).difference(*(cut.methods for cut in cuts))
    if not others:
        return cuts
    controls = _controls(experiment, methods)
    baselines = {next((m for m in cut.methods if methods[m].name in controls), cut.methods[0]) for cut in cuts}
    return [*cuts, Cut(sets, sorted(others | baselines), replace(scope, methods="beside the grid"))]


def _home(method: MethodRecord, groups: list[list[int]], methods: list[MethodRecord]) -> list[list[int]]:
    """The group with this very classifier, or else the only one with its kind. A list of one or none."""
    own, theirs = (
        method.definition.get("classifier"),
        [methods[group[0]].definition.get("classifier") for group in groups],
    )
    if not own:
        return []
    if own in theirs:
        return [groups[theirs.index(own)]]
    alike = [group for group, other in zip(groups, theirs, strict=True) if other and other["use"] == own["use"]]
    return alike if len(alike) == 1 else []


def _controls(experiment: Experiment, among: list[MethodRecord]) -> list[str]:
    """The control itself, and then its sampler before the other classifiers."""
    control = next((method for method in experiment.methods if method.name == experiment.control), None)
    if control is None:
        return []
    alike = [each.name for each in among if each.grid and control.grid and each.grid[0] == control.grid[0]]
    return [each.name for each in among if each.name == control.name] + alike
