"""GJ-RSMOTE."""

import numpy as np

from imbench.methods.context import Context
from imbench.methods.estimator import Count, Share
from imbench.methods.fold import Fold
from imbench.methods.geometry.clustering import members_of
from imbench.methods.geometry.mixture import Mixture, Rows, Standardiser, components_by_bic, stacked
from imbench.methods.geometry.neighbours import neighbours_among_positives
from imbench.methods.geometry.pairs import mean_distance
from imbench.methods.sampler import Resampling
from imbench.methods.sampling.oversampler import OverSampler
from imbench.methods.sampling.quotas import apportion
from imbench.methods.sampling.smote import seeds_in_clusters, uniform_draws

_BATCHES = 10
_POINTS_PER_COMPONENT = 64


class GJRSMOTE(OverSampler):
    """GJ-RSMOTE: rows in hyperspheres around sparse positives, until they distort the class's distribution.

    A baseline of the LBMSD paper, built from its outline there: a Gaussian mixture and the Jensen-Shannon divergence
    control the new rows. Reconstructed: a component's quota follows its mean pairwise distance over its size; a
    sphere reaches a random one of the seed's neighbours; rows come in ten batches.

    Parameters
    ----------
    ratio, factor : float
        Positives per negative to aim for, or else the number to multiply the positives by.
    k_neighbors : int
        The nearest positives that set a sphere's radius.
    max_components : int
        The most components to try; never more than one for every 5 positives.
    max_divergence : float
        No batch follows one that takes the mixture this many bits from that of the real positives. 1 never stops it.
    """

    k_neighbors: Count = 5
    max_components: Count = 5
    max_divergence: Share = 0.9

    def _oversample(self, fold: Fold, count: int, context: Context) -> Resampling:
        space = Standardiser(fold)
        real = space.transform(fold.positives)
        labels = components_by_bic(real, self.max_components, context.rng)
        members = members_of(labels)
        quotas = apportion(count, sparsities(fold, members), np.bincount(labels))
        seeds = context.rng.permutation(seeds_in_clusters(members, quotas, context))
        added = rows_in_spheres(fold, seeds, self.k_neighbors, context)
        allowed = rows_within_limit(real, labels, space.transform(added), labels[seeds], self.max_divergence, context)
        if allowed < count:
            context.notes.fell_back("GJ-RSMOTE stopped at its divergence limit")
        context.notes.counts["clusters"] = len(members)
        return Resampling.of(fold, added=added[:allowed])


def sparsities(fold: Fold, clusters: list[np.ndarray]) -> np.ndarray:
    return np.array([mean_distance(fold.positives[members], fold.levels) / len(members) for members in clusters])


def rows_in_spheres(fold: Fold, seeds: np.ndarray, k_neighbors: int, context: Context) -> np.ndarray:
    """A uniform point in a sphere around each seed. It spans the numeric columns in which the positives vary."""
    positives = fold.positives
    rows = positives[seeds]
    free = np.flatnonzero((fold.levels == 0) & (positives != positives[0]).any(axis=0))
    if len(free):
        neighbours = neighbours_among_positives(fold, k_neighbors)
        partners = neighbours[seeds, uniform_draws(neighbours.shape[1], len(seeds), context)]
        radii = np.linalg.norm((positives[partners] - rows)[:, free], axis=1)
        lengths = radii * context.rng.random(len(seeds)) ** (1 / len(free))
        directions = context.rng.standard_normal((len(seeds), len(free)))
        rows[:, free] += directions * (lengths / np.linalg.norm(directions, axis=1))[:, None]
    return rows


def rows_within_limit(
    real: Rows, real_labels: np.ndarray, new: Rows, new_labels: np.ndarray, limit: float, context: Context
) -> int:
    """How many new rows there are up to the first batch that passes the limit. Each is in its seed's component."""
    before = Mixture.of_labels(real, real_labels)
    Z, labels = stacked(real, new), np.concatenate([real_labels, new_labels])
    noise = context.rng.standard_normal((_POINTS_PER_COMPONENT, real.shape[1]))
    for batch in range(1, _BATCHES):
        end = len(real_labels) + -(-batch * len(new_labels) // _BATCHES)
        if before.divergence(Mixture.of_labels(Z[:end], labels[:end]), noise) > limit:
            return end - len(real_labels)
    return len(new_labels)
