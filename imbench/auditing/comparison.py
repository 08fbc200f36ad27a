"""One experiment, scored under each protocol."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

import numpy as np

from imbench.auditing.protocols import FROM_LABELS, SOUND, concerned_cells
from imbench.experiment.study import Section
from imbench.report.outcome import Gap, Outcome, each_result, score_cells
from imbench.report.prose.claims import Finding, findings
from imbench.report.scores import Scores, StoredRun
from imbench.results.store import Store


class Comparison:
    """`scores` has an ordinary `Scores` for each protocol that concerns some method.

    In each, a method that the protocol does not concern has its sound results, so that claims can be judged.
    """

    def __init__(
        self, run: StoredRun, sound: Scores, section: Section, flawed: dict[str, Section], place: Store
    ) -> None:
        self.manifest, self.sound = run.manifest, sound
        self.scores = {SOUND: sound}
        everywhere = np.ones((len(sound.datasets), len(sound.methods)), bool)
        self._concerned = {SOUND: everywhere}
        for name, each in flawed.items():
            if each.methods:
                scores = Scores(place, each.record, sound.metrics, sound.average)
                self._add(name, scores, concerned_cells(section, name))
        with_scores = everywhere & [name not in sound.without_scores for name in sound.methods]
        if with_scores.any() and "auc" in [
            *sound.metrics,
            *(name for claim in sound.experiment.claims for name in claim.metrics),
        ]:
            self._add(FROM_LABELS, _with_auc_from_labels(sound), with_scores)

    def _add(self, protocol: str, scores: Scores, concerned: np.ndarray) -> None:
        for d, m in np.argwhere(~concerned):
            scores.outcomes[d][m] = self.sound.outcomes[d][m]
        self.scores[protocol], self._concerned[protocol] = scores, concerned

    @cached_property
    def findings(self) -> dict[str, list[Finding]]:
        """The claims, as each protocol would have them."""
        return {protocol: findings(scores) for protocol, scores in self.scores.items()}

    def concerned(self, protocol: str, metric: str) -> list[int]:
        """The methods whose value of this metric the protocol can change, on some data set."""
        return np.flatnonzero(self._cells(protocol, metric).any(axis=0)).tolist()

    def _cells(self, protocol: str, metric: str) -> np.ndarray:
        if protocol not in self._concerned or (protocol == FROM_LABELS and metric != "auc"):
            return ~self._concerned[SOUND]
        return self._concerned[protocol]

    def protocols(self, metric: str) -> list[str]:
        return [protocol for protocol in self.scores if self.concerned(protocol, metric)]

    def means(self, protocol: str, metric: str) -> np.ndarray:
        """Data sets by methods. NaN where a result is lacking, or the protocol does not concern the method."""
        means = self.scores[protocol].standing(metric).means
        return np.where(self._cells(protocol, metric), means, np.nan)

    def overall(self, protocol: str, metric: str) -> np.ndarray:
        """Each method's mean over the data sets of the run's own table; NaN if it lacks one of them."""
        sets = self.sound.standing(metric).sets
        return self.means(protocol, metric)[sets or slice(None)].mean(axis=0)

    def rows(self) -> Iterator[tuple[str, str, str, str, float | None]]:
        """The data set, method, metric, protocol and mean. A failed cell has no mean."""
        for d, dataset in enumerate(self.sound.datasets):
            for m, method in enumerate(self.sound.methods):
                for metric in self.sound.metrics:
                    for protocol, scores in self.scores.items():
                        if self._cells(protocol, metric)[d, m]:
                            mean = float(scores.standing(metric).means[d, m])
                            yield dataset, method, metric, protocol, None if np.isnan(mean) else mean


def _with_auc_from_labels(sound: Scores) -> Scores:
    """Labels give a ROC curve of one point, and the area under that is the balanced accuracy.

    Of more than two classes, it is Hand and Till's AUC of a score of 1 for the label and 0 for the others.
    """
    scores = Scores(sound.store, sound.experiment, [*sound.metrics, "balanced_accuracy"], sound.average)
    scores.metrics = sound.metrics
    scores.outcomes = [[_relabelled(outcome) for outcome in row] for row in scores.outcomes]
    many = sound.experiment.model_copy(update={"datasets": [d for d in sound.experiment.datasets if d.classes]})
    for dataset, method, cells in each_result(sound.store, many):
        outcome = scores.outcomes[scores.datasets.index(dataset)][scores.methods.index(method)]
        if not isinstance(cells, Gap):
            votes = [replace(cell, columns=np.eye(cell.n_classes)[cell.y_pred]) for cell in cells]
            from_votes = score_cells(votes, ["auc"], sound.average)
            outcome.per_fold |= from_votes.per_fold
            outcome.samples |= from_votes.samples
    return scores


def _relabelled(outcome: Outcome) -> Outcome:
    if outcome.gap:
        return outcome
    per_fold, samples = (each | {"auc": each["balanced_accuracy"]} for each in (outcome.per_fold, outcome.samples))
    return replace(outcome, per_fold=per_fold, samples=samples)
