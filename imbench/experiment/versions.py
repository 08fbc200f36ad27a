"""The versions of installed libraries, read without importing them."""

import hashlib
import re
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path

_DISTRIBUTIONS = {"sklearn": "scikit-learn", "imblearn": "imbalanced-learn"}


def feature_release(version: str) -> str:
    return ".".join(version.split(".")[:2])


def version_of(library: str) -> str:
    """The installed version of a distribution, or of the one that provides a package of this name."""
    distribution = _distribution(library)
    if distribution is None:
        return "absent"
    version = distribution.version
    if '"dir_info"' in (origin := distribution.read_text("direct_url.json") or "") or '"vcs_info"' in origin:
        # Installed from a checkout, where the code changes and the number does not.
        files = [line for line in (distribution.read_text("RECORD") or "").splitlines() if ".py," in line]
        version += f"+{hashlib.sha256(repr((sorted(files),)).encode()).hexdigest()[:8]}"
    return version


def distribution_name(library: str) -> str:
    """What pip calls it: xgboost may be xgboost-cpu, and yaml is PyYAML."""
    distribution = _distribution(library)
    return distribution.name if distribution else library


def with_requirements(package: str) -> list[str]:
    """imbalanced-learn's results, for one, also change with scikit-learn's."""
    name = _DISTRIBUTIONS.get(package, package)
    distribution = _distribution(name)
    required: Iterable[str] = (distribution and distribution.requires) or ()
    return [name, *(re.split(r"[^\w.-]", line)[0].lower() for line in required if ";" not in line)]


def _distribution(name: str) -> metadata.Distribution | None:
    if found := [each for candidate in (name, f"{name}-cpu") for each in metadata.distributions(name=candidate)]:
        # xgboost and xgboost-cpu share their files, so the record of the one that was overwritten may still be there.
        stated = _stated_version(name) if len(found) > 1 else None
        return next((each for each in found if each.version == stated), found[0])
    providers = _providers().get(name)
    return next(iter(metadata.distributions(name=providers[0])), None) if providers else None


def _stated_version(package: str) -> str | None:
    """What the files that would be imported say, if they hold a file VERSION."""
    with suppress(OSError, ImportError, ValueError):
        if (spec := find_spec(package)) and spec.origin:
            return Path(spec.origin).with_name("VERSION").read_text().strip()
    return None


@cache
def _providers() -> dict[str, list[str]]:
    """This reads every installed distribution, so it is the last resort."""
    return dict(metadata.packages_distributions())
