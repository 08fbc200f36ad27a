"""The training and test rows of every fold. They depend on the seed, the data and the repeat alone."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from imbench.data.dataset import Dataset
from imbench.errors import InputError
from imbench.experiment.config.reading import Validation
from imbench.methods import splits
from imbench.methods.context import derive_seed


@dataclass(frozen=True)
class Scheme:
    """How one data set is really split."""

    kind: Literal["folds", "holdout", "partitions", "time"]
    folds: int
    seed: int
    test_share: float = 0.0

    def assign(self, data: Dataset, repeat: int) -> np.ndarray:
        """The test fold of each row, or -1 for a row that is never tested."""
        if self.kind == "partitions" and data.partitions is not None:
            return data.partitions
        if self.kind == "time" and data.times is not None:
            return splits.assign_periods(data.times, self.folds)
        rng = np.random.default_rng(derive_seed(self.seed, data.fingerprint, repeat, "split"))
        if self.kind == "holdout":
            return _held_out(data, self.test_share, rng).astype(np.int64) - 1
        return splits.assign_folds(data.y, self.folds, rng, data.groups)

    def split(self, data: Dataset, assigned: np.ndarray, fold: int) -> splits.Split:
        if self.kind == "time":
            return splits.split_in_time(assigned, fold, data.groups)
        return splits.split_at(assigned, fold)

    def fit_seed(self, data: Dataset, repeat: int, fold: int) -> int:
        """The same for every method. Each step derives its own from it, by role."""
        return derive_seed(self.seed, data.fingerprint, repeat, fold, "fit")


def choose_scheme(data: Dataset, cv: Validation, seed: int) -> tuple[Scheme, list[str]]:
    """The scheme that `data` allows, and footnotes on how it departs from `cv`."""
    most, scarce = _scarcest(data)
    if most < 2:
        raise InputError(
            f"{data.source or data.name}: {scarce}, and a split needs at least 2. "
            "Add rows of that class, or name another with `positive:`."
        )
    if cv.holdout:
        return Scheme("holdout", 1, seed, cv.holdout), []
    if cv.time:
        scheme = _checked(Scheme("time", cv.folds, seed), data, "Use fewer `folds`, or split without `time`.")
        return scheme, _rows_lost_to_groups(scheme, data)
    if cv.partitions and data.partitions is not None:
        scheme = Scheme("partitions", int(data.partitions.max()) + 1, seed)
        return _checked(scheme, data, "Use `cv: {folds: 5}` for this set."), []
    folds = min(cv.folds, most)
    notes = [f"{folds} folds in place of {cv.folds}, since {scarce}."] if folds < cv.folds else []
    if cv.partitions:
        notes.append("Stratified folds stand in for KEEL's partitions.")
    return Scheme("folds", folds, seed), notes


def _rows_lost_to_groups(scheme: Scheme, data: Dataset) -> list[str]:
    periods = scheme.assign(data, 0)
    earlier = sum(int((periods < fold).sum()) for fold in range(scheme.folds))
    lost = earlier - sum(len(scheme.split(data, periods, fold)[0]) for fold in range(scheme.folds))
    if not lost:
        return []
    return [
        f"Over all folds, {lost:,} of {earlier:,} training rows ({lost / earlier:.0%}) are left out, "
        "since their group is tested."
    ]


def _scarcest(data: Dataset) -> tuple[int, str]:
    """How many rows or groups hold the scarcer class, and a phrase that says so."""
    if data.groups is None:
        holders, unit = np.bincount(data.y, minlength=2), "row"
    else:
        holders, unit = np.count_nonzero(splits.group_counts(data.y, data.groups)[1], axis=0), "group"
    side, label = ("positive", data.positive_label) if holders[1] <= holders[0] else ("negative", data.negative_label)
    count = int(holders.min())
    return count, f"the {side} class '{label}' has {count} {unit if count == 1 else unit + 's'}"


def _checked(scheme: Scheme, data: Dataset, remedy: str) -> Scheme:
    """Refuse a split that is given, not drawn, if a side lacks a class or a group stands on both."""
    assigned = scheme.assign(data, 0)
    for fold in range(scheme.folds):
        train, test = scheme.split(data, assigned, fold)
        place = f"{data.source or data.name}: fold {fold} by {scheme.kind}"
        for side, rows in (("training", train), ("test", test)):
            if not splits.has_two_classes(data.y[rows]):
                held = "no rows" if len(rows) == 0 else "only one class"
                if data.groups is not None and side == "training":
                    held += ", once the tested groups are left out"
                raise InputError(f"{place}: its {side} side has {held}. {remedy}")
        if data.groups is not None and np.isin(data.groups[test], data.groups[train]).any():
            raise InputError(f"{place}: a group stands on both sides. {remedy}")
    return scheme


def _held_out(data: Dataset, share: float, rng: np.random.Generator) -> np.ndarray:
    """Mark about `share` of each class, in whole groups, so that both sides have both classes."""
    group, counts = splits.group_counts(data.y, np.arange(len(data.y)) if data.groups is None else data.groups)
    wanted = counts.sum(axis=0) * share
    order = rng.permutation(len(counts))
    tested = np.zeros(len(counts), bool)
    undecided = np.ones(len(counts), bool)
    # Groups with both classes are dealt first, then each class is topped up from the groups that hold it alone.
    mixed = counts.min(axis=1) > 0
    rare = int(wanted.argmin())
    for label, members in ((rare, mixed), (0, ~mixed & (counts[:, 0] > 0)), (1, ~mixed & (counts[:, 1] > 0))):
        queue = order[members[order]]
        in_test, in_training = counts[tested, label].sum(), counts[~tested & ~undecided, label].sum()
        goal = counts[queue, label].sum() * share if members is mixed else wanted[label] - in_test
        taken = int(np.abs(np.cumsum([0, *counts[queue, label]]) - goal - 1e-9).argmin())
        taken = min(max(taken, int(in_test == 0)), max(len(queue) - int(in_training == 0), 0))
        tested[queue[:taken]] = True
        undecided[queue] = False
    return tested[group]
