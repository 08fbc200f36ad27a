"""The tree kernels' plain twin: recursive, trying every cut, and sorting at every node."""

import itertools
from dataclasses import dataclass, field
from math import log2, sqrt

import numpy as np
from scipy.stats import norm

CLOSE = 1e-6


@dataclass
class Node:
    counts: np.ndarray
    feature: int = -1
    threshold: float | None = None
    children: list = field(default_factory=list)


def information(counts):
    return -sum(count * log2(count / sum(counts)) for count in counts if count > 0)


def extra_errors(n, e, confidence):
    if e < 1:
        base = n * (1 - confidence ** (1 / n))
        return base + e * (extra_errors(n, 1, confidence) - base)
    if e + 0.5 >= n:
        return max(n - e, 0)
    z, f = norm.ppf(1 - confidence), (e + 0.5) / n
    return n * (f + z * z / (2 * n) + z * sqrt(f / n - f * f / n + z * z / (4 * n * n))) / (1 + z * z / n) - e


class PlainC45:
    """The rows of a node are a weight for every training row, 0 for those that are elsewhere."""

    def __init__(self, X, y, levels, n_classes, weights, m=2, confidence=0.25):
        self.X, self.y, self.levels, self.n_classes, self.m, self.confidence = X, y, levels, n_classes, m, confidence
        self.weights = weights
        self.root = self.grow(weights)
        self.collapse(self.root)
        self.prune(self.root, weights)

    def count(self, w):
        return np.bincount(self.y, w, self.n_classes)

    def known_branches(self, j, threshold, w):
        x = self.X[:, j]
        if self.levels[j]:
            return [w * (x == level) for level in range(self.levels[j])]
        return [w * (x <= threshold), w * (x > threshold)]

    def branches(self, node, w):
        known = self.known_branches(node.feature, node.threshold, w)
        total, missing = sum(known).sum(), w * np.isnan(self.X[:, node.feature])
        return [part + missing * (part.sum() / total if total else 1 / len(known)) for part in known]

    def gain(self, parts, w):
        return (information(self.count(sum(parts))) - sum(information(self.count(part)) for part in parts)) / w.sum()

    def candidate(self, j, w):
        """The gain, gain ratio and threshold of a feature, or None."""
        x, threshold = self.X[:, j], None
        if self.levels[j]:
            parts = self.known_branches(j, None, w)
            if sum(part.sum() >= self.m - CLOSE for part in parts) < 2:
                return None
            gain = self.gain(parts, w)
        else:
            side = 0.1 * w[~np.isnan(x)].sum() / self.n_classes
            side = self.m if side <= self.m else min(side, 25)
            values = np.unique(x[(w > 0) & ~np.isnan(x)])
            cuts = [(a + b) / 2 for a, b in itertools.pairwise(values)]
            cuts = [cut for cut in cuts if min(part.sum() for part in self.known_branches(j, cut, w)) >= side - CLOSE]
            if not cuts:
                return None
            gains = [self.gain(self.known_branches(j, cut, w), w) for cut in cuts]
            cut, gain = next((cut, gain) for cut, gain in zip(cuts, gains, strict=True) if gain >= max(gains) - CLOSE)
            gain -= log2(len(cuts)) / w.sum()
            if gain < CLOSE:
                return None
            threshold = x[(self.weights > 0) & (x <= cut + CLOSE)].max()
            parts = self.known_branches(j, threshold, w)
        split_information = information([part.sum() for part in parts] + [w[np.isnan(x)].sum()]) / w.sum()
        return gain, gain / split_information, threshold

    def grow(self, w):
        node = Node(self.count(w))
        if w.sum() < 2 * self.m - CLOSE or w.sum() - node.counts.max() < CLOSE:
            return node
        valid = {j: found for j in range(len(self.levels)) if (found := self.candidate(j, w))}
        few_values = self.levels < 0.3 * self.weights.sum() - CLOSE
        gains = [gain for j, (gain, _, _) in valid.items() if few_values[j] or not few_values.any()]
        best = 0
        for j, (gain, ratio, threshold) in valid.items():
            if gains and gain >= np.mean(gains) - 1e-3 and ratio > best + CLOSE:
                best, node.feature, node.threshold = ratio, j, threshold
        if best:
            node.children = [self.grow(part) for part in self.branches(node, w)]
        return node

    def training_errors(self, node):
        return sum(map(self.training_errors, node.children)) if node.children else node.counts.sum() - node.counts.max()

    def collapse(self, node):
        if self.training_errors(node) >= node.counts.sum() - node.counts.max() - 1e-3:
            node.children = []
        for child in node.children:
            self.collapse(child)

    def estimate(self, node, w):
        if node.children:
            return sum(map(self.estimate, node.children, self.branches(node, w)))
        errors = w.sum() - self.count(w).max()
        return errors + extra_errors(w.sum(), errors, self.confidence) if w.sum() >= CLOSE else 0

    def prune(self, node, w):
        node.counts = self.count(w)
        if not node.children:
            return
        for child, part in zip(node.children, self.branches(node, w), strict=True):
            self.prune(child, part)
        most = max(child.counts.sum() for child in node.children)
        heaviest = [child for child in node.children if child.counts.sum() >= most - CLOSE][-1]
        leaf, subtree, raised = (self.estimate(option, w) for option in (Node(node.counts), node, heaviest))
        if leaf <= subtree + 0.1 + CLOSE and leaf <= raised + 0.1 + CLOSE:
            node.children = []
        elif raised <= subtree + 0.1 + CLOSE:
            node.feature, node.threshold, node.children = heaviest.feature, heaviest.threshold, heaviest.children
            self.prune(node, w)

    def shares(self, row, node=None):
        node = node or self.root
        own = node.counts / node.counts.sum()
        if not node.children:
            return own
        value = row[node.feature]
        if np.isnan(value):
            reached = [child for child in node.children if child.counts.sum()]
            return sum(child.counts.sum() / node.counts.sum() * self.shares(row, child) for child in reached)
        child = node.children[int(value) if self.levels[node.feature] else int(value > node.threshold)]
        return self.shares(row, child) if child.counts.sum() else own
