import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import norm
from sklearn.cluster import DBSCAN, KMeans
from sklearn.datasets import make_blobs
from sklearn.metrics import adjusted_rand_score
from sklearn.mixture import GaussianMixture

from imbench.kernels.kd_tree import build_tree
from imbench.kernels.kmeans import assign_rows, choose_starts
from imbench.kernels.neighbours import label_dense_rows
from imbench.methods.geometry.clustering import dbscan, kmeans, members_of
from imbench.methods.geometry.density import dbscan_from_neighbours
from imbench.methods.geometry.mixture import Mixture, components_by_bic, fit_mixture
from tests.sampling.support import awkward_rows, squared_distances


def numeric(X):
    return np.zeros(X.shape[1], np.int64)


@given(awkward_rows(), st.integers(1, 40))
def test_centres_are_the_means_and_modes_of_clusters_that_are_never_empty(data, k):
    X, levels = data
    clusters = kmeans(X, levels, k, np.random.default_rng(0))
    assert len(clusters.centres) == len(clusters.sizes) <= min(k, len(np.unique(X, axis=0)))
    assert clusters.sizes.all()
    inertia = 0
    for centre, rows in zip(clusters.centres, clusters.members, strict=True):
        expected = [
            np.bincount(values.astype(int)).argmax() if count else values.mean()
            for values, count in zip(X[rows].T, levels, strict=True)
        ]
        np.testing.assert_allclose(centre, expected, atol=1e-12 * np.abs(X).max())
        inertia += squared_distances(X[rows], centre[None], levels).sum()
    assert clusters.inertia == pytest.approx(inertia, rel=1e-6, abs=0)


@given(awkward_rows())
def test_rows_join_the_nearest_centre_and_the_lower_on_a_tie(data):
    X, levels = data
    labels, centres = np.empty(len(X), np.int64), X[::7].copy()
    assign_rows(X.T.copy(), levels, centres, labels)
    np.testing.assert_array_equal(labels, squared_distances(X, centres, levels).argmin(axis=1))


def test_starts_are_those_of_a_plain_greedy_kmeans_plus_plus():
    rng = np.random.default_rng(0)
    X, draws = rng.normal(size=(90, 3)), rng.random((6, 3))
    distances, starts = squared_distances(X, X, numeric(X)), [int(draws[0, 0] * len(X))]
    for draw in draws[1:]:
        nearest = distances[starts].min(axis=0)
        candidates = np.searchsorted(nearest.cumsum(), draw * nearest.sum())
        starts.append(candidates[np.minimum(distances[candidates], nearest).sum(axis=1).argmin()])
    assert choose_starts(X, X.T.copy(), numeric(X), draws).tolist() == starts


@pytest.mark.parametrize(("rows", "columns", "k"), [(500, 4, 8), (7000, 3, 5), (400, 30, 40)])
def test_kmeans_is_as_tight_as_scikit_learns(rows, columns, k):
    X = np.random.default_rng(0).normal(size=(rows, columns))
    ours = np.mean([kmeans(X, numeric(X), k, np.random.default_rng(seed)).inertia for seed in range(3)])
    assert ours == pytest.approx(np.mean([KMeans(k, random_state=s).fit(X).inertia_ for s in range(3)]), rel=0.03)


@settings(max_examples=80)
@given(awkward_rows(), st.floats(0, 0.3), st.integers(1, 7))
def test_dbscan_gives_scikit_learns_labels(data, quantile, min_samples):
    X, levels = data
    squares = squared_distances(X, X, levels)
    eps = np.sqrt(np.quantile(squares, quantile**2))
    apart = 1.0 * (squares > eps * eps)
    expected = DBSCAN(0.5, min_samples=min_samples, metric="precomputed").fit_predict(apart)
    np.testing.assert_array_equal(dbscan(X, levels, eps, min_samples), expected)
    np.testing.assert_array_equal(dbscan_from_neighbours(X, levels, eps * eps, min_samples), expected)


def test_dbscan_gives_the_same_labels_after_it_gives_up_on_the_tree():
    X = np.random.default_rng(0).normal(size=(2000, 20))
    labels = np.full(len(X), -1)
    assert not label_dense_rows(build_tree(X, numeric(X)), X, 3.3**2, 4, 1.0, labels)
    expected = DBSCAN(3.3, min_samples=4).fit_predict(X)
    assert expected.max() > 1
    np.testing.assert_array_equal(dbscan(X, numeric(X), 3.3, 4), expected)


def test_a_border_row_of_two_clusters_joins_the_first():
    X = np.array([[4], [3.5], [3.5], [3], [2], [1], [0.5], [0.5], [0]])
    assert dbscan(X, numeric(X), 1.0, 4).tolist() == [0, 0, 0, 0, 0, 1, 1, 1, 1]


def test_automatic_eps_is_the_knee_of_the_k_distance_curve():
    # The nearest distances, sorted, are 1 1 1 1 1 1 2 16 50. The chord passes highest above the 2.
    X = np.array([[0.0], [1], [2], [4], [20], [50], [51], [52], [102]])
    for scale in (1, 1e-4):
        assert dbscan(X * scale, numeric(X), "auto", 2).tolist() == [0, 0, 0, 0, -1, 1, 1, 1, -1]


def test_automatic_eps_makes_one_cluster_of_identical_rows():
    assert dbscan(np.ones((6, 2)), np.zeros(2, np.int64), "auto", 5).tolist() == [0] * 6


def test_members_leave_out_noise():
    assert [rows.tolist() for rows in members_of(np.array([1, -1, 0, 1]))] == [[2], [0, 3]]
    assert members_of(np.array([-1, -1])) == []


def test_the_mixture_and_its_bic_are_scikit_learns():
    X, truth = make_blobs([60, 90, 40], centers=[[0, 0], [6, 0], [0, 7]], random_state=0)
    ours = fit_mixture(X, 3, np.random.default_rng(0))
    theirs = GaussianMixture(3, covariance_type="diag", reg_covar=0.01, random_state=0).fit(X)
    np.testing.assert_allclose(ours.explain(X)[0], theirs.score_samples(X), atol=0.02)
    assert ours.bic(X) == pytest.approx(theirs.bic(X), rel=1e-4)
    assert adjusted_rand_score(truth, components_by_bic(X, 5, np.random.default_rng(0))) > 0.97


@pytest.mark.parametrize("shift", [0, 1, 3, 40])
def test_divergence_is_the_jensen_shannon_integral(shift):
    def mixture(*means):
        return Mixture(np.array([[0.3], [0.7]]), np.array(means, float)[:, None], np.array([[1.0], [4.0]]))

    grid = np.linspace(-15, 60, 5000)
    p, q = (0.3 * norm.pdf(grid, at) + 0.7 * norm.pdf(grid, at + 2, 2) + 1e-300 for at in (0, shift))
    expected = np.trapezoid(p * np.log2(2 * p / (p + q)) + q * np.log2(2 * q / (p + q)), grid) / 2
    noise = norm.ppf((np.arange(500) + 0.5) / 500)[:, None]
    assert mixture(0, 2).divergence(mixture(shift, shift + 2), noise) == pytest.approx(expected, abs=0.003)
