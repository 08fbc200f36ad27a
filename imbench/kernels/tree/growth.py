"""Growing a tree.

Each numeric column keeps a list of rows in sorted order, and a node owns the same stretch of every list. A split
rearranges that stretch, so nothing is sorted again. Rows with a missing value go to every child, which makes the
stretch longer; that is safe because the node being split is always the last one in the lists.

The loops over rows add up comparisons in place of branching on them, since those branches cannot be predicted, and
they index by unsigned numbers, which spares numba its check for negative ones. The parts share one file because
numba's cache does not follow calls into another.
"""

from typing import NamedTuple

import numpy as np

from imbench.kernels.compiler import inner, kernel
from imbench.kernels.tree.columns import Columns
from imbench.kernels.tree.nodes import FEATURE, FIRST_CHILD, N_CHILDREN, Tree

GINI, ENTROPY, GAIN_RATIO = range(3)
_MISSING = -1
_ROUNDING = 1e-6  # C4.5 takes weights, gains and ratios this close for equal
_ON_THE_CUT = 1e-6  # of the gap that is cut: a value this little above the threshold is on it, in any unit
_LAST_BITS, _LAST_DIGITS = 2.0**-51, 1e-12  # of a value: what one rounding can change, and what many can
_TINY = 1e-300
_LANES = 8  # the widest vectors of doubles
_SORT_FROM_COLUMNS_PER_DRAWN = 7  # from here on, sorting the drawn columns beats keeping all of them sorted


class Rules(NamedTuple):
    criterion: int
    max_depth: int
    max_features: int
    min_leaf: float
    c45: bool
    """Count weights, not rows; keep cuts off the ends; charge for the choice of cut; cut at values of the data."""


class _Data(NamedTuple):
    columns: np.ndarray
    order: np.ndarray
    ranks: np.ndarray
    """Empty where the columns are kept sorted."""
    levels: np.ndarray
    y: np.ndarray
    has_missing: bool
    weights: np.ndarray


class _Rows(NamedTuple):
    lists: np.ndarray
    """The sorted lists, if kept, and last the rows in their own order."""
    listed_weights: np.ndarray
    """The weights that go with that last list, where missing values make them differ between nodes."""
    weights: np.ndarray
    """By row, in the node being split."""
    signed: np.ndarray
    """The same, but negative outside class 0, so that one look-up tells a row's class as well."""
    branch: np.ndarray
    spare: np.ndarray
    bins: np.ndarray


class _Search(NamedTuple):
    table: np.ndarray
    """x·log2(x), where all weights are whole."""
    features: np.ndarray
    valid: np.ndarray
    in_mean: np.ndarray
    merits: np.ndarray
    """Per feature: gain, gain ratio and threshold."""
    known: np.ndarray
    positions: np.ndarray
    sums: np.ndarray
    """Per cut: the weight on its left in class 0, that in the others, and its purity."""
    by_branch: np.ndarray
    counts: np.ndarray


def grow(columns: Columns, weights: np.ndarray, rules: Rules, seed: int) -> Tree:
    """Grow a tree on the rows whose weight is above 0."""
    sort_at_nodes = len(columns.values) >= _SORT_FROM_COLUMNS_PER_DRAWN * rules.max_features
    ranks = columns.ranks if sort_at_nodes else columns.order[:0]
    data = (columns.values, columns.order, ranks, columns.levels, columns.y, columns.has_missing, weights)
    table = _xlogx_table(2 * len(weights))
    room = 1
    while True:
        tree = Tree(*_grow(data, tuple(rules), columns.n_classes, table, seed, room))
        if len(tree.links):
            return tree
        room *= 4


# Impurity. A purity is minus the weighted impurity, up to a term that no split changes.

_tables = [np.empty(0)]


def _xlogx_table(size: int) -> np.ndarray:
    """x·log2(x) for whole x, with exactly the values that computing it gives."""
    if len(_tables[0]) < size:
        _tables[0] = _tabulate(2 * size)
    return _tables[0]


@kernel
def _tabulate(size: int) -> np.ndarray:
    table = np.empty(size)
    for x in range(size):
        table[x] = _xlogx(float(x))
    return table


