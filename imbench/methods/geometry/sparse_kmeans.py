"""The steps of `kmeans` by matrix products, for sparse rows."""

import math
from typing import TYPE_CHECKING

import numpy as np

from imbench.methods.geometry.clustering import MAX_ITERATIONS, TOLERANCE, draws_for_starts, rows_to_learn_from

if TYPE_CHECKING:
    from scipy.sparse import csr_array


def sparse_kmeans(X: "csr_array", k: int, rng: np.random.Generator) -> np.ndarray:
    """The labels that `kmeans` gives the dense form from the same generator, unless rounding decides a tie."""
    n = X.shape[0]
    k, enough = min(k, n), rows_to_learn_from(k)
    if n <= enough:
        labels = _lloyd(X, k, rng)[0]
    else:
        sampled, centres = _lloyd(X[rng.choice(n, enough, replace=False)], k, rng)
        labels = _squared_distances(X, centres[np.unique(sampled)]).argmin(axis=0)
    return np.unique(labels, return_inverse=True)[1]


def _lloyd(X: "csr_array", k: int, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    centres = X[_starts(X, draws_for_starts(k, rng))].toarray()
    squares, inertia = _squared_distances(X, centres), math.inf
    for _ in range(MAX_ITERATIONS):
        labels = squares.argmin(axis=0)
        used = np.unique(labels)
        members = 1.0 * (labels == used[:, None])
        centres[used] = members @ X / members.sum(axis=1, keepdims=True)
        squares = _squared_distances(X, centres)
        before, inertia = inertia, squares[labels, np.arange(len(labels))].sum()
        if inertia >= before * (1 - TOLERANCE):
            break
    return labels, centres


def _starts(X: "csr_array", draws: np.ndarray) -> list[int]:
    starts = [int(draws[0, 0] * X.shape[0])]
    nearest = _squared_distances(X, X[starts].toarray())[0]
    for attempts in draws[1:]:
        if not nearest.any():
            break
        candidates = nearest.cumsum()[:-1].searchsorted(attempts * nearest.sum(), side="right")
        trials = np.minimum(_squared_distances(X, X[candidates].toarray()), nearest)
        best = trials.sum(axis=1).argmin()
        starts.append(int(candidates[best]))
        nearest = trials[best]
    return starts


def _squared_distances(X: "csr_array", centres: np.ndarray) -> np.ndarray:
    """A line for each centre. What is no more than rounding is 0, so that equal rows stay equal."""
    norms = (X * X).sum(axis=1) + (centres * centres).sum(axis=1, keepdims=True)
    squares = norms - 2 * centres @ X.T
    return np.where(squares > 1e-12 * norms, squares, 0.0)
