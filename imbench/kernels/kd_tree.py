"""Build the k-d tree that the searches walk, a whole level at a time."""

import numpy as np

from imbench.kernels.neighbours import LEAF, KDTree

_SAMPLE = 16


def build_tree(X: np.ndarray, levels: np.ndarray) -> KDTree:
    """Its shape decides how fast a search is, never what it finds."""
    n = len(X)
    n_leaves = -(-n // LEAF)
    depth = (n_leaves - 1).bit_length()
    order = np.arange(LEAF << depth)
    for level in range(depth):
        nodes = order.reshape(1 << level, -1)
        _split(X, levels, nodes[: -(-n // nodes.shape[1])])
    rows = np.sort(order.reshape(-1, LEAF)[:n_leaves], axis=1)
    values = np.empty((n_leaves, X.shape[1], LEAF))
    low, high = np.full((2 << depth, X.shape[1]), np.inf), np.full((2 << depth, X.shape[1]), -np.inf)
    first = np.full(2 << depth, n)
    leaves = slice(1 << depth, (1 << depth) + n_leaves)
    first[leaves] = rows[:, 0]
    real = np.where(rows < n, rows, rows[:, :1])
    for start in range(0, n_leaves, 64):  # in parts that stay in the processor's cache
        part = slice(start, start + 64)
        block = X.take(real[part].T, axis=0)
        values[part] = block.transpose(1, 2, 0)
        low[leaves][part], high[leaves][part] = block.min(axis=0), block.max(axis=0)
    for level in reversed(range(depth)):
        for summary, combine in ((low, np.minimum), (high, np.maximum), (first, np.minimum)):
            children = summary[2 << level : 4 << level]
            combine(children[::2], children[1::2], out=summary[1 << level : 2 << level])
    return KDTree(rows, values, low, high, first, levels, n)


def _split(X: np.ndarray, levels: np.ndarray, nodes: np.ndarray) -> None:
    """Halve each node along the column in which a sample of it varies most. Numbers past the last row go right."""
    size = nodes.shape[1]
    real = np.where(nodes < len(X), nodes, nodes.min(axis=1, keepdims=True))
    sample = X.take(real[:, :: size // _SAMPLE].T, axis=0)
    gaps = sample[1:] - sample[:-1]
    gaps[..., levels > 0] = gaps[..., levels > 0] != 0
    keys = X[real, np.einsum("ijk,ijk->jk", gaps, gaps).argmax(axis=1)[:, None]]
    keys[nodes >= len(X)] = np.inf
    nodes[:] = np.take_along_axis(nodes, keys.argpartition(size // 2, axis=1), axis=1)