@inner
def _xlogx(x: float) -> float:
    """x·log2(x) to 15 digits. Unlike a call to the maths library, a loop over this can use vector instructions."""
    x = max(x, _TINY)
    bits = np.float64(x).view(np.int64)
    exponent = (bits - 0x3FE6A09E667F3BCD) >> 52  # leaves a mantissa between √½ and √2
    mantissa = np.int64(bits - (exponent << 52)).view(np.float64)
    s = (mantissa - 1.0) / (mantissa + 1.0)
    s2 = s * s
    s4 = s2 * s2
    low = (1.0 + s2 * (1 / 3)) + s4 * (1 / 5 + s2 * (1 / 7))
    high = (1 / 9 + s2 * (1 / 11)) + s4 * ((1 / 13 + s2 * (1 / 15)) + s4 * (1 / 17))
    return x * (np.int32(exponent) + 2.8853900817779268 * s * (low + s4 * s4 * high))  # 2/ln 2 · artanh s


@inner
def _term(weight: float, gini: bool, table: np.ndarray) -> float:
    if gini:
        return weight * weight
    return table[np.uint32(weight)] if len(table) else _xlogx(weight)


@inner
def _from_terms(terms: float, total: float, gini: bool, table: np.ndarray) -> float:
    """A node's purity from the sum of its classes' terms."""
    return min(terms / max(total, _TINY), total) if gini else terms - _term(total, gini, table)


@inner
def _purity(counts: np.ndarray, gini: bool, table: np.ndarray) -> float:
    """`counts` ends with its sum."""
    terms = 0.0
    for k in range(len(counts) - 1):
        if counts[k] > 0:
            terms += _term(counts[k], gini, table)
    return _from_terms(terms, counts[-1], gini, table)


# The best cut of a numeric column.


@inner
def _list_cuts(values: np.ndarray, rows: np.ndarray, signed: np.ndarray, search: _Search) -> int:
    positions, firsts, others = search.positions, search.sums[0], search.sums[1]
    found, first, other, previous = np.uint64(0), 0.0, 0.0, np.inf
    for i in range(len(rows)):
        value, weight = values[rows[i]], signed[rows[i]]
        positions[found], firsts[found], others[found] = i, first, other
        found += np.uint64(previous < value)
        in_first = max(weight, 0.0)
        first += in_first
        other += in_first - weight
        previous = value
    return int(np.int64(found))


@inner
def _rate_two_classes(low: int, high: int, gini: bool, search: _Search) -> int:
    """Move those of the cuts from `low` to `high` that may be best to the front, rate them, and return how many."""
    positions, table = search.positions, search.table
    firsts, others, purities = search.sums[0], search.sums[1], search.sums[2]
    # Purity is convex along a run of one class, so a cut inside such a run is never the best (Fayyad and Irani).
    kept, first_before, other_before = np.uint64(0), -1.0, -1.0
    firsts[high + 1] = others[high + 1] = np.inf
    for cut in range(np.uint64(low), np.uint64(high + 1)):
        first, other, after = firsts[cut], others[cut], cut + np.uint64(1)
        between_runs = (firsts[after] > first_before) & (others[after] > other_before)
        positions[kept], firsts[kept], others[kept] = positions[cut], first, other
        kept += np.uint64(between_runs)
        first_before, other_before = first, other

    all_first, all_other = search.known[0], search.known[1]
    if len(table) and not gini:
        whole_first, whole_other = np.uint32(all_first), np.uint32(all_other)
        for t in range(kept):
            a, b = np.uint32(firsts[t]), np.uint32(others[t])
            c, d = whole_first - a, whole_other - b
            purities[t] = (table[a] + table[b] - table[a + b]) + (table[c] + table[d] - table[c + d])
        return int(np.int64(kept))
    # Filling the last vector with cuts that nobody reads is quicker than finishing one by one.
    for t in range((np.int64(kept) + _LANES - 1) & -_LANES):
        w, x = firsts[t], others[t]
        y, z = max(all_first - w, 0.0), max(all_other - x, 0.0)
        if gini:
            purities[t] = (w * w + x * x) / (w + x) + (y * y + z * z) / max(y + z, _TINY)
        else:
            purities[t] = (_xlogx(w) + _xlogx(x) - _xlogx(w + x)) + (_xlogx(y) + _xlogx(z) - _xlogx(y + z))
    return int(np.int64(kept))


