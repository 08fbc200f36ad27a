"""The protocols by name, and the study that fits a flawed one."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import compress

import numpy as np

from imbench.auditing import anatomy, leaks
from imbench.experiment.code.outline import digest_of
from imbench.experiment.study import Section
from imbench.experiment.trial import Staging
from imbench.methods.classifier import Classifier

SOUND, FROM_LABELS = "sound", "auc_from_labels"


@dataclass(frozen=True)
class Leak:
    """A flawed protocol that needs fits of its own."""

    concerns: Callable[[Classifier, int], bool]
    """Asked of a method, and a data set's number of classes."""
    staging: Callable[[str], Staging]
    """Made from a key that names the method."""


LEAKS = {
    "resampled_first": Leak(anatomy.resamples, leaks.ResampledFirst),
    "tuned_on_test": Leak(lambda method, n_classes: anatomy.chooses(method), lambda key: leaks.tuned_on_test),
}
PROTOCOLS = (SOUND, *LEAKS, FROM_LABELS)


def flawed_section(section: Section, protocol: str) -> Section:
    """The experiment under a leak. Its record has every method, and only those that the leak concerns are fitted.

    Identities and fingerprints both differ from the run's, so a flawed cell could not pass for a sound one anywhere.
    """
    leak, record = LEAKS[protocol], section.record
    revision = {"audit": f"revision {leaks.REVISION}"}
    records = [each.model_copy(update={"fingerprint": each.fingerprint | revision}) for each in record.methods]
    identities = {
        dataset: {method: digest_of(identity, protocol) for method, identity in row.items()}
        for dataset, row in record.identities.items()
    }
    concerned = map(any, concerned_cells(section, protocol).T)
    methods = [
        replace(
            method,
            record=own.model_copy(update={"name": f"{own.name} ({protocol})"}),
            staging=leak.staging(digest_of([row[own.name] for row in identities.values()])),
        )
        for method, own in compress(zip(section.methods, records, strict=True), concerned)
    ]
    for row in identities.values():  # the runner knows a method by the name that its messages show
        row.update({f"{name} ({protocol})": identity for name, identity in row.items()})
    flawed = record.model_copy(update={"methods": records, "identities": identities})
    return replace(section, methods=methods, record=flawed)


def concerned_cells(section: Section, protocol: str) -> np.ndarray:
    """Data sets by methods: where the leak can change a result."""
    concerns, sizes = LEAKS[protocol].concerns, [len(problem.data.labels) for problem in section.problems]
    rows = {size: [concerns(method.estimator, size) for method in section.methods] for size in set(sizes)}
    return np.array([rows[size] for size in sizes], bool)


def parts_to_fit(flawed: Section, protocol: str) -> list[Section]:
    """A section for each data set, with the methods that the leak concerns there."""
    return [
        replace(flawed, problems=[problem], methods=list(compress(flawed.methods, row)))
        for problem, row in zip(flawed.problems, concerned_cells(flawed, protocol), strict=True)
    ]
