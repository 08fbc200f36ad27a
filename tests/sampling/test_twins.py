"""Our samplers beside imbalanced-learn's."""

from functools import partial

import numpy as np
import pytest
from imblearn import combine, over_sampling, under_sampling
from imblearn.metrics.pairwise import ValueDifferenceMetric
from sklearn.metrics import balanced_accuracy_score
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import NearestNeighbors
from sklearn.svm import SVC

from imbench.data.loading import load_dataset
from imbench.methods.context import Context
from imbench.methods.fold import Fold
from imbench.methods.geometry.knn import KNNClassifier
from imbench.methods.geometry.neighbours import negatives_around_positives, neighbours_among_positives
from imbench.methods.preparation import Preparation
from imbench.methods.sampling.borderline_smote import positives_in_danger
from imbench.methods.sampling.nominal_smote import positive_shares
from imbench.methods.sampling.smote import seeds_by_weight
from imbench.methods.sampling.svm_smote import support_vectors
from tests.sampling.support import overlapping, resample, squared_distances

SETS = ["ecoli2", "glass0", "glass1", "glass6", "glass2", "haberman", "pima", "vehicle1", "wisconsin", "yeast-1_vs_7"]


@pytest.mark.parametrize(
    ("name", "twin", "parameters"),
    [
        ("tomek", under_sampling.TomekLinks, {}),
        ("enn", under_sampling.EditedNearestNeighbours, {}),
        ("enn", under_sampling.EditedNearestNeighbours, {"kind_sel": "mode", "n_neighbors": 4}),
        ("repeated_enn", under_sampling.RepeatedEditedNearestNeighbours, {}),
        ("all_knn", under_sampling.AllKNN, {}),
        ("ncr", under_sampling.NeighbourhoodCleaningRule, {}),
        *(("near_miss", under_sampling.NearMiss, {"version": version}) for version in (1, 2, 3)),
    ],
)
def test_a_sampler_without_chance_keeps_the_same_rows(name, twin, parameters):
    fold, theirs = overlapping(), twin(**parameters)
    theirs.fit_resample(fold.X, fold.y)
    assert len(theirs.sample_indices_) < len(fold)
    np.testing.assert_array_equal(resample(name, fold, **parameters)[0].kept, np.sort(theirs.sample_indices_))


def test_cnn_keeps_the_same_rows_from_the_same_seed():
    fold = overlapping(negatives=80, positives=20)
    fold = fold.take(np.argsort(fold.y))
    theirs = under_sampling.CondensedNearestNeighbour(random_state=Context(0).draw_seed())
    theirs.fit_resample(fold.X, fold.y)
    np.testing.assert_array_equal(resample("cnn", fold)[0].kept, np.sort(theirs.sample_indices_))


def test_oss_keeps_the_same_rows_from_the_same_first_negative():
    fold = overlapping(negatives=40, positives=15)
    first = Context(0).rng.choice(40, 1, replace=False)[0]
    seed = next(seed for seed in range(999) if np.random.RandomState(seed).randint(40) == first)
    theirs = under_sampling.OneSidedSelection(random_state=seed)
    theirs.fit_resample(fold.X, fold.y)
    np.testing.assert_array_equal(resample("oss", fold)[0].kept, np.sort(theirs.sample_indices_))


@pytest.mark.parametrize(
    ("name", "twin"),
    [("smote_enn", under_sampling.EditedNearestNeighbours), ("smote_tomek", under_sampling.TomekLinks)],
)
def test_the_cleaning_after_smote_is_the_same(name, twin):
    fold = overlapping()
    larger, theirs = resample("smote", fold)[0].apply(fold), twin(sampling_strategy="all")
    theirs.fit_resample(larger.X, larger.y)
    np.testing.assert_array_equal(resample(name, fold)[0].apply(fold).X, larger.X[np.sort(theirs.sample_indices_)])


def test_smote_has_the_same_neighbours_and_count():
    fold, theirs = overlapping(), over_sampling.SMOTE(sampling_strategy=0.7)
    _, y = theirs.fit_resample(fold.X, fold.y)
    np.testing.assert_array_equal(neighbours_among_positives(fold, 5), theirs.nn_k_.kneighbors()[1][:, :5])
    np.testing.assert_array_equal(resample("smote", fold, ratio=0.7)[0].apply(fold).y, y)


def test_borderline_smote_has_the_same_danger_set():
    fold, theirs = overlapping(), over_sampling.BorderlineSMOTE()
    theirs.fit_resample(fold.X, fold.y)
    np.testing.assert_array_equal(fold.positive_rows[positives_in_danger(fold, 10)], theirs.in_danger_indices[1])


def test_adasyn_has_the_same_quotas_where_they_need_no_rounding():
    fold = overlapping()
    negatives, _ = negatives_around_positives(fold, 5)
    count = 2 * int(negatives.sum())
    X, _ = over_sampling.ADASYN(sampling_strategy={1: 45 + count}, random_state=0).fit_resample(fold.X, fold.y)
    seeds = fold.positives[seeds_by_weight(count, negatives)]
    partners = fold.positives[NearestNeighbors(n_neighbors=6).fit(fold.positives).kneighbors(seeds)[1][:, 1:]]
    # Each of their rows, which come in the order of the seeds, is on a line from our seed to a neighbour.
    ways = (X[len(fold) :] - seeds)[:, None] / (partners - seeds[:, None])
    assert (np.ptp(ways, axis=2) < 1e-6).any(axis=1).all()


