"""The user's code in one method. Methods share a process only if they share their workspace."""

from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import combinations
from operator import or_
from pathlib import Path

from imbench.experiment.code.outline import digest_of
from imbench.experiment.code.sources import Sources


@dataclass(frozen=True)
class Workspace:
    steps: tuple[Sources, ...] = ()
    classes: frozenset[str] = frozenset()
    """The names of what a notebook's cells define."""

    def __or__(self, other: "Workspace") -> "Workspace":
        return Workspace(self.steps + other.steps, self.classes | other.classes)

    @cached_property
    def key(self) -> str:
        """Empty where there is no code but imbench's."""
        places = sorted(
            {(step.roots, step.folders, step.values, *sorted(step.modules)) for step in self.steps}, key=repr
        )
        return digest_of(places, sorted(self.classes)) if self.steps else ""

    @cached_property
    def folder(self) -> Path:
        return next((Path(step.folders[0]) for step in self.steps if step.folders), Path.cwd())

    @cached_property
    def whole(self) -> Sources:
        return reduce(or_, self.steps, Sources())

    def enter(self) -> None:
        """Import the modules. Steps from two folders, which may each have a utils.py, take turns in `sys.modules`."""
        folders = {step.folders for step in self.steps if step.folders}
        if len(folders) < 2 and not any(one.clash(other) for one, other in combinations(self.steps, 2)):
            self.whole.settle()
        for step in self.steps:
            with step.active():
                step.load()
