import numpy as np
import pytest
from sklearn.svm import OneClassSVM

from imbench.methods.context import Context
from imbench.methods.geometry.neighbours import neighbours_in_fold
from imbench.methods.papers.lbmsd import cluster_weights, draw_seeds, relative_density, surrounded_negatives
from tests.sampling.support import fold_of, overlapping, resample

FAR = list(range(1000, 1100))
PAIR_AND_TRIPLE = [np.array([0, 1]), np.array([2, 3, 4])]


def test_at_a_low_ratio_the_positives_inside_the_negatives_region_are_dropped():
    fold = overlapping(positives=80)
    inside = OneClassSVM(nu=0.5).fit(fold.negatives).predict(fold.positives) == 1
    result, _ = resample("lbmsd", fold)
    assert inside.any()
    np.testing.assert_array_equal(np.setdiff1d(np.arange(len(fold)), result.kept), fold.positive_rows[inside])
    assert result.apply(fold).class_counts.tolist() == [240, 240]


def test_no_positive_is_dropped_where_fewer_than_two_would_stay():
    result, notes = resample("lbmsd", fold_of(np.linspace(-1, 1, 11) ** 3, [0, 0, 9]), nu=0.9, min_samples=1)
    assert len(result.kept) == 14
    assert notes.fallbacks == ["LBMSD skipped its cleaning to keep both classes"]


def test_at_a_high_ratio_the_negatives_with_only_positive_neighbours_are_dropped():
    fold = fold_of([0.5, 10.4, 10.6, *FAR], [0, 1, 10, 11])
    result, _ = resample("lbmsd", fold, k_neighbors=2)
    assert result.kept.tolist() == list(range(1, len(fold)))
    assert len(result.added) == 102 - 4


@pytest.mark.parametrize("k", [1, 2, 3])
def test_screening_by_a_sample_finds_every_surrounded_negative(k):
    fold = overlapping(negatives=2000, positives=100, columns=2)
    fold.X[fold.positive_rows] = fold.X[fold.positive_rows] / 3 + 1.5
    expected = np.flatnonzero((fold.y == 0) & fold.y[neighbours_in_fold(fold, k)].all(axis=1))
    assert len(expected)
    np.testing.assert_array_equal(surrounded_negatives(fold, k), expected)


def test_a_clusters_weight_blends_its_border_share_and_its_sparsity():
    fold = fold_of(FAR, [0, 2, 10, 13, 16])
    # 1/density is 2/4 and 12/9, so WD is 3/11 and 8/11. The border shares are 1/2 and 1/3, so WB is 3/5 and 2/5.
    weights = cluster_weights(fold, PAIR_AND_TRIPLE, np.array([1, 0, 0, 0, 1], bool), 0.25)
    np.testing.assert_allclose(weights, [0.25 * 3 / 5 + 0.75 * 3 / 11, 0.25 * 2 / 5 + 0.75 * 8 / 11])
    np.testing.assert_allclose(cluster_weights(fold, PAIR_AND_TRIPLE, np.zeros(5, bool), 0.25), [3 / 11, 8 / 11])


def test_relative_density_adds_one_to_both_counts():
    np.testing.assert_allclose(relative_density(np.array([0, 2, 6]), 6), [7, 5 / 3, 1 / 7])


def test_border_and_inner_rows_share_the_quota_by_count_and_seeds_follow_relative_density():
    on_border, density = np.array([1, 1, 0, 0, 0], bool), np.array([0.2, 0.6, 1, 1, 8])
    counts = np.bincount(draw_seeds(np.arange(5), 50_000, on_border, density, Context(0)))
    assert counts[:2].sum() == 20_000
    np.testing.assert_allclose(counts, [5000, 15_000, 3000, 3000, 24_000], rtol=0.05)


def test_balance_scales_the_quota_and_dbscans_noise_stays_but_seeds_nothing():
    fold = fold_of(FAR[:94], [0, 2, 20, 23, 26, 500])
    result, notes = resample("lbmsd", fold, k_neighbors=1, eps=3.0, min_samples=2, balance=0.5)
    # Half of the 88 missing rows, shared 3 to 8.
    assert np.histogram(result.added, [0, 2, 20, 26, 2000])[0].tolist() == [12, 0, 32, 0]
    assert (len(result.kept), notes.counts["clusters"]) == (100, 2)


def test_without_a_cluster_all_positives_seed():
    result, notes = resample("lbmsd", fold_of(FAR, [0, 10, 50, 60]), k_neighbors=1)
    assert np.histogram(result.added, [0, 10, 50, 60])[0].astype(bool).tolist() == [True, False, True]
    assert notes.fallbacks == ["LBMSD found no cluster and took all positives as one"]


def test_automatic_eps_finds_clusters_at_any_scale():
    fold = fold_of(FAR, [*range(0, 60, 10), *range(500, 560, 10)])
    assert resample("lbmsd", fold, eps="auto")[1].counts["clusters"] == 2