@inner
def _rate_many_classes(
    rows: np.ndarray, y: np.ndarray, weights: np.ndarray, low: int, high: int, gini: bool, search: _Search
) -> int:
    """As `_rate_two_classes`. Each row changes one class's terms, so the time does not grow with the classes."""
    known, table, sums = search.known, search.table, search.sums
    lefts, left_terms, right_terms = search.counts[0], search.counts[1], search.counts[2]
    left_sum = right_sum = 0.0
    for k in range(len(known) - 1):
        lefts[k] = left_terms[k] = 0.0
        right_terms[k] = _term(known[k], gini, table) if known[k] > 0 else 0.0
        right_sum += right_terms[k]
    done = np.uint64(0)
    for t in range(high + 1 - low):
        position = search.positions[t] = search.positions[low + t]
        sums[0, t], sums[1, t] = sums[0, low + t], sums[1, low + t]
        while done < np.uint64(position):
            k = y[rows[done]]
            lefts[k] += weights[rows[done]]
            left, right = _term(lefts[k], gini, table), _term(known[k] - lefts[k], gini, table)
            left_sum += left - left_terms[k]
            right_sum += right - right_terms[k]
            left_terms[k], right_terms[k] = left, right
            done += np.uint64(1)
        side = sums[0, t] + sums[1, t]
        sums[2, t] = _from_terms(left_sum, side, gini, table) + _from_terms(right_sum, known[-1] - side, gini, table)
    return high + 1 - low


@inner
def _rate_numeric(
    values: np.ndarray, rows: np.ndarray, y: np.ndarray, rules: Rules, state: _Rows, search: _Search
) -> tuple[int, float, float, float]:
    """Return the number of valid cuts of the sorted `rows`, and the best one's purity, left weight and midpoint.

    Takes the rows without a value out of `search.known`.
    """
    known, positions, sums = search.known, search.positions, search.sums
    size = len(rows)
    while size and np.isnan(values[rows[size - 1]]):
        size -= 1
        known[y[rows[size]]] -= state.weights[rows[size]]
        known[-1] -= state.weights[rows[size]]
    if size < 2 or values[rows[0]] == values[rows[size - 1]]:
        return 0, 0.0, 0.0, 0.0
    total, gini = known[-1], rules.criterion == GINI
    low, high = 0, _list_cuts(values, rows[:size], state.signed, search) - 1
    if rules.c45:
        tenth = 0.1 * total / (len(known) - 1)
        least = (min(tenth, 25.0) if tenth > rules.min_leaf + _ROUNDING else rules.min_leaf) - _ROUNDING
        while low <= high and sums[0, low] + sums[1, low] < least:
            low += 1
        while low <= high and total - sums[0, high] - sums[1, high] < least:
            high -= 1
    else:
        while low <= high and positions[low] < rules.min_leaf:
            low += 1
        while low <= high and size - positions[high] < rules.min_leaf:
            high -= 1
    if low > high:
        return 0, 0.0, 0.0, 0.0

    if len(known) == 3:
        purities = sums[2, : _rate_two_classes(low, high, gini, search)]
    else:
        purities = sums[2, : _rate_many_classes(rows, y, state.weights, low, high, gini, search)]
    best = -np.inf
    for purity in purities:
        best = max(best, purity)
    t, good_enough = 0, best - total * (_ROUNDING if rules.c45 else 1e-12)
    while purities[t] < good_enough:
        t += 1
    midpoint = _midpoint(values[rows[positions[t] - 1]], values[rows[positions[t]]])
    return high + 1 - low, purities[t], sums[0, t] + sums[1, t], midpoint


@inner
def _midpoint(below: float, above: float) -> float:
    """A little above the middle, so that a value on the middle goes left however it was rounded."""
    middle, half_gap = below / 2 + above / 2, above / 2 - below / 2
    raised = middle + max(2 * _ON_THE_CUT * half_gap, min(_LAST_BITS * abs(middle), half_gap / 1024))
    return raised if raised < above else below


