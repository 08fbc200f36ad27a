"""Exact searches for near rows.

A squared distance is always summed column by column from the left, and a nominal column adds 0 or 1. So every
search finds the same bits, whichever rows its bounds let it skip. Of rows equally near, the lower comes first.
"""

from typing import NamedTuple

import numpy as np

from imbench.kernels.compiler import helper, kernel

LEAF = 32
"""Rows in a leaf of a tree."""
LANES = 64
"""A tile of bounds is screened by the least of every LANES-th one, which vector instructions find."""


class KDTree(NamedTuple):
    """A k-d tree. The root is node 1, the children of node i are 2i and 2i + 1, and the leaves are the second half."""

    rows: np.ndarray
    """Leaves x LEAF row numbers. The last leaf is filled up with numbers past the last row."""
    values: np.ndarray
    """Leaves x columns x LEAF."""
    low: np.ndarray
    high: np.ndarray
    """Nodes x columns: the corners of each node's box."""
    first: np.ndarray
    """The lowest row under each node. It is past the last row where the node is empty."""
    levels: np.ndarray
    n_rows: int


@helper
def _offer(found: np.ndarray, distances: np.ndarray, query: int, row: int, distance: float) -> None:
    """Put a row into the query's sorted list, if it belongs there."""
    place = last = found.shape[1] - 1
    while place >= 0 and (
        distance < distances[query, place] or (distance == distances[query, place] and row < found[query, place])
    ):
        if place < last:
            found[query, place + 1], distances[query, place + 1] = found[query, place], distances[query, place]
        place -= 1
    if place < last:
        found[query, place + 1], distances[query, place + 1] = row, distance


@helper
def _distance_to_box(low: np.ndarray, high: np.ndarray, levels: np.ndarray, node: int, point: np.ndarray) -> float:
    """Rounding is monotonic, so this never exceeds the computed distance to a row in the box."""
    total = 0.0
    for column in range(len(levels)):
        below, above = low[node, column] - point[column], point[column] - high[node, column]
        gap = below if below > above else above
        gap = gap if gap > 0.0 else 0.0
        total += (1.0 if gap > 0.0 else 0.0) if levels[column] else gap * gap
    return total


@helper
def _distances_in_leaf(values: np.ndarray, levels: np.ndarray, leaf: int, point: np.ndarray, out: np.ndarray) -> None:
    for place in range(LEAF):
        out[place] = 0.0
    for column in range(len(levels)):
        value = point[column]
        if levels[column]:
            for place in range(LEAF):
                out[place] += 1.0 if values[leaf, column, place] != value else 0.0
        else:
            for place in range(LEAF):
                gap = values[leaf, column, place] - value
                out[place] += gap * gap


@kernel
def search_tree(tree: KDTree, queries: np.ndarray, own: np.ndarray, found: np.ndarray, distances: np.ndarray) -> int:
    """Fill each query's list, leaving out its `own` row. Return the number of nodes opened."""
    rows, values, low, high, first, levels, n_rows = tree
    first_leaf, last, opened = len(first) // 2, found.shape[1] - 1, 0
    stack, bounds, in_leaf = np.empty(64, np.int64), np.empty(64), np.empty(LEAF)
    for query in range(len(queries)):
        point = queries[query]
        stack[0], bounds[0], depth = 1, 0.0, 1
        while depth:
            depth -= 1
            node, bound, worst = stack[depth], bounds[depth], distances[query, last]
            if bound > worst or first[node] >= (found[query, last] if bound == worst else n_rows):
                continue
            opened += 1
            if node >= first_leaf:
                _distances_in_leaf(values, levels, node - first_leaf, point, in_leaf)
                for place in range(LEAF):
                    if in_leaf[place] <= worst:
                        row = rows[node - first_leaf, place]
                        if row < n_rows and row != own[query]:
                            _offer(found, distances, query, row, in_leaf[place])
                            worst = distances[query, last]
                continue
            near, far = 2 * node, 2 * node + 1
            to_near = _distance_to_box(low, high, levels, near, point)
            to_far = _distance_to_box(low, high, levels, far, point)
            if to_far < to_near or (to_far == to_near and first[far] < first[near]):
                near, far, to_near, to_far = far, near, to_far, to_near
            stack[depth], bounds[depth], stack[depth + 1], bounds[depth + 1] = far, to_far, near, to_near
            depth += 2
    return opened


