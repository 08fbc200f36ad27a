"""A method's fingerprint: a revision, a hash or a version for each piece of code that its predictions depend on."""

import re
import sys
from dataclasses import dataclass, field

from imbench.experiment.code.outline import digest_of
from imbench.experiment.code.workspace import Workspace
from imbench.experiment.versions import feature_release, version_of, with_requirements
from imbench.methods.estimator import Estimator
from imbench.methods.registry import METHODS, method_class

PROTOCOL = 2
"""The revision of what all methods go through: splits, seeds, preparation, and which score is stored."""

_HASH = re.compile("[0-9a-f]{32}")
_EVERY_METHOD = "imbench's methods"


@dataclass(frozen=True)
class Code:
    """What a step runs."""

    built_ins: frozenset[tuple[str, type[Estimator] | None]] = frozenset()
    """The name and the class of each of our methods. None stands for all of them."""
    libraries: frozenset[str] = frozenset()
    own: dict[str, str] = field(default_factory=dict)
    """The hash of each piece of the user's code."""
    workspace: Workspace = field(default_factory=Workspace)

    def __or__(self, other: "Code") -> "Code":
        own = {name: digest_of(self.own[name], other.own[name]) for name in self.own.keys() & other.own.keys()}
        own = self.own | other.own | own
        return Code(
            self.built_ins | other.built_ins, self.libraries | other.libraries, own, self.workspace | other.workspace
        )

    @classmethod
    def of_built_in(cls, name: str, method: type[Estimator]) -> "Code":
        return cls(frozenset([(name, method)]), frozenset(method.libraries))

    @classmethod
    def of_packages(cls, packages: set[str]) -> "Code":
        """What a user's code runs by importing these."""
        installed = packages - {"imbench", "__main__", *sys.stdlib_module_names}
        libraries = {library for package in installed for library in with_requirements(package)}
        if "imbench" not in packages:
            return cls(frozenset(), frozenset(libraries))
        # Code that imports imbench can reach any method by its short name.
        libraries |= {library for name in METHODS for library in method_class(name).libraries}
        return cls(frozenset([(_EVERY_METHOD, None)]), frozenset(libraries))

    def environment(self) -> dict[str, str]:
        """The part of the fingerprint that must be installed wherever the method runs."""
        revisions = {name: _revision(method) for name, method in self.built_ins}
        versions = {library: version_of(library) for library in sorted({"numpy", *self.libraries})}
        # numpy may change its random streams in a feature release, and keeps them in a patch.
        versions["numpy"] = feature_release(versions["numpy"])
        return {"protocol": f"revision {PROTOCOL}"} | dict(sorted(revisions.items())) | versions

    def fingerprint(self) -> dict[str, str]:
        return dict(sorted(self.own.items())) | self.environment()


def _revision(method: type[Estimator] | None) -> str:
    if method is None:
        return digest_of([(name, method_class(name).revision) for name in METHODS])
    return f"revision {method.revision}"


def differences(old: dict[str, str], new: dict[str, str]) -> list[str]:
    """A phrase for each entry in which two fingerprints differ."""
    changed = [name for name in new if name in old and old[name] != new[name]]
    phrases = [
        f"{name} changed" if _HASH.fullmatch(new[name]) else f"{name} went from {old[name]} to {new[name]}"
        for name in changed
    ]
    if old != new and not phrases:
        return ["it uses other code"]
    return phrases
