"""How much of a run's work is done, judged by the seconds that its own fits have taken."""

import math
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from imbench.experiment.plan import Entry

_GROWTH = 0.5
"""A fit's time against the cells of data, as a power. It is below 1, since small sets cost more per cell."""


class Share(NamedTuple):
    done: float
    is_measured: bool
    """False while some method has not been timed at all, and may be of any speed."""


class Forecast:
    """A method is expected to keep its pace on a data set. On a new one, its pace on the others is scaled by size."""

    def __init__(self, entries: list[Entry]) -> None:
        self._places = {entry: place for place, entry in enumerate(entries)}
        methods: dict[str, int] = defaultdict(lambda: len(methods))
        self._method = np.array([methods[repr(entry.method.record.definition)] for entry in entries])
        self._size = np.array([entry.problem.data.X.size for entry in entries]) ** _GROWTH
        self._left = np.array([entry.fits for entry in entries])
        self._timed, self._seconds = np.zeros(len(entries)), np.zeros(len(entries))

    def record(self, entry: Entry, seconds: float, fits_left: int) -> None:
        place = self._places[entry]
        self._timed[place] += 1
        self._seconds[place] += seconds
        self._left[place] = fits_left

    def share(self) -> Share:
        if not (spent := self._seconds.sum()):
            return Share(0.0, False)
        return Share(float(spent / (spent + self.seconds_left())), bool(self._timed_sets().all()))

    def seconds_left(self) -> float:
        return float((self._per_fit() * self._left).sum())

    def seconds(self, entries: Iterable[Entry]) -> float:
        """Of one fit of each. Infinite if one's method has not been timed at all."""
        places = [self._places[entry] for entry in entries]
        return float(self._per_fit()[places].sum()) if self._timed_sets()[self._method[places]].all() else math.inf

    def _timed_sets(self) -> np.ndarray:
        return np.bincount(self._method, self._timed > 0)

    def _per_fit(self) -> np.ndarray:
        measured, sets = self._seconds / np.maximum(self._timed, 1), self._timed_sets()
        pace = np.bincount(self._method, measured / self._size) / np.maximum(sets, 1)
        pace[sets == 0] = pace[sets > 0].mean() if sets.any() else 0
        return np.where(self._timed > 0, measured, pace[self._method] * self._size)
