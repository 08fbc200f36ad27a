"""The one loop that takes a two-class sampler through any number of classes."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from imbench.methods.context import Context
from imbench.methods.fold import Fold
from imbench.methods.sampler import Resampling, Sampler
from imbench.methods.sampling.quotas import Ratio
from imbench.methods.traits import Traits

ANY_CLASSES = Traits(class_one="rarer")


class Turn(NamedTuple):
    """One class's two-class problem."""

    sampler: Sampler
    """Set to bring that class to its size."""
    part: Fold
    rows: np.ndarray | slice
    """Where the part's rows stand in the whole fold."""
    code: int
    """The class, which any new row belongs to."""


class ByClass(Sampler):
    """A sampler that aims for a `ratio`. Its `_resample` meets two classes and a number, whatever is asked of it."""

    ratio: Ratio = 1.0

    @property
    def traits(self) -> Traits:
        return ANY_CLASSES

    def _turns(self, fold: Fold) -> Iterable[Turn]:
        raise NotImplementedError

    def _resample_classes(self, fold: Fold, context: Context) -> Resampling:
        if fold.n_classes == 2 and not isinstance(self.ratio, dict):
            return super()._resample_classes(fold, context)
        return self._resample_each(fold, context)

    def _resample_each(self, fold: Fold, context: Context) -> Resampling:
        return in_turns(fold, self._turns(fold), context)


def in_turns(fold: Fold, turns: Iterable[Turn], context: Context) -> Resampling:
    """Every turn starts from the given rows, so none sees what another made. A row that any turn drops is dropped."""
    positions, stays = np.arange(len(fold)), np.ones(len(fold), bool)
    copies, added, labels = [], [fold.X[:0]], [fold.y[:0]]
    inner, counts = context.for_members(), Counter[str]()
    for sampler, part, rows, code in turns:
        done = sampler._resample(part, inner)
        times = np.bincount(done.kept, minlength=len(part))
        if not (times == 1).all():
            stays[rows] &= times > 0
            copies.append(positions[rows].repeat(np.maximum(times - 1, 0)))
        added.append(done.added)
        labels.append(np.full(len(done.added), code))
        counts.update(inner.notes.counts)
        inner.notes.counts.clear()
    context.notes.counts.update(counts)
    made = np.concatenate(labels)
    kept = with_every_class(fold, np.flatnonzero(stays), context, made)
    return Resampling(np.concatenate([kept, *copies]), np.concatenate(added), made)


def with_every_class(fold: Fold, kept: np.ndarray, context: Context, made: np.ndarray | None = None) -> np.ndarray:
    """A class that would be lost keeps all its rows. `made` holds the classes of any new rows."""
    left = np.bincount(fold.y[kept] if made is None else np.append(fold.y[kept], made), minlength=fold.n_classes)
    if np.count_nonzero(left) == len(fold.sizes):
        return kept
    if fold.n_classes == 2:
        context.notes.fell_back("cleaning was skipped to keep both classes")
        return np.arange(len(fold))
    context.notes.fell_back("cleaning spared a class that it would have removed")
    return np.union1d(kept, np.flatnonzero(left[fold.y] == 0))
