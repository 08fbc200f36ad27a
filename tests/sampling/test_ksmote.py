import numpy as np
import pytest
from sklearn.metrics import calinski_harabasz_score

from imbench.methods.context import Context
from imbench.methods.geometry.clustering import kmeans
from imbench.methods.papers.ksmote import best_kmeans, calinski_harabasz, noisy_positives
from tests.sampling.support import fold_of, overlapping, resample

CLUMPS = [0, 1, 2, 3, *np.linspace(100, 103, 12)]


def test_by_the_prose_noise_is_more_than_two_thirds_of_the_neighbours_negative():
    fold = fold_of([8, 12, 19, 21, 22], [0, 0, 0, 0, 10, 10, 20])
    # Of 3 neighbours, the rows at 10 have exactly two thirds negative.
    assert noisy_positives(fold, 3, "prose", Context(0)).tolist() == [False] * 6 + [True]


@pytest.mark.parametrize(("k", "noise"), [(3, [0, 0, 0, 1, 1, 1]), (4, [0, 0, 0, 0, 1, 1])])
def test_by_algorithm_1_noise_is_at_least_a_third_of_the_neighbours_negative(k, noise):
    fold = fold_of([8, 30, 31, 32, 33], [0, 1, 2, 5.5, 20, 29])
    # The row at 5.5 has one negative neighbour, which is a third of 3 and less than a third of 4.
    assert noisy_positives(fold, k, "algorithm", Context(0)).tolist() == noise


def test_the_default_follows_algorithms_1_and_3():
    fold = fold_of([8, *range(30, 39)], [0, 1, 2, 5.5])
    result, notes = resample("ksmote", fold, k_neighbors=3)
    assert (notes.counts["noisy_positives"], len(result.kept), len(result.added)) == (1, 14, 6)
    assert result.added.max() <= 2


def test_nothing_is_noise_where_fewer_than_two_positives_would_stay():
    result, notes = resample("ksmote", fold_of(range(20), [3.5, 15.5]))
    assert (len(result.kept), len(result.added)) == (22, 18)
    assert notes.fallbacks == ["KSMOTE skipped its noise filter to keep some positives"]


def test_the_smaller_cluster_gets_the_larger_quota():
    result, notes = resample("ksmote", fold_of(range(1000, 1056), CLUMPS), max_clusters=2)
    # The weights are 1 - 4/16 and 1 - 12/16, and 40 rows are missing.
    assert np.histogram(result.added, [0, 3, 100, 103])[0].tolist() == [30, 0, 10]
    assert notes.counts["clusters"] == 2


@pytest.mark.parametrize(("keep_noise", "dropped"), [(False, 1), (True, 0)])
def test_noise_seeds_nothing_and_the_classes_end_equal_with_or_without_it(keep_noise, dropped):
    fold = fold_of(range(1000, 1056), [*CLUMPS, 1020.5])
    result, notes = resample("ksmote", fold, keep_noise=keep_noise)
    assert notes.counts["rows_dropped"] == dropped
    assert result.apply(fold).class_counts.tolist() == [56, 56]
    assert result.added.max() <= 103


def test_new_rows_lie_between_the_centre_and_a_member():
    fold = fold_of([[99, 99]] * 300, [[-1, -1], [1, 0], [0, 1]])
    x, y = resample("ksmote", fold, k_neighbors=2)[0].added.T
    spokes = [np.isclose(x, y) & (x < 0), np.isclose(y, 0) & (x > 0), np.isclose(x, 0) & (y > 0)]
    assert np.sum(spokes, axis=0).all()
    np.testing.assert_allclose(np.mean(spokes, axis=1), 1 / 3, atol=0.08)


def test_the_index_is_scikit_learns_calinski_harabasz():
    fold, rng = overlapping(), np.random.default_rng(0)
    clusters, total = kmeans(fold.X, fold.levels, 4, rng), kmeans(fold.X, fold.levels, 1, rng).inertia
    assert calinski_harabasz(clusters, total) == pytest.approx(calinski_harabasz_score(fold.X, clusters.labels))


@pytest.mark.parametrize(("rows", "expected"), [(3, 1), (8, 2), (60, 3)])
def test_the_number_of_clusters_is_the_best_up_to_the_root_of_the_rows(rows, expected):
    X = np.random.default_rng(0).normal(size=(rows, 6)) + 30 * np.eye(6)[np.arange(rows) % 3]
    assert len(best_kmeans(X, np.zeros(6, np.int64), 10, Context(0)).centres) == expected