@inner
def _sort_rows(rows: np.ndarray, order: np.ndarray, ranks: np.ndarray, state: _Rows) -> None:
    """Sort a node's rows by one column into `state.spare[1]`: by counting smaller ranks, or by a radix sort of them."""
    n, bins = len(rows), state.bins
    source, target = state.spare[0, :n], state.spare[1, :n]
    for i in range(n):
        source[i] = ranks[rows[i]]
    if n <= 96:
        for i in range(n):
            smaller = np.uint32(0)
            for other in range(n):
                smaller += np.uint32(source[other] < source[i])
            target[smaller] = rows[i]
        return
    shift = 0
    while (len(order) - 1) >> shift:
        for digit in range(256):
            bins[digit] = 0
        for key in source:
            bins[np.uint8(key >> shift)] += 1
        start = 0
        for digit in range(256):
            start, bins[digit] = start + bins[digit], start
        for key in source:
            target[bins[np.uint8(key >> shift)]] = key
            bins[np.uint8(key >> shift)] += 1
        source, target = target, source
        shift += 8
    for i in range(n):
        state.spare[1, i] = order[source[i]]


@inner
def _largest_not_above(limit: float, values: np.ndarray, order: np.ndarray, weights: np.ndarray) -> float:
    """The largest training value up to `limit`, raised to take in what differs from it only by rounding."""
    low, high = 0, len(order)
    while high - low > 1:
        middle = (low + high) // 2
        if values[order[middle]] <= limit:
            low = middle
        else:
            high = middle
    while weights[order[low]] <= 0:
        low -= 1
    largest, following = values[order[low]], values[order[high]]
    return min(largest + min(_ON_THE_CUT * (following - largest), _LAST_DIGITS * abs(largest)), limit)


# The best feature of a node.


@inner
def _rate_nominal(
    values: np.ndarray, levels: int, rows: np.ndarray, y: np.ndarray, rules: Rules, state: _Rows, search: _Search
) -> tuple[bool, float, float]:
    """Return whether the split is valid, its purity, and Σ w·log2(w) over its branches. Fills `search.known`."""
    known, branches, sizes = search.known, search.counts, search.by_branch[0]
    n_classes = len(known) - 1
    for level in range(levels):
        sizes[level] = 0
        for k in range(n_classes):
            branches[level, k] = 0.0
    for row in rows:
        if values[row] == values[row]:
            code = np.uint32(values[row])
            branches[code, y[row]] += state.weights[row]
            sizes[code] += 1
    for k in range(n_classes + 1):
        known[k] = 0.0
    large, purity, spread = 0, 0.0, 0.0
    for level in range(levels):
        if sizes[level]:
            weight = 0.0
            for k in range(n_classes):
                weight += branches[level, k]
                known[k] += branches[level, k]
            branches[level, n_classes] = weight
            known[n_classes] += weight
            large += (weight if rules.c45 else sizes[level]) >= rules.min_leaf - _ROUNDING
            purity += _purity(branches[level], rules.criterion == GINI, search.table)
            spread += _term(weight, False, search.table)
    return large >= 2, purity, spread


@inner
def _rate_feature(
    j: int, counts: np.ndarray, start: int, end: int, data: _Data, rules: Rules, state: _Rows, search: _Search
) -> bool:
    """Fill in the feature's merits, and return whether it has a valid split."""
    rows, values, known, table = state.lists[-1, start:end], data.columns[j], search.known, search.table
    total, charge, threshold = counts[-1], 0.0, np.nan
    if data.levels[j]:
        valid, purity, spread = _rate_nominal(values, data.levels[j], rows, data.y, rules, state, search)
        if not valid:
            return False
    else:
        if len(data.ranks):
            _sort_rows(rows, data.order[j], data.ranks[j], state)
        ordered = state.spare[1, : len(rows)] if len(data.ranks) else state.lists[j, start:end]
        for k in range(len(known)):
            known[k] = counts[k]
        n_cuts, purity, left, threshold = _rate_numeric(values, ordered, data.y, rules, state, search)
        if not n_cuts:
            return False
        charge = np.log2(n_cuts) if rules.c45 else 0.0
        spread = 0.0
        if rules.criterion == GAIN_RATIO:
            spread = _term(left, False, table) + _term(known[-1] - left, False, table)
    gain = (purity - _purity(known, rules.criterion == GINI, table) - charge) / total
    search.merits[j, 0], search.merits[j, 2] = gain, threshold
    if rules.criterion == GAIN_RATIO:
        split_information = (_term(total, False, table) - spread - _term(total - known[-1], False, table)) / total
        search.merits[j, 1] = gain / split_information if split_information > 1e-12 else 0.0
    return gain >= _ROUNDING or data.levels[j] > 0 or not rules.c45


