"""Small folds for the sampler tests, and the plain twin of every distance."""

from pathlib import Path

import numpy as np
from hypothesis import strategies as st

from imbench.data.loading import load_dataset
from imbench.methods.classes import Classes
from imbench.methods.context import Context
from imbench.methods.fold import Fold
from imbench.methods.registry import method_class


def fold_of(negatives, positives, levels=None):
    """The negatives come first. A flat list is one column."""
    X = np.array([*negatives, *positives], float).reshape(len(negatives) + len(positives), -1)
    y = np.repeat([0, 1], [len(negatives), len(positives)])
    return Fold(X, y, np.array(levels or [0] * X.shape[1]))


def overlapping(seed=0, negatives=240, positives=45, columns=4):
    """Two shuffled Gaussian classes, with no two distances equal."""
    rng = np.random.default_rng(seed)
    y = rng.permutation(np.repeat([0, 1], [negatives, positives]))
    return Fold(rng.normal(size=(len(y), columns)) + y[:, None], y, np.zeros(columns, np.int64))


def several_classes(sizes, seed=0, spacing=1.5, columns=3):
    """Shuffled Gaussian classes of these sizes, labelled "a", "b", ..., round the corners of a cube."""
    rng = np.random.default_rng(seed)
    y = rng.permutation(np.repeat(np.arange(len(sizes)), sizes))
    X = rng.normal(size=(len(y), columns)) + spacing * (y[:, None] >> np.arange(columns) & 1)
    return Fold(X, y, np.zeros(columns, np.int64), Classes(tuple(chr(97 + code) for code in range(len(sizes)))))


def case(name):
    data = load_dataset(str(Path(__file__).parents[1] / "cases" / f"{name}.csv"))
    return Fold(data.X, data.y, data.levels)


def resample(name, fold, seed=0, **parameters):
    """What the sampler did, and its notes."""
    context = Context(seed)
    return method_class(name)(**parameters).resample_fold(fold, context), context.notes


def squared_distances(A, B, levels):
    total = np.zeros((len(A), len(B)))
    for column, count in enumerate(levels):
        gaps = A[:, column, None] - B[:, column]
        total += gaps != 0 if count else gaps * gaps
    return total


@st.composite
def awkward_rows(draw, most_rows=200):
    """Rows and levels, with ties, duplicates, far clumps and extreme scales."""
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    n, width = rng.integers(1, most_rows), rng.integers(1, 12)
    X = rng.normal(size=(n, width))
    if draw(st.booleans()):
        X = X.round()
    if draw(st.booleans()):
        X += 1e7 * rng.integers(2, size=(n, 1))
    X *= draw(st.sampled_from([1, 0.1, 1e-30, 1e30]))
    levels = rng.choice([0, 0, 2, 50], width) * draw(st.booleans())
    X[:, levels > 0] = (rng.random((n, width)) * levels).astype(int)[:, levels > 0]
    return (X[rng.integers(n // 4 + 1, size=n)] if draw(st.booleans()) else X), levels
