import tracemalloc

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial.distance import pdist
from sklearn.neighbors import KNeighborsClassifier, NearestNeighbors

from imbench.kernels.kd_tree import build_tree
from imbench.kernels.neighbours import search_tree
from imbench.kernels.shortlist import search_shortlists
from imbench.methods.geometry.knn import KNNClassifier
from imbench.methods.geometry.neighbours import nearest, nearest_to_rows, neighbours_in_fold
from imbench.methods.geometry.pairs import distance_sum, farthest_distances
from tests.sampling.support import awkward_rows, overlapping, squared_distances


def plain_nearest(X, levels, k, queries, own=None):
    distances = squared_distances(queries, X, levels)
    order = np.argsort(distances, axis=1, kind="stable")
    if own is not None:
        order = order[order != own[:, None]].reshape(len(own), -1)
    return order[:, :k], np.take_along_axis(distances, order[:, :k], axis=1)


def assert_same(found, expected):
    np.testing.assert_array_equal(found[0], expected[0])
    np.testing.assert_array_equal(found[1], expected[1])


def empty_lists(queries, k, X):
    return np.full((len(queries), k), len(X)), np.full((len(queries), k), np.inf)


@settings(max_examples=150)
@given(awkward_rows(), st.sampled_from([1, 3, 5, 70]))
def test_the_search_and_the_tree_find_the_same_bits_as_a_plain_sort(data, k):
    X, levels = data
    own = np.arange(len(X))
    expected = plain_nearest(X, levels, k, X, own)
    assert_same(nearest(X, levels, k), expected)
    assert_same(nearest(X[::2], levels, k, X), plain_nearest(X[::2], levels, k, X))
    if len(X) > k:
        lists = empty_lists(X, k, X)
        search_tree(build_tree(X, levels), X, own, *lists)
        assert_same(lists, expected)


@pytest.mark.parametrize("width", [2, 40])
def test_ties_go_to_the_lower_row_across_tiles_and_on_either_path(width):
    rng = np.random.default_rng(width)
    X, levels = rng.normal(size=(9000, width)).round(1), np.zeros(width, np.int64)
    X[:, 0], levels[0] = rng.integers(3, size=len(X)), 3
    rows = np.arange(0, len(X), 3)
    expected = plain_nearest(X, levels, 4, X[rows[::50]], rows[::50])
    assert_same([part[::50] for part in nearest_to_rows(X, levels, 4, rows)], expected)
    assert_same(nearest_to_rows(X, levels, 4, rows[::50]), expected)


def test_clumps_too_tight_for_single_precision_go_to_the_tree():
    rng = np.random.default_rng(0)
    X, levels = rng.normal(size=(900, 3)) + 1e9 * rng.integers(3, size=(900, 1)), np.zeros(3, np.int64)
    own = np.arange(len(X))
    assert not search_shortlists(X, levels, X, own, *empty_lists(X, 3, X))
    assert_same(nearest(X, levels, 3), plain_nearest(X, levels, 3, X, own))


def test_a_nominal_column_counts_one_however_far_apart_the_codes_are():
    X = np.array([[0, 0.0], [9, 0.5], [1, 0.75], [0, 2.0]])
    found, squares = nearest(X, np.array([10, 0]), 9, np.array([[0, 0.0], [77, 0.0]]))
    assert found.tolist() == [[0, 1, 2, 3]] * 2
    assert squares.tolist() == [[0, 1.25, 1.5625, 4], [1, 1.25, 1.5625, 5]]


def test_distances_that_overflow_still_give_real_rows():
    found, _ = nearest(np.array([[1e200], [-1e200], [0.0], [1.0]]), np.array([0]), 2)
    assert found.tolist() == [[1, 2], [0, 2], [3, 0], [2, 0]]


def test_neighbours_are_scikit_learns_and_are_found_once_per_fold():
    fold = overlapping()
    expected = NearestNeighbors(n_neighbors=5).fit(fold.X).kneighbors(return_distance=False)
    np.testing.assert_array_equal(neighbours_in_fold(fold, 5), expected)
    assert neighbours_in_fold(fold, 5) is neighbours_in_fold(fold, 5)


def test_knn_gives_scikit_learns_probabilities_for_three_classes():
    rng = np.random.default_rng(0)
    X, y, queries = rng.normal(size=(200, 5)), rng.choice(["a", "b", "c"], 200), rng.normal(size=(80, 5))
    ours, theirs = KNNClassifier(n_neighbors=4).fit(X, y), KNeighborsClassifier(4).fit(X, y)
    shares = theirs.predict_proba(queries)
    np.testing.assert_allclose(ours.predict_proba(queries), shares, rtol=1e-15)
    # Of classes that tie, ours takes the commoner, and theirs the one that sorts first.
    commonness = np.unique(y, return_counts=True)[1] * 1e-6
    np.testing.assert_array_equal(ours.predict(queries), theirs.classes_[(shares + commonness).argmax(axis=1)])


def test_knn_uses_all_rows_where_there_are_too_few():
    model = KNNClassifier().fit([[0], [1], [2]], [0, 0, 1])
    np.testing.assert_allclose(model.predict_proba([[2]]), [[2 / 3, 1 / 3]])


def test_measures_over_all_pairs_match_the_whole_matrix():
    rng = np.random.default_rng(0)
    X, levels = rng.normal(size=(600, 4)) + 1e6, np.array([0, 0, 0, 5])
    X[:, 3] = rng.integers(5, size=len(X))
    distances = np.sqrt(squared_distances(X, X, levels))
    assert distance_sum(X, levels) == pytest.approx(distances.sum() / 2)
    assert distance_sum(X[:, :3], levels[:3]) == pytest.approx(pdist(X[:, :3]).sum())
    np.testing.assert_allclose(farthest_distances(X, levels, 3, X), np.sort(distances)[:, -3:])


@pytest.mark.parametrize("measure", [lambda X, levels: nearest(X, levels, 5), distance_sum])
def test_memory_is_far_below_that_of_a_distance_matrix(measure):
    X, levels = np.random.default_rng(0).normal(size=(4000, 3)), np.zeros(3, np.int64)
    measure(X[:99], levels)
    tracemalloc.start()
    measure(X, levels)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < len(X) ** 2 * 8 / 20