@kernel
def search_tile(
    bounds: np.ndarray,
    X: np.ndarray,
    levels: np.ndarray,
    start: int,
    queries: np.ndarray,
    own: np.ndarray,
    found: np.ndarray,
    distances: np.ndarray,
) -> int:
    """Improve each query's list with the rows from `start` on, given lower bounds on their distances.

    Tiles must come in the order of their rows. Return the number of distances that had to be computed.
    """
    k, computed = found.shape[1], 0
    size = min(bounds.shape[1], len(X) - start)
    least = np.empty(LANES, np.float32)
    for query in range(len(queries)):
        worst = distances[query, k - 1]
        if worst == 0.0:
            continue
        for lane in range(LANES):
            least[lane] = bounds[query, lane]
        for block in range(1, bounds.shape[1] // LANES):
            for lane in range(LANES):
                bound = bounds[query, np.uint64(block * LANES + lane)]
                least[lane] = bound if bound < least[lane] else least[lane]
        # An empty list first takes the few rows with the lowest bounds, so that most others need no distance.
        done, limit = -np.inf, _nth_least(least, k + (own[query] >= 0)) if start == 0 else worst
        for _ in range(2):
            for lane in range(LANES):
                if least[lane] > limit:
                    continue
                for place in range(lane, size, LANES):
                    bound, row = bounds[query, np.uint64(place)], start + place
                    if bound <= limit and bound > done and bound <= worst and row != own[query]:
                        if worst == 0.0 and row > found[query, k - 1]:
                            break
                        distance = 0.0
                        for column in range(len(levels)):
                            gap = X[row, column] - queries[query, column]
                            distance += (1.0 if gap != 0.0 else 0.0) if levels[column] else gap * gap
                        _offer(found, distances, query, row, distance)
                        worst = distances[query, k - 1]
                        computed += 1
            if worst <= limit:
                break
            done, limit = limit, worst
    return computed


@helper
def _nth_least(least: np.ndarray, n: int) -> float:
    """The least value with at least n values at or below it. Counting beats sorting, as it needs no branch."""
    best = np.float32(np.inf)
    for lane in range(LANES):
        value, count = least[lane], np.int32(0)
        for other in range(LANES):
            count = np.int32(count + np.int32(least[other] <= value))
        value = value if count >= n else np.float32(np.inf)
        best = value if value < best else best
    return np.float64(best)


@helper
def _rows_within(
    tree: KDTree, waiting: np.ndarray, point: np.ndarray, reach: float, enough: int, places: np.ndarray
) -> tuple[int, int]:
    """List the places in the tree within reach of a point, under nodes with `waiting` rows. Stop at `enough`.

    Return their number, and that of the nodes opened.
    """
    rows, values, low, high, first, levels, n_rows = tree
    first_leaf, count, opened = len(first) // 2, 0, 0
    stack, in_leaf = np.empty(64, np.int64), np.empty(LEAF)
    stack[0], depth = 1, int(waiting[1] > 0)
    while depth and count < enough:
        depth -= 1
        node = stack[depth]
        opened += 1
        if node >= first_leaf:
            leaf = node - first_leaf
            _distances_in_leaf(values, levels, leaf, point, in_leaf)
            for place in range(LEAF):
                if in_leaf[place] <= reach and rows[leaf, place] < n_rows:
                    places[count] = leaf * LEAF + place
                    count += 1
            continue
        near, far = 2 * node, 2 * node + 1
        to_near = _distance_to_box(low, high, levels, near, point) if waiting[near] else np.nan
        to_far = _distance_to_box(low, high, levels, far, point) if waiting[far] else np.nan
        if to_far < to_near:
            near, far, to_near, to_far = far, near, to_far, to_near
        stack[depth] = far
        depth += to_far <= reach
        stack[depth] = near
        depth += to_near <= reach
    return count, opened


@helper
def _count_waiting(waiting: np.ndarray, place: int, change: int) -> None:
    node = len(waiting) // 2 + place // LEAF
    while node:
        waiting[node] += change
        node //= 2


@kernel
def label_dense_rows(
    tree: KDTree, X: np.ndarray, reach: float, min_samples: int, budget: float, labels: np.ndarray
) -> bool:
    """DBSCAN without neighbour lists. `labels` starts at -1; `reach` is the squared radius.

    A core row leaves the tree once it has a label, so one large cluster costs little. Give up and return False
    where finding the core rows opens clearly more than `budget` nodes a row.
    """
    n = len(X)
    row_at = tree.rows.reshape(-1)
    places, queue, place_of = np.empty(n, np.int64), np.empty(n, np.int64), np.empty(n, np.int64)
    everything, waiting = np.empty(len(tree.first), np.int64), np.empty(len(tree.first), np.int64)
    for node in range(len(waiting)):
        everything[node], waiting[node] = tree.first[node] < n, 0
    near, credit = np.empty(n, np.int64), budget * n / 8 + 1e5
    for place in range(n):
        row = row_at[place]
        place_of[row] = place
        near[row], opened = _rows_within(tree, everything, X[row], reach, min_samples, places)
        credit += budget - opened
        if credit < 0:
            return False
        _count_waiting(waiting, place, int(near[row] >= min_samples))
    cluster = 0
    for seed in range(n):
        if near[seed] < min_samples or labels[seed] >= 0:
            continue
        labels[seed], queue[0], queued = cluster, seed, 1
        _count_waiting(waiting, place_of[seed], -1)
        while queued:
            queued -= 1
            for hit in range(_rows_within(tree, waiting, X[queue[queued]], reach, n, places)[0]):
                row = row_at[places[hit]]
                if near[row] >= min_samples and labels[row] < 0:
                    labels[row], queue[queued] = cluster, row
                    queued += 1
                    _count_waiting(waiting, places[hit], -1)
        cluster += 1
    for border in range(n if cluster else 0):
        if 1 < near[border] < min_samples:
            for hit in range(_rows_within(tree, everything, X[border], reach, near[border], places)[0]):
                row = row_at[places[hit]]
                if near[row] >= min_samples and not 0 <= labels[border] <= labels[row]:
                    labels[border] = labels[row]
    return True
