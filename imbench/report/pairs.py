"""The one family of tests behind the verdict, the tables and the rank diagram: every pair of methods, with Holm."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, Self

import numpy as np

from imbench.report.stats.ranks import ALPHA, holm
from imbench.report.stats.wilcoxon import Tested, signed_ranks

Mark = Literal["better", "same", "worse"]


@dataclass(frozen=True)
class Versus:
    """One method against a reference method."""

    p: float
    holm_p: float
    mark: Mark


def mark_of(holm_p: float, lead: float) -> Mark:
    return "same" if holm_p >= ALPHA else "better" if lead > 0 else "worse"


class Pairs:
    """Each matrix has a row and a column for each of `methods`. `lead` is positive where the row's method is ahead."""

    def __init__(self, methods: Sequence[int], p: np.ndarray, lead: np.ndarray) -> None:
        self.methods, self.p, self.lead = methods, p, lead
        self._places = {method: place for place, method in enumerate(methods)}
        upper = np.triu_indices(len(methods), 1)
        self.holm_p = np.ones_like(p)
        self.holm_p[upper] = self.holm_p.T[upper] = holm(p[upper])

    @classmethod
    def of(cls, methods: Sequence[int], test: Callable[[Sequence[int], int], Tested]) -> Self:
        """`test` sets several methods against one."""
        p, lead = np.ones((2, len(methods), len(methods)))
        for place, method in enumerate(methods[:-1]):
            later = np.s_[place + 1 :]
            p[later, place], lead[later, place] = test(methods[later], method)
            p[place, later], lead[place, later] = p[later, place], -lead[later, place]
        return cls(methods, p, lead)

    @classmethod
    def across(cls, methods: Sequence[int], merit: np.ndarray) -> Self:
        """By Wilcoxon's test, on data sets by methods."""
        return cls.of(methods, lambda rivals, method: signed_ranks(merit.T[list(rivals)] - merit.T[method]))

    @property
    def alike(self) -> np.ndarray:
        return self.holm_p >= ALPHA

    def versus(self, method: int, reference: int) -> Versus:
        at = self._places[method], self._places[reference]
        return Versus(float(self.p[at]), float(self.holm_p[at]), mark_of(self.holm_p[at], self.lead[at]))

    def against(self, reference: int) -> dict[int, Versus]:
        return {method: self.versus(method, reference) for method in self.methods if method != reference}

    def retested(self, reference: int, tests: dict[int, Tested]) -> "Pairs":
        """The same family, with other tests of some methods against `reference`."""
        p, lead = self.p.copy(), self.lead.copy()
        for method, test in tests.items():
            at = self._places[method], self._places[reference]
            p[at] = p.T[at] = test.p.item()
            lead[at], lead.T[at] = test.lead.item(), -test.lead.item()
        return Pairs(self.methods, p, lead)