def test_svm_smote_has_the_same_support_vectors():
    fold = overlapping()
    ours, theirs = np.flatnonzero(support_vectors(fold, Context(0))), SVC().fit(fold.X, fold.y).support_
    assert len(np.setxor1d(ours, theirs)) <= 2  # rows on the margin, within the solvers' tolerance


def test_smote_n_has_the_same_metric():
    fold = overlapping()
    fold = Fold(np.digitize(fold.X, [-1, 0, 1]).astype(float), fold.y, np.full(4, 4))
    theirs = ValueDifferenceMetric().fit(fold.X.astype(int), fold.y).pairwise(fold.positives.astype(int))
    shares = positive_shares(fold)
    np.testing.assert_allclose(4 * squared_distances(shares, shares, [0] * 4), theirs, atol=1e-12)


def test_smote_nc_gives_the_same_level_where_the_neighbours_agree():
    X = np.array([[0, 1], [0.1, 1], [0.2, 1], [0.3, 0], [9, 2], [9.1, 2], [9.2, 2], [9.3, 0], *[[5, 0]] * 60])
    fold = Fold(X, np.repeat([1, 0], [8, 60]), np.array([0, 3]))
    theirs = over_sampling.SMOTENC([1], k_neighbors=3, random_state=0).fit_resample(fold.X, fold.y)[0][68:]
    for added in (theirs, resample("smote_nc", fold, k_neighbors=3)[0].added):
        assert len(added) == 52
        assert {(x // 1, level) for x, level in added if not 0.3 < x < 9} == {(0, 1), (9, 2)}


class KMeansSMOTEOrSMOTE(over_sampling.KMeansSMOTE):
    """With our fallback, where the library finds no cluster."""

    def fit_resample(self, X, y):
        try:
            return super().fit_resample(X, y)
        except RuntimeError:
            return over_sampling.SMOTE(random_state=self.random_state).fit_resample(X, y)


@pytest.fixture(scope="module")
def halves():
    """Each set's odd rows to train on and its even rows to test on."""
    parts = []
    for data in map(load_dataset, SETS):
        train = Fold(data.X[1::2], data.y[1::2], data.levels)
        scaling = Preparation(train, "minmax")
        parts.append(
            (Fold(scaling.transform(train.X), train.y, data.levels), scaling.transform(data.X[::2]), data.y[::2])
        )
    return parts


@pytest.mark.parametrize(
    ("name", "twin"),
    [
        ("ros", over_sampling.RandomOverSampler),
        ("rus", under_sampling.RandomUnderSampler),
        ("smote", over_sampling.SMOTE),
        ("borderline_smote", over_sampling.BorderlineSMOTE),
        ("adasyn", over_sampling.ADASYN),
        ("svm_smote", over_sampling.SVMSMOTE),
        ("smote_enn", combine.SMOTEENN),
        ("smote_tomek", combine.SMOTETomek),
        ("cluster_centroids", under_sampling.ClusterCentroids),
        ("kmeans_smote", KMeansSMOTEOrSMOTE),
        ("instance_hardness", partial(under_sampling.InstanceHardnessThreshold, estimator=GaussianNB())),
    ],
)
@pytest.mark.filterwarnings("ignore:Number of distinct clusters")
def test_a_sampler_scores_as_its_twin_over_ten_sets(name, twin, halves):
    parameters = {"estimator": "naive_bayes"} if name == "instance_hardness" else {}
    assert abs(mean_gap(name, twin, halves * 2, **parameters)) < 0.02


@pytest.mark.parametrize(
    ("name", "twin", "columns"),
    [("smote_n", over_sampling.SMOTEN, slice(None)), ("smote_nc", partial(over_sampling.SMOTENC, [0, 1]), slice(2))],
)
def test_a_nominal_sampler_scores_as_its_twin_over_ten_sets_cut_into_levels(name, twin, columns, halves):
    parts = []
    for fold, X_test, y_test in halves:
        X, X_test, levels = fold.X.copy(), X_test.copy(), fold.levels.copy()
        cuts, levels[columns] = np.median(X[:, columns], axis=0), 2
        X[:, columns], X_test[:, columns] = X[:, columns] > cuts, X_test[:, columns] > cuts
        parts.append((Fold(X, fold.y, levels), X_test, y_test))
    assert abs(mean_gap(name, twin, parts * 2)) < 0.02


def mean_gap(name, twin, parts, **parameters):
    """Our balanced accuracy with 5-NN, less the twin's."""

    def score(X, y, X_test, y_test):
        return balanced_accuracy_score(y_test, KNNClassifier().fit(X, y).predict(X_test))

    gaps = []
    for seed, (fold, *test) in enumerate(parts):
        ours = resample(name, fold, seed, **parameters)[0].apply(fold)
        gaps.append(score(ours.X, ours.y, *test) - score(*twin(random_state=seed).fit_resample(fold.X, fold.y), *test))
    return np.mean(gaps)
