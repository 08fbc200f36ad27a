"""Telling the real rows of a resampled set from the made ones. It goes by value, and so works for any sampler."""

import numpy as np

from imbench.methods.fold import Fold


def origins_of(real: Fold, resampled: Fold) -> np.ndarray:
    """Each resampled row's position among the real ones, or -1. A real row is found once: a further copy is made."""
    known, sought = _hashes(real.X, real.y), _hashes(resampled.X[:, : real.X.shape[1]], resampled.y)
    known_order, order = known.argsort(kind="stable"), sought.argsort(kind="stable")
    known, sought = known[known_order], sought[order]
    equals_before = np.arange(len(sought)) - sought.searchsorted(sought)
    places = known.searchsorted(sought) + equals_before
    found = places < known.searchsorted(sought, side="right")
    origins = np.full(len(sought), -1)
    origins[order[found]] = known_order[places[found]]
    return origins


def _hashes(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    return np.fromiter(map(hash, map(np.ndarray.tobytes, X)), np.int64, len(X)) ^ y
