"""What a sampler does to a data set, in two dimensions."""

from typing import Any

import numpy as np

from imbench.data.dataset import Dataset
from imbench.experiment.resampling import Whole, resample_whole
from imbench.methods.geometry.encoding import OneHot
from imbench.methods.preparation import Scale
from imbench.methods.sampler import Sampler
from imbench.results.figures import Scatter

MOST_POINTS = 2_000
"""Of each kind. More would only cover each other."""


def scatter_of(dataset: Dataset, sampler: Sampler, method_name: str, scale: Scale, seed: int) -> Scatter:
    return project(dataset, resample_whole(dataset, sampler, scale, seed), method_name)


def project(dataset: Dataset, whole: Whole, method_name: str) -> Scatter:
    """Two numeric columns are drawn as they are. Otherwise the axes are the principal components of the old rows.

    Nominal columns count only where fewer than two are numeric, since they would collapse the rows into a few dots.
    """
    fold, resampling = whole.fold, whole.resampling
    copies = np.bincount(resampling.kept, minlength=len(fold))
    kinds = {
        "negatives": _thinned(fold.X[(copies > 0) & (fold.y == 0)]),
        "positives": _thinned(fold.X[(copies > 0) & (fold.y == 1)]),
        "dropped": _thinned(fold.X[copies == 0]),
        "added": _thinned(np.vstack([np.repeat(fold.X, np.maximum(copies - 1, 0), axis=0), resampling.added])),
    }
    numeric = np.flatnonzero(fold.levels == 0)
    if len(numeric) == 2:
        axes = (dataset.features[numeric[0]].name, dataset.features[numeric[1]].name)
        points = {kind: whole.preparation.restore(rows)[:, numeric] for kind, rows in kinds.items()}
    else:
        encode = OneHot(fold).dense_or_sparse if len(numeric) < 2 else lambda rows: rows[:, numeric]
        centre, components = _principal_components(encode(_thinned(fold.X)))
        axes = ("first principal component", "second principal component")
        points = {kind: encode(rows) @ components - centre @ components for kind, rows in kinds.items()}
    return Scatter(dataset=dataset.name, method=method_name, axes=axes, **{k: p.tolist() for k, p in points.items()})


def _thinned(rows: np.ndarray) -> np.ndarray:
    if len(rows) <= MOST_POINTS:
        return rows
    return rows[np.random.default_rng(0).choice(len(rows), MOST_POINTS, replace=False)]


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