@inner
def _choose(valid: np.ndarray, rules: Rules, search: _Search) -> int:
    """Return the winner among the valid features, or -1."""
    by_ratio, merits = rules.criterion == GAIN_RATIO, search.merits
    winner, least_gain = -1, -np.inf
    if by_ratio:
        total, number = 0.0, 0
        for j in valid:
            total += merits[j, 0] * search.in_mean[j]
            number += search.in_mean[j]
        if number == 0:
            return -1
        least_gain = total / number - 1e-3
    best = 0.0 if rules.c45 else -np.inf
    for j in valid:
        merit = merits[j, 1] if by_ratio else merits[j, 0]
        if merits[j, 0] >= least_gain and merit > best + (_ROUNDING if rules.c45 else 1e-12):
            winner, best = j, merit
    return winner


# Splitting a node.


@inner
def _fill_children(
    values: np.ndarray,
    threshold: float,
    rows: np.ndarray,
    y: np.ndarray,
    children: np.ndarray,
    state: _Rows,
    search: _Search,
) -> int:
    """Set each row's branch, and each child's counts and start. Return how many rows lack the value."""
    n_children, n_classes = children.shape[0], children.shape[1] - 1
    starts, missing = search.by_branch[0], search.known
    for k in range(n_classes + 1):
        missing[k] = 0.0
        for branch in range(n_children):
            children[branch, k] = 0.0
    for branch in range(n_children + 1):
        starts[branch] = 0
    n_missing, nominal = 0, threshold != threshold
    for row in rows:
        value = values[row]
        if value == value:
            code = state.branch[row] = np.uint32(value) if nominal else np.uint32(value > threshold)
            children[code, y[row]] += state.weights[row]
            starts[code + np.uint32(1)] += 1
        else:
            state.branch[row] = _MISSING
            missing[y[row]] += state.weights[row]
            n_missing += 1
    known = 0.0
    for branch in range(n_children):
        for k in range(n_classes):
            children[branch, n_classes] += children[branch, k]
        known += children[branch, n_classes]
        starts[branch + 1] += starts[branch] + (n_missing if starts[branch + 1] else 0)
    for branch in range(n_children if n_missing else 0):
        share = children[branch, n_classes] / known
        for k in range(n_classes):
            children[branch, k] += share * missing[k]
            children[branch, n_classes] += share * missing[k]
    return n_missing


@inner
def _split_in_two(rows: np.ndarray, state: _Rows) -> None:
    spare = state.spare[0]
    left = right = np.uint64(0)
    for i in range(len(rows)):
        row = rows[i]
        goes_right = np.uint64(state.branch[row])
        rows[left] = spare[right] = row
        left += np.uint64(1) - goes_right
        right += goes_right
    tail = rows[left:]
    for i in range(len(tail)):
        tail[i] = spare[i]


@inner
def _split_in_many(rows: np.ndarray, size: int, starts: np.ndarray, free: np.ndarray, state: _Rows) -> None:
    """Rearrange `rows[:size]` so that branch b fills `starts[b]:starts[b + 1]`. Missing rows join all that have any."""
    spare = state.spare[0]
    for i in range(size):
        spare[i] = rows[i]
    for branch in range(len(starts) - 1):
        free[branch] = starts[branch]
    for row in spare[:size]:
        branch = state.branch[row]
        if branch != _MISSING:
            rows[np.uint32(free[branch])] = row
            free[branch] += 1
            continue
        for branch in range(len(starts) - 1):
            if starts[branch + 1] > starts[branch]:
                rows[free[branch]] = row
                free[branch] += 1


