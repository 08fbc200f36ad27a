"""Two methods on the folds of one data set, whose overlapping training sets make the plain t-test overconfident."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from imbench.report.stats.ranks import ALPHA, settle


@dataclass(frozen=True)
class Difference:
    """Mean differences with Nadeau and Bengio's (2003) corrected standard error. An entry for each pair of methods."""

    mean: np.ndarray
    error: np.ndarray
    degrees: int

    @classmethod
    def of(cls, differences: np.ndarray, test_to_train: float) -> Self:
        """The folds lie along the last axis."""
        n = differences.shape[-1]
        differences = settle(differences)
        variance = np.where(np.ptp(differences, axis=-1), differences.var(axis=-1, ddof=1), 0.0)
        return cls(differences.mean(axis=-1), np.sqrt(variance * (1 / n + test_to_train)), n - 1)

    @property
    def p(self) -> np.ndarray:
        """Of the corrected resampled t-test, two-sided."""
        # Without error t is infinite, and its p of 0 would overstate: give the chance that all folds agree in sign.
        agreeing = np.where(self.mean, 0.5**self.degrees, 1.0)
        return np.where(self.error, 2 * self._chance_beyond(np.abs(self.mean)), agreeing)

    @property
    def interval(self) -> tuple[np.ndarray, np.ndarray]:
        from scipy.special import stdtrit

        half = self.error * float(stdtrit(self.degrees, 1 - ALPHA / 2))
        return self.mean - half, self.mean + half

    def posterior(self, rope: float) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The Bayesian correlated t-test (Corani and Benavoli 2015): P(above rope), P(within ±rope), P(below -rope)."""
        above, below = self._chance_beyond(rope - self.mean), self._chance_beyond(rope + self.mean)
        return above, np.maximum(0.0, 1 - above - below), below

    def _chance_beyond(self, distance: np.ndarray) -> np.ndarray:
        from scipy.special import stdtr

        return np.where(self.error, stdtr(self.degrees, -distance / np.where(self.error, self.error, 1)), distance < 0)
