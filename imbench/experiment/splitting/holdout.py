"""One training side and one test side, stratified and in whole groups."""

import numpy as np

from imbench.methods.group_folds import group_counts, spread_classes


def held_out(y: np.ndarray, groups: np.ndarray | None, share: float, rng: np.random.Generator) -> np.ndarray:
    """Mark about `share` of each class, so that both sides have it. A class of one group is trained on."""
    group, counts = group_counts(y, np.arange(len(y)) if groups is None else groups)
    wanted = counts.sum(axis=0) * share
    order = rng.permutation(len(counts))
    tested = np.zeros(len(counts), bool)
    undecided = np.ones(len(counts), bool)

    def deal(label: int, members: np.ndarray, goal: float | None = None) -> None:
        queue = order[(members & undecided)[order]]
        in_test, in_training = counts[tested, label].sum(), counts[~tested & ~undecided, label].sum()
        goal = wanted[label] - in_test if goal is None else goal
        taken = int(np.abs(np.cumsum([0, *counts[queue, label]]) - goal - 1e-9).argmin())
        taken = min(max(taken, int(in_test == 0)), max(len(queue) - int(in_training == 0), 0))
        tested[queue[:taken]] = True
        undecided[queue] = False

    if counts.shape[1] == 2:
        # Groups with both classes are dealt first, then each class is topped up from the groups that hold it alone.
        mixed, rare = counts.min(axis=1) > 0, int(wanted.argmin())
        deal(rare, mixed, counts[mixed, rare].sum() * share)
    holders = np.count_nonzero(counts, axis=0)
    for label in np.argsort(holders, kind="stable").tolist():
        deal(label, counts[:, label] > 0)
    spread = spread_classes(tested.astype(np.int64), counts, 2).astype(bool)
    for held in (counts > 0).T:
        if spread[held].all():  # being learnt comes before being tested
            spread[held.argmax()] = False
    return spread[group]
