"""SOUP."""

import numpy as np

from imbench.methods.context import Context
from imbench.methods.estimator import Count
from imbench.methods.fold import Fold
from imbench.methods.geometry.neighbours import nearest_to_rows
from imbench.methods.sampler import Resampling, Sampler
from imbench.methods.sampling.by_class import ANY_CLASSES
from imbench.methods.traits import Traits


class SOUP(Sampler):
    """SOUP: all classes meet at one size. Large ones lose their least safe rows, and small ones copy their safest.

    Janicka, Lango and Stefanowski, "Using information on class interrelations to improve classification of multiclass
    imbalanced data: a new resampling algorithm", 2019, as multi-imbalance has it. A row is the safer the more alike
    in size its neighbours' classes are to its own. The size lies midway between the classes next to the median.

    Parameters
    ----------
    k_neighbors : int
    """

    k_neighbors: Count = 7

    @property
    def traits(self) -> Traits:
        return ANY_CLASSES

    def _resample(self, fold: Fold, context: Context) -> Resampling:
        sizes, kept = fold.class_counts, np.arange(len(fold))
        goal = common_size(sizes[sizes > 0])
        # Each class is judged among the rows that the classes before it have left.
        for code in (code for code in fold.by_size if sizes[code] > goal):
            rows, safety = safe_levels(fold.take(kept), code, self.k_neighbors)
            kept = np.delete(kept, rows[np.argsort(safety, kind="stable")[: len(rows) - goal]])
        for code in (code for code in reversed(fold.by_size) if sizes[code] < goal):
            rows, safety = safe_levels(fold.take(kept), code, self.k_neighbors)
            kept = np.append(kept, np.resize(kept[rows[np.argsort(-safety, kind="stable")]], goal - len(rows)))
        return Resampling.of(fold, kept=kept)


def common_size(sizes: np.ndarray) -> int:
    """Where no class is on one side of the median, it is the mean of those on the other."""
    median = np.median(sizes)
    small, large = sizes[sizes < median], sizes[sizes > median]
    if len(small) and len(large):
        return int(small.max() + large.min()) // 2
    return int((small if len(small) else large if len(large) else sizes).mean())


def safe_levels(fold: Fold, code: int, k: int) -> tuple[np.ndarray, np.ndarray]:
    """A class's rows, and for each the mean over its neighbours of the smaller class's size over the larger's."""
    rows, sizes = np.flatnonzero(fold.y == code), fold.class_counts
    likeness = np.minimum(sizes, sizes[code]) / np.maximum(sizes, sizes[code])
    around = fold.y[nearest_to_rows(fold.X, fold.levels, k, rows)[0]]
    return rows, likeness[around].mean(axis=1).round(12)  # so that the order of the sum breaks no tie
