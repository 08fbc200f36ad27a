"""One fit and its test, and the means by which a method can be tried on other rows than the run's."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from imbench.data.dataset import Dataset
from imbench.experiment.splitting.splits import Scheme
from imbench.methods.classes import TWO_CLASSES, Classes
from imbench.methods.classifier import Classifier
from imbench.methods.context import Context
from imbench.methods.fold import Fold


def all_rows(data: Dataset) -> Fold:
    return Fold(data.X, data.y, data.levels, classes_of(data), data.groups, data.times)


def classes_of(data: Dataset) -> Classes:
    return TWO_CLASSES if data.n_classes == 2 else Classes(data.labels)


@dataclass(frozen=True, eq=False)
class Trial:
    """`estimator` learns from `training`, and predicts `X`."""

    estimator: Classifier
    training: Fold
    context: Context
    X: np.ndarray
    y: np.ndarray
    rows: np.ndarray
    """The test rows' positions in the file, or -1 for a row that is not in it."""


@dataclass(frozen=True, eq=False)
class Place:
    """Where in a run a trial stands."""

    data: Dataset
    scheme: Scheme
    repeat: int
    fold: int


Staging = Callable[[Trial, Place], Trial]
"""Turns the run's trial into the one that is done. It travels with a task, so it must pickle. A run has none."""
