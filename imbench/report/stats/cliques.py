"""Which methods a rank diagram joins."""

import numpy as np


def cliques(alike: np.ndarray) -> list[list[int]]:
    """Groups of positions, such that two share a group if and only if the symmetric matrix calls them `alike`.

    The longest stretches of neighbours come first. Wilcoxon's test does not go by mean ranks, so some pairs may be
    left, and their groups skip positions.
    """
    alike = alike | np.eye(len(alike), dtype=bool)
    groups: list[list[int]] = []
    end = 0
    for first in range(len(alike)):
        reached, end = end, max(end, first + 1)
        while end < len(alike) and alike[end, first:end].all():
            end += 1
        if end > max(reached, first + 1):
            groups.append(list(range(first, end)))
    left = np.triu(alike, 1)
    for group in groups:
        left[np.ix_(group, group)] = False
    while left.any():
        group = np.argwhere(left)[0].tolist()
        for other in np.flatnonzero(alike[group].all(axis=0)).tolist():
            if alike[other, group].all() and (left[other, group] | left[group, other]).any() and other not in group:
                group.append(other)
        left[np.ix_(group, group)] = False
        groups.append(sorted(group))
    return groups