@inner
def _rearrange(
    start: int,
    size: int,
    n_missing: int,
    children: np.ndarray,
    total: float,
    data: _Data,
    state: _Rows,
    search: _Search,
) -> None:
    """Give each child its stretch of every list."""
    starts = search.by_branch[0, : len(children) + 1]
    for j in range(len(state.lists)):
        stretch = state.lists[j, start:]
        if j < len(state.lists) - 1:
            if data.levels[j]:
                continue
            if data.columns[j, stretch[0]] == data.columns[j, stretch[size - 1]]:
                # A constant column stays so below, where any of these rows serves to show it.
                for i in range(size, starts[-1]):
                    stretch[i] = stretch[0]
                continue
        if len(children) == 2 and not n_missing:
            _split_in_two(stretch[:size], state)
        else:
            _split_in_many(stretch, size, starts, search.by_branch[1], state)
    for branch in range(len(children) if data.has_missing else 0):
        for i in range(start + starts[branch], start + starts[branch + 1]):
            row = state.lists[-1, i]
            share = children[branch, -1] / total if state.branch[row] == _MISSING else 1.0
            state.listed_weights[i] = state.weights[row] * share


# The whole tree.


@inner
def _may_split(counts: np.ndarray, size: int, rules: Rules) -> bool:
    largest, present = 0.0, 0
    for k in range(len(counts) - 1):
        largest = max(largest, counts[k])
        present += counts[k] > 0
    if rules.c45:
        return counts[-1] >= 2 * rules.min_leaf - _ROUNDING and counts[-1] - largest >= _ROUNDING
    return size >= 2 * rules.min_leaf and present > 1


@inner
def _weigh(row: int, weight: float, y: np.ndarray, state: _Rows) -> None:
    state.weights[row], state.signed[row] = weight, -weight if y[row] else weight


@inner
def _plant(root: np.ndarray, data: _Data, rules: Rules, state: _Rows, search: _Search) -> None:
    """List and count the rows that have weight."""
    for k in range(len(root)):
        root[k] = 0.0
    place, members = np.uint64(0), state.lists[-1]
    for row in range(len(data.y)):
        _weigh(row, data.weights[row], data.y, state)
        state.branch[row] = data.weights[row] > 0
        members[place] = row
        place += np.uint64(data.weights[row] > 0)
    for i in range(place):
        root[data.y[members[i]]] += data.weights[members[i]]
        if data.has_missing:
            state.listed_weights[i] = data.weights[members[i]]
    for k in range(len(root) - 1):
        root[-1] += root[k]
    none_in_mean = True
    for j in range(len(data.levels)):
        search.features[j] = j
        search.in_mean[j] = not rules.c45 or data.levels[j] < 0.3 * root[-1] - _ROUNDING
        none_in_mean &= not search.in_mean[j]
        if not len(data.ranks) and not data.levels[j]:
            place, ordered = np.uint64(0), state.lists[j]
            for row in data.order[j]:
                ordered[place] = row
                place += np.uint64(state.branch[row])
    for j in range(len(data.levels)):
        search.in_mean[j] |= none_in_mean


@inner
def _add_leaves(tree: Tree, first: int, after: int) -> None:
    for node in range(first, after):
        tree.links[node, FEATURE] = tree.links[node, FIRST_CHILD] = tree.links[node, N_CHILDREN] = 0
        tree.thresholds[node] = 0.0


