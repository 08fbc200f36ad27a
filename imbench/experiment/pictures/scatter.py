"""What a sampler does to a data set, in two dimensions."""

from collections.abc import Callable
from typing import Any

import numpy as np

from imbench.data.dataset import Dataset
from imbench.experiment.resampling import Whole, resample_whole
from imbench.methods.geometry.encoding import OneHot
from imbench.methods.preparation import Scale
from imbench.methods.sampler import Sampler
from imbench.results.figures import ClassPoints, Scatter

MOST_POINTS = 2_000
"""Of each kind. More would only cover each other."""
MOST_CLASSES = 12


def scatter_of(dataset: Dataset, sampler: Sampler, method_name: str, scale: Scale, seed: int) -> Scatter:
    return project(dataset, resample_whole(dataset, sampler, scale, seed), method_name)


def project(dataset: Dataset, whole: Whole, method_name: str) -> Scatter:
    fold, resampling = whole.fold, whole.resampling
    axes, to_plane = _plane(dataset, whole)

    def points(rows: np.ndarray, most: int | None = None) -> Any:
        return [tuple(point) for point in to_plane(thinned(rows, most or MOST_POINTS)).tolist()]

    copies = np.bincount(resampling.kept, minlength=len(fold))
    repeated = np.repeat(np.arange(len(fold)), np.maximum(copies - 1, 0))
    added = np.vstack([fold.X[repeated], resampling.added])
    scatter = Scatter(dataset=dataset.name, method=method_name, axes=axes, dropped=points(fold.X[copies == 0]))
    if dataset.n_classes == 2:
        scatter.negatives, scatter.positives = (points(fold.X[(copies > 0) & (fold.y == code)]) for code in (0, 1))
        scatter.added = points(added)
        return scatter
    labels = list(dataset.labels)
    if len(labels) > MOST_CLASSES:
        labels[MOST_CLASSES - 1 :] = [f"{len(labels) - MOST_CLASSES + 1} smaller classes"]
    old, new = (np.minimum(y, len(labels) - 1) for y in (fold.y, np.r_[fold.y[repeated], resampling.added_labels]))
    most = 2 * MOST_POINTS // len(labels)
    for code, label in enumerate(labels):
        kept = points(fold.X[(copies > 0) & (old == code)], most)
        scatter.classes.append(ClassPoints(label=label, kept=kept, added=points(added[new == code], most)))
    return scatter


def _plane(dataset: Dataset, whole: Whole) -> tuple[tuple[str, str], Callable[[np.ndarray], np.ndarray]]:
    """Two numeric columns are drawn as they are. Otherwise the axes are the principal components of the old rows.

    Nominal columns count only where fewer than two are numeric, since they would collapse the rows into a few dots.
    """
    fold = whole.fold
    numeric = np.flatnonzero(fold.levels == 0)
    if len(numeric) == 2:
        axes = (dataset.features[numeric[0]].name, dataset.features[numeric[1]].name)
        return axes, lambda rows: whole.preparation.restore(rows)[:, numeric]
    encode = OneHot(fold).dense_or_sparse if len(numeric) < 2 else lambda rows: rows[:, numeric]
    centre, components = _principal_components(encode(thinned(fold.X, MOST_POINTS)))
    axes = ("first principal component", "second principal component")
    return axes, lambda rows: encode(rows) @ components - centre @ components


def thinned(rows: np.ndarray, most: int) -> np.ndarray:
    if len(rows) <= most:
        return rows
    return rows[np.random.default_rng(0).choice(len(rows), most, replace=False)]


def _principal_components(X: Any) -> tuple[np.ndarray, np.ndarray]:
    """The mean and two columns, of a dense or sparse matrix. The second is zero for data of one dimension."""
    centre = X.mean(axis=0)
    if isinstance(X, np.ndarray):
        directions = np.linalg.svd(X - centre, full_matrices=False)[2][:2]
    else:
        from sklearn.decomposition import PCA

        directions = PCA(2, svd_solver="arpack", random_state=0).fit(X).components_
    components = np.zeros((X.shape[1], 2))
    for place, direction in enumerate(directions):
        components[:, place] = direction * np.sign(direction[np.abs(direction).argmax()])  # the sign is arbitrary
    return centre, components
