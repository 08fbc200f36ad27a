"""The protocols by name, and the study that fits a flawed one."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from imbench.auditing import anatomy, leaks
from imbench.experiment.code.outline import digest_of
from imbench.experiment.study import Section
from imbench.experiment.trial import Staging
from imbench.methods.classifier import Classifier

SOUND, FROM_LABELS = "sound", "auc_from_labels"


@dataclass(frozen=True)
class Leak:
    """A flawed protocol that needs fits of its own."""

    concerns: Callable[[Classifier], bool]
    staging: Callable[[str], Staging]
    """Made from a key that names the method."""


LEAKS = {
    "resampled_first": Leak(anatomy.resamples, leaks.ResampledFirst),
    "tuned_on_test": Leak(anatomy.chooses, lambda key: leaks.tuned_on_test),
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
    methods = [
        replace(
            method,
            record=own.model_copy(update={"name": f"{own.name} ({protocol})"}),
            staging=leak.staging(digest_of([row[own.name] for row in identities.values()])),
        )
        for method, own in zip(section.methods, records, strict=True)
        if leak.concerns(method.estimator)
    ]
    for row in identities.values():  # the runner knows a method by the name that its messages show
        row.update({f"{name} ({protocol})": identity for name, identity in row.items()})
    flawed = record.model_copy(update={"methods": records, "identities": identities})
    return replace(section, methods=methods, record=flawed)