@inner
def _grow_depth_first(
    tree: Tree, pending: np.ndarray, size: int, seed: int, data: _Data, rules: Rules, state: _Rows, search: _Search
) -> int:
    """Return the number of nodes, or 0 for lack of room. `pending` holds node, start, end and depth."""
    links, counts, features, n_features = tree.links, tree.counts, search.features, len(data.levels)
    _add_leaves(tree, 0, 1)
    pending[0, 0], pending[0, 1], pending[0, 2], pending[0, 3] = 0, 0, size, 0
    n_nodes, n_pending, random = 1, np.int64(_may_split(counts[0], size, rules)), np.uint64(seed)
    while n_pending:
        n_pending -= 1
        node, depth = pending[n_pending, 0], pending[n_pending, 3]
        start, end = int(np.int64(pending[n_pending, 1])), int(np.int64(pending[n_pending, 2]))
        rows = state.lists[-1, start:end]
        for i in range(len(rows) if data.has_missing else 0):
            _weigh(rows[i], state.listed_weights[start + i], data.y, state)

        n_valid = draw = 0
        while draw < n_features and (draw < rules.max_features or not n_valid):
            if not rules.c45:
                random = random * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
                other = draw + ((np.int64(random >> np.uint64(33)) * (n_features - draw)) >> 31)
                features[draw], features[other] = features[other], features[draw]
            search.valid[n_valid] = features[draw]
            n_valid += _rate_feature(features[draw], counts[node], start, end, data, rules, state, search)
            draw += 1
        j = _choose(search.valid[:n_valid], rules, search)
        if j < 0:
            continue

        threshold, first = search.merits[j, 2], n_nodes
        if rules.c45 and not data.levels[j]:
            threshold = _largest_not_above(threshold, data.columns[j], data.order[j], data.weights)
        n_nodes += max(data.levels[j], 2)
        if n_nodes > len(links):
            return 0
        links[node, FEATURE], links[node, FIRST_CHILD], links[node, N_CHILDREN] = j, first, n_nodes - first
        tree.thresholds[node] = threshold
        _add_leaves(tree, first, n_nodes)
        children, starts = counts[first:n_nodes], search.by_branch[0]
        n_missing = _fill_children(data.columns[j], threshold, rows, data.y, children, state, search)
        if start + starts[len(children)] >= state.lists.shape[1]:
            return 0
        waiting = n_pending
        for branch in range(len(children) if depth + 1 < rules.max_depth else 0):
            if _may_split(children[branch], starts[branch + 1] - starts[branch], rules):
                pending[n_pending, 0], pending[n_pending, 3] = first + branch, depth + 1
                pending[n_pending, 1], pending[n_pending, 2] = start + starts[branch], start + starts[branch + 1]
                n_pending += 1
        if n_pending > waiting:
            _rearrange(start, len(rows), n_missing, children, counts[node, -1], data, state, search)
    return n_nodes


@kernel
def _grow(
    data_fields: tuple, rule_fields: tuple, n_classes: int, table: np.ndarray, seed: int, room: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Returns no nodes where `room` was too small. Plain tuples cross from Python much faster than named ones."""
    data, rules = _Data(*data_fields), Rules(*rule_fields)
    n_features, n_rows = data.columns.shape
    size, whole, widest = 0, not data.has_missing, 3
    for weight in data.weights:
        size += weight > 0
        whole &= weight == np.floor(weight)
    for levels in data.levels:
        widest = max(widest, levels)
    max_nodes, length = room * (2 * size + 4 * widest), (2 * room * size if data.has_missing else size) + 1

    tree = Tree(np.empty((max_nodes, 3), np.int32), np.empty(max_nodes), np.empty((max_nodes, n_classes + 1)))
    state = _Rows(
        lists=np.empty((1 if len(data.ranks) else n_features + 1, length), np.uint32),
        listed_weights=np.empty(length if data.has_missing else 0),
        weights=np.empty(n_rows),
        signed=np.empty(n_rows),
        branch=np.empty(n_rows, np.int16),
        spare=np.empty((2, size + 1), np.uint32),
        bins=np.empty(256, np.uint32),
    )
    by_feature = np.empty((3, n_features), np.int32)
    total = 0.0
    for weight in data.weights[: n_rows if whole else 0]:
        total += weight
    search = _Search(
        table=table[: len(table) if whole and total < len(table) else 0],
        features=by_feature[0],
        valid=by_feature[1],
        in_mean=by_feature[2],
        merits=np.empty((n_features, 3)),
        known=np.empty(n_classes + 1),
        positions=np.empty(size + 1, np.int32),
        sums=np.empty((3, size + _LANES)),
        by_branch=np.empty((2, widest + 1), np.int32),
        counts=np.empty((widest, n_classes + 1)),
    )
    _plant(tree.counts[0], data, rules, state, search)
    n_nodes = _grow_depth_first(tree, np.empty((max_nodes, 4), np.int32), size, seed, data, rules, state, search)
    return tree.links[:n_nodes].copy(), tree.thresholds[:n_nodes].copy(), tree.counts[:n_nodes].copy()
