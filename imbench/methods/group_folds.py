"""Dealing whole groups into folds, with the classes spread as evenly as the groups allow."""

import heapq
from itertools import product

import numpy as np


def group_counts(y: np.ndarray, groups: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each row's group as 0, 1, 2, ..., and the number of rows of each group and class."""
    group = np.unique(groups, return_inverse=True)[1]
    counts = np.zeros((group.max() + 1, y.max() + 1), np.int64)
    np.add.at(counts, (group, y), 1)
    return group, counts


def assign_groups(y: np.ndarray, n_folds: int, rng: np.random.Generator, groups: np.ndarray) -> np.ndarray:
    """Each group joins the fold that has the least of the rarest class in the group."""
    group, counts = group_counts(y, groups)
    counts = counts[:, np.argsort(counts.sum(axis=0), kind="stable")]
    rarest = (counts > 0).argmax(axis=1)
    # Mixed groups go first, so that no fold is left short of a class. Large ones tend to go early, for even folds.
    order = np.lexsort((-counts.sum(axis=1) * rng.random(len(counts)), -np.count_nonzero(counts, axis=1)))
    fold_of_group = np.empty(len(counts), np.int64)
    held = np.zeros((n_folds, counts.shape[1]), np.int64)
    for label in range(counts.shape[1]):
        members = order[rarest[order] == label]
        lightest = sorted((int(held[fold, label]), int(held[fold].sum()), fold) for fold in range(n_folds))
        for member, own, size in zip(members, counts[members, label], counts[members].sum(axis=1), strict=True):
            of_class, rows, fold = lightest[0]
            heapq.heapreplace(lightest, (of_class + int(own), rows + int(size), fold))
            fold_of_group[member] = fold
        np.add.at(held, fold_of_group[members], counts[members])
    return spread_classes(fold_of_group, counts, n_folds)[group]


def spread_classes(fold_of_group: np.ndarray, counts: np.ndarray, n_folds: int) -> np.ndarray:
    """Of three classes or more, one may have followed others into a single fold. Move a group of it, if one can go."""
    if counts.shape[1] <= 2:
        return fold_of_group
    holds, folds = counts > 0, fold_of_group.copy()
    holders = np.array([holds[folds == fold].sum(axis=0) for fold in range(n_folds)])
    for code in np.flatnonzero((np.count_nonzero(holders, axis=0) == 1) & (holders.sum(axis=0) > 1)):
        members = np.flatnonzero(holds[:, code])
        for member, fold in product(members[np.argsort(counts[members].sum(axis=1))], np.argsort(holders.sum(axis=1))):
            moved = holders.copy()
            moved[folds[member]] -= holds[member]
            moved[fold] += holds[member]
            before, after = (np.count_nonzero(each, axis=0) > 1 for each in (holders, moved))
            if after[code] > before[code] and (after >= before).all():
                holders, folds[member] = moved, fold
                break
    return folds
