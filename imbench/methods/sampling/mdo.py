"""MDO."""

from typing import Annotated

import numpy as np
from pydantic import Field

from imbench.methods.context import Context
from imbench.methods.estimator import Count
from imbench.methods.fold import Fold
from imbench.methods.geometry.neighbours import negatives_around_positives
from imbench.methods.parameters import ParameterError
from imbench.methods.sampler import Resampling
from imbench.methods.sampling.smote import SMOTE

_FLAT = 1e-8
"""An axis along which the seeds spread less than this share of the most is only rounding."""


class MDO(SMOTE):
    """MDO: a new row is as far from its class's mean, by Mahalanobis distance, as a seed from a dense part of it.

    Abdi and Hashemi, "To combat multi-class imbalanced problems by means of over-sampling techniques", 2016. A seed
    is drawn in proportion to its neighbours of its own class, and gives the nominal values. Reconstructed: a draw
    that overshoots the seed's ellipsoid is pulled back onto it. Without two different seeds it falls back to SMOTE.

    Parameters
    ----------
    ratio, factor : float
        Positives per negative afterwards, or else the number to multiply the positives by.
    k_neighbors : int
    min_alike : int
        How many of them must share a row's class for it to be a seed.
    """

    k_neighbors: Count = 4
    min_alike: Annotated[int, Field(ge=0)] = 2

    def check_parameters(self) -> None:
        super().check_parameters()
        if self.min_alike > self.k_neighbors:
            raise ParameterError("min_alike", f"should be at most k_neighbors, {self.k_neighbors}")

    def _oversample(self, fold: Fold, count: int, context: Context) -> Resampling:
        negatives, k = negatives_around_positives(fold, self.k_neighbors)
        alike = k - negatives
        seeds, weights = fold.positives[alike >= self.min_alike], alike[alike >= self.min_alike]
        free = np.flatnonzero((fold.levels == 0) & (seeds != seeds[:1]).any(axis=0))
        if not len(free):
            return self._fall_back("MDO", fold, count, context)
        drawn = context.rng.choice(len(seeds), count, p=weights / weights.sum() if weights.any() else None)
        added = seeds[drawn]
        added[:, free] = rows_on_ellipsoids(seeds[:, free], drawn, context.rng)
        return Resampling.of(fold, added=added)


def rows_on_ellipsoids(seeds: np.ndarray, drawn: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Each principal coordinate is uniform within the drawn seed's ellipsoid, but the last, which completes it."""
    offsets = seeds - seeds[0]  # the mean of large, close values would round by more than `_FLAT`
    centre = offsets.mean(axis=0)
    whitened, spreads, axes = np.linalg.svd(offsets - centre, full_matrices=False)
    rank = np.count_nonzero(spreads > _FLAT * spreads[0])
    axes *= np.where(axes @ np.sqrt(np.arange(2, axes.shape[1] + 2)) < 0, -1, 1)[:, None]  # LAPACKs differ in sign
    directions = rng.uniform(-1, 1, (len(drawn), rank))
    used = (directions[:, :-1] ** 2).sum(axis=1)
    directions[:, -1] = np.copysign(np.sqrt(np.maximum(1 - used, 0)), directions[:, -1])
    lengths = np.linalg.norm(whitened[:, :rank], axis=1)[drawn] / np.sqrt(np.maximum(used, 1))
    return seeds[0] + centre + (directions * lengths[:, None] * spreads[:rank]) @ axes[:rank]
