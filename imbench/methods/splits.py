"""Splitting rows into training and test sides, for the experiment's folds and for a tuner's inner ones."""

import numpy as np

from imbench.methods.fold import Fold
from imbench.methods.group_folds import assign_groups, group_counts

Split = tuple[np.ndarray, np.ndarray]
"""The positions of the training rows and of the test rows, each ascending."""


def assign_folds(y: np.ndarray, n_folds: int, rng: np.random.Generator, groups: np.ndarray | None = None) -> np.ndarray:
    """The test fold of each row: stratified and shuffled, with a group's rows in one fold.

    With two classes and at most `most_folds` folds, every fold holds both. Of more classes a small one misses some
    folds, but is spread over two at least, so that every training side has it.
    """
    if groups is not None:
        return assign_groups(y, n_folds, rng, groups)
    shuffled = rng.permutation(len(y))
    folds = np.empty(len(y), np.int64)
    folds[shuffled[np.argsort(y[shuffled], kind="stable")]] = np.arange(len(y)) % n_folds
    return folds


def holders_of(y: np.ndarray, groups: np.ndarray | None = None) -> np.ndarray:
    """The number of rows, or of groups, that hold each class."""
    return np.bincount(y) if groups is None else np.count_nonzero(group_counts(y, groups)[1], axis=0)


def most_folds(y: np.ndarray, groups: np.ndarray | None = None) -> int:
    """The number of rows, or of groups, that hold the scarcest class. It is 0 where there is one class."""
    holders = holders_of(y, groups)
    present = holders[holders > 0]
    return int(present.min()) if len(present) > 1 else 0


def most_pooled_folds(y: np.ndarray, groups: np.ndarray | None = None) -> int:
    """For folds that are scored together, and so need not hold every class: one for each row or group.

    It is 0 unless two classes can be both learnt and tested.
    """
    if np.count_nonzero(holders_of(y, groups) > 1) < 2:
        return 0
    return len(y if groups is None else np.unique(groups))


def can_serve(y: np.ndarray, split: Split, n_classes: int) -> bool:
    """Training needs two classes. So does a test side, unless there are more, whose folds are scored together."""
    train, test = split
    return has_two_classes(y[train]) and (len(test) > 0 if n_classes > 2 else has_two_classes(y[test]))


def split_at(folds: np.ndarray, fold: int) -> Split:
    """Test on the rows of one fold, and train on the rest."""
    tested = folds == fold
    return np.flatnonzero(~tested), np.flatnonzero(tested)


def assign_periods(times: np.ndarray, n_folds: int) -> np.ndarray:
    """Cut the rows by time into periods -1, 0, ..., n_folds - 1 of about equal size. Equal times stay together."""
    distinct, moment, sizes = np.unique(times, return_inverse=True, return_counts=True)
    before = np.cumsum(sizes) - sizes
    starts = np.searchsorted(before, np.arange(1, n_folds + 1) * len(times) // (n_folds + 1))
    # Where many rows share a time, move the cuts apart so that no period is empty.
    steps = np.arange(n_folds)
    starts = np.minimum(np.maximum.accumulate(np.maximum(starts, 1) - steps), len(distinct) - n_folds) + steps
    return np.searchsorted(starts, moment, side="right") - 1


def split_in_time(periods: np.ndarray, fold: int, groups: np.ndarray | None = None) -> Split:
    """Test on one period, and train on the earlier rows that belong to none of its groups."""
    tested, earlier = periods == fold, periods < fold
    if groups is not None:
        earlier &= ~np.isin(groups, groups[tested])
    return np.flatnonzero(earlier), np.flatnonzero(tested)


def has_two_classes(y: np.ndarray) -> bool:
    return len(y) > 0 and bool((y != y[0]).any())


def inner_splits(fold: Fold, n_folds: int, rng: np.random.Generator) -> list[Split]:
    """Splits of a training fold that respect its groups and times, each of which `can_serve`.

    There are fewer than `n_folds` where a class is too scarce, and none where no such split exists.
    """
    if fold.times is None:
        if fold.n_classes > 2:
            return _inner_splits_of_many(fold, n_folds, rng)
        n_folds = min(n_folds, most_folds(fold.y, fold.groups))
        if n_folds < 2:
            return []
        folds = assign_folds(fold.y, n_folds, rng, fold.groups)
        return [split_at(folds, number) for number in range(n_folds)]
    for count in range(n_folds, 0, -1):
        periods = assign_periods(fold.times, count)
        splits = [split_in_time(periods, number, fold.groups) for number in range(count)]
        if all(can_serve(fold.y, split, fold.n_classes) for split in splits) and has_two_classes(fold.y[periods >= 0]):
            return splits
    return []


def _inner_splits_of_many(fold: Fold, n_folds: int, rng: np.random.Generator) -> list[Split]:
    """A class's only row or group is never tested: no candidate could get it right, and every G-mean would be 0."""
    lone = (holders_of(fold.y, fold.groups) == 1)[fold.y]
    rows = np.flatnonzero(~(lone if fold.groups is None else np.isin(fold.groups, fold.groups[lone])))
    y, groups = fold.y[rows], None if fold.groups is None else fold.groups[rows]
    if not has_two_classes(y):
        return []
    n_folds = min(n_folds, len(y if groups is None else np.unique(groups)))
    folds = np.full(len(fold), -1)
    folds[rows] = assign_folds(y, n_folds, rng, groups)
    splits = [split_at(folds, number) for number in range(n_folds)]
    return splits if n_folds > 1 and all(can_serve(fold.y, split, fold.n_classes) for split in splits) else []
