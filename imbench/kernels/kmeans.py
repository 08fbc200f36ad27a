"""k-means, with 0/1 distances and modes in nominal columns.

Distances are taken over `columns`, the transposed rows, so that the inner loops use vector instructions.
"""

import numpy as np

from imbench.kernels.compiler import helper, kernel

_MOST_COUNTS = 2**18  # clusters take turns, since a table of all clusters and levels can be huge


@helper
def _distances(columns: np.ndarray, levels: np.ndarray, point: np.ndarray, out: np.ndarray) -> None:
    for row in range(len(out)):
        out[row] = 0.0
    for column in range(len(levels)):
        value = point[column]
        if levels[column]:
            for row in range(len(out)):
                out[row] += 1.0 if columns[column, row] != value else 0.0
        else:
            for row in range(len(out)):
                gap = columns[column, row] - value
                out[row] += gap * gap


@kernel
def choose_starts(X: np.ndarray, columns: np.ndarray, levels: np.ndarray, draws: np.ndarray) -> np.ndarray:
    """Greedy k-means++: a start for each row of `draws`, the best of as many candidates as it has columns.

    Returns fewer where the distinct rows run out.
    """
    n = len(X)
    starts, nearest, trial, best = np.empty(len(draws), np.int64), np.empty(n), np.empty(n), np.empty(n)
    starts[0] = int(draws[0, 0] * n)
    _distances(columns, levels, X[starts[0]], nearest)
    total = 0.0
    for row in range(n):
        total += nearest[row]
    for cluster in range(1, len(draws)):
        if total == 0.0:
            return starts[:cluster]
        lowest = np.inf
        for attempt in range(draws.shape[1]):
            candidate, left = 0, draws[cluster, attempt] * total - nearest[0]
            while left >= 0.0 and candidate < n - 1:
                candidate += 1
                left -= nearest[candidate]
            _distances(columns, levels, X[candidate], trial)
            remaining = 0.0
            for row in range(n):
                trial[row] = trial[row] if trial[row] < nearest[row] else nearest[row]
                remaining += trial[row]
            if attempt == 0 or remaining < lowest:
                starts[cluster], lowest, best, trial = candidate, remaining, trial, best
        total, nearest, best = lowest, best, nearest
    return starts


@kernel
def move_centres(X: np.ndarray, levels: np.ndarray, labels: np.ndarray, centres: np.ndarray) -> float:
    """Move each centre that has rows to their mean or mode. Return the sum of squared distances to the new centres."""
    k, width = centres.shape
    sizes, sums, squares = np.empty(k, np.int64), np.empty((k, width)), np.empty((k, width))
    for cluster in range(k):
        sizes[cluster] = 0
    for row in range(len(X)):
        cluster = labels[row]
        if sizes[cluster] == 0:  # sums start from a member, so a constant column stays exactly constant
            for column in range(width):
                centres[cluster, column], sums[cluster, column], squares[cluster, column] = X[row, column], 0.0, 0.0
        sizes[cluster] += 1
        for column in range(width):
            gap = X[row, column] - centres[cluster, column]
            sums[cluster, column] += gap
            squares[cluster, column] += gap * gap
    inertia = 0.0
    for column in range(width):
        if levels[column]:
            inertia += _move_to_modes(X, column, levels[column], labels, centres)
            continue
        for cluster in range(k):
            if sizes[cluster]:
                shift = sums[cluster, column] / sizes[cluster]
                centres[cluster, column] += shift
                inertia += squares[cluster, column] - shift * sums[cluster, column]
    return inertia


@helper
def _move_to_modes(X: np.ndarray, column: int, n_levels: int, labels: np.ndarray, centres: np.ndarray) -> int:
    """The lowest level wins a tie. Returns the number of rows that differ from their centre."""
    at_once = min(len(centres), max(1, _MOST_COUNTS // n_levels))
    counts, differing = np.empty(at_once * n_levels, np.int64), len(X)
    for first in range(0, len(centres), at_once):
        for place in range(len(counts)):
            counts[place] = 0
        for row in range(len(X)):
            if first <= labels[row] < first + at_once:
                counts[(labels[row] - first) * n_levels + int(X[row, column])] += 1
        for cluster in range(first, min(first + at_once, len(centres))):
            most, start = 0, (cluster - first) * n_levels
            for level in range(n_levels):
                if counts[start + level] > most:
                    most, centres[cluster, column] = counts[start + level], level
            differing -= most
    return differing


@kernel
def assign_rows(columns: np.ndarray, levels: np.ndarray, centres: np.ndarray, labels: np.ndarray) -> None:
    """Label each row with its nearest centre, the lower on a tie."""
    nearest, trial = np.empty(len(labels)), np.empty(len(labels))
    for row in range(len(labels)):
        nearest[row], labels[row] = np.inf, 0
    for cluster in range(len(centres)):
        _distances(columns, levels, centres[cluster], trial)
        for row in range(len(labels)):
            distance, so_far, label = trial[row], nearest[row], labels[row]
            nearest[row] = distance if distance < so_far else so_far
            labels[row] = cluster if distance < so_far else label
