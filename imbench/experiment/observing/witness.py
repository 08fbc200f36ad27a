"""Keeping what one run's fits have read consistent, so that no table mixes two versions of a file."""

import os
from collections import defaultdict

from imbench.experiment.building.methods import Method
from imbench.experiment.observing.observations import stored_phrase
from imbench.experiment.running.evaluate import FoldResult


class Witness:
    def __init__(self) -> None:
        self._first: dict[Method, dict[str, tuple[str, str]]] = defaultdict(dict)
        """For each of a worker's phrases, the stored one and the first state."""

    def hear(self, method: Method, outcome: FoldResult) -> None:
        """Put the outcome's observations into their stored form and into the manifest. Fail it if one has changed."""
        first, workspace, stored = self._first[method], method.code.workspace, {}
        for phrase, state in outcome.observed.items():
            if phrase not in first:
                first[phrase] = stored_phrase(phrase, workspace), workspace.whole.seen.get(phrase, state)
                method.record.observed[first[phrase][0]] = first[phrase][1]
            name, expected = first[phrase]
            stored[name] = state
            if state != expected:
                outcome.error = outcome.error or f"{name} changed during the run, or differs between machines"
        outcome.observed = stored
        if outcome.error and workspace.steps:  # such as the path of a missing file
            outcome.error = outcome.error.replace(f"{workspace.folder}{os.sep}", "")
