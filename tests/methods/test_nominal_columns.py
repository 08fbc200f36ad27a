"""A nominal column of many levels gives what its one-hot form gives, without the memory."""

import pickle
import tracemalloc

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse import csr_array
from sklearn import ensemble, preprocessing
from sklearn.svm import OneClassSVM as TheirOneClassSVM
from xgboost import XGBClassifier

from imbench.methods.adapters.adapter import ClassifierAdapter
from imbench.methods.adapters.calls import MethodError
from imbench.methods.chain import Chain
from imbench.methods.context import Context
from imbench.methods.geometry.clustering import kmeans
from imbench.methods.geometry.encoding import OneHot
from imbench.methods.geometry.mixture import Standardiser, fit_mixture
from imbench.methods.geometry.sparse_kmeans import sparse_kmeans
from imbench.methods.registry import method_class
from imbench.methods.svm.one_class import OneClassSVM
from tests.svm.support import fold_of


def shops(n, levels, seed=0):
    """A nominal column, a numeric one and a nominal one of 3 levels. The test rows hold unseen levels too."""
    rng = np.random.default_rng(seed)
    X = np.c_[rng.integers(0, levels, n + 60), rng.normal(size=n + 60), rng.integers(0, 3, n + 60)]
    y = (X[:, 0] % 3 == 0) + X[:, 1] + (X[:, 2] == 1) + rng.normal(size=n + 60) > 1.7
    X[-10:, 0], X[-15:-5, 2] = levels, 3
    return fold_of(X[:n], y[:n], [levels + 1, 0, 4]), X[n:]


def one_hot(fold, X):
    encoder = preprocessing.OneHotEncoder(handle_unknown="ignore", sparse_output=False).fit(fold.X[:, ::2])
    return np.c_[X[:, 1], encoder.transform(X[:, ::2])]


def scores(name, fold, X, weights=None, **parameters):
    return method_class(name)(**parameters).fit_fold(fold, Context(0), weights).predict_rows(X).scores


def peak_bytes(work):
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@settings(max_examples=20, deadline=None, derandomize=True)
@given(st.integers(1, 50), st.integers(1, 40), st.integers(0, 99))
def test_the_dense_and_sparse_forms_are_scikit_learns(n, levels, seed):
    fold, X = shops(n, levels, seed)
    encoder, expected = OneHot(fold), one_hot(fold, X)
    assert (encoder.encode(X) == expected).all() and (encoder.sparse(X).toarray() == expected).all()
    assert (encoder.decode(encoder.encode(fold.X)) == fold.X).all()


@pytest.mark.parametrize("levels", [6, 300])
@pytest.mark.parametrize(
    ("name", "parameters"),
    [
        ("svm", {"tol": 1e-8}),
        ("svm", {"tol": 1e-8, "gamma": "auto", "cache_size": 0.01}),
        ("dec_fsvm", {"tol": 1e-8, "gamma": "scale"}),
        ("logistic", {}),
        ("naive_bayes", {}),
        ("naive_bayes", {"var_smoothing": 0.5}),
        ("mlp", {"max_iter": 5, "hidden_layer_sizes": 8}),
    ],
)
def test_codes_give_the_scores_of_one_hot_columns(name, parameters, levels):
    fold, X = shops(300, levels)
    weights = np.random.default_rng(0).uniform(0.5, 2, len(fold))
    expected = scores(name, fold_of(one_hot(fold, fold.X), fold.y), one_hot(fold, X), weights, **parameters)
    np.testing.assert_allclose(scores(name, fold, X, weights, **parameters), expected, atol=1e-6)


def test_sparse_naive_bayes_keeps_its_digits_far_from_zero():
    fold, X = shops(300, 300)
    fold.X[:, 1] += 1e7
    X[:, 1] += 1e7
    expected = scores("naive_bayes", fold_of(one_hot(fold, fold.X), fold.y), one_hot(fold, X), var_smoothing=0.1)
    np.testing.assert_allclose(scores("naive_bayes", fold, X, var_smoothing=0.1), expected, atol=1e-6)


def test_the_one_class_svm_counts_the_levels_of_the_whole_fold():
    fold, X = shops(300, 100)
    theirs = TheirOneClassSVM(nu=0.3).fit(one_hot(fold, fold.positives))
    ours = OneClassSVM(fold, fold.positive_rows, 0.3, Context(0))
    np.testing.assert_allclose(ours.decide(X), theirs.decision_function(one_hot(fold, X)), atol=5e-3)


@pytest.mark.parametrize(
    "steps",
    [
        {"classifier": method_class("svm")(cache_size=1)},
        {"classifier": method_class("dec_ifsvm")(cache_size=1)},
        {"sampler": "gj_rsmote", "classifier": "naive_bayes"},
        {"sampler": "cluster_centroids", "classifier": "naive_bayes"},
        {"classifier": "logistic"},
        {"classifier": "naive_bayes"},
        {"classifier": method_class("mlp")(max_iter=1, hidden_layer_sizes=4)},
        {"classifier": method_class("xgboost")(n_estimators=2)},
        {"classifier": method_class("hist_gradient_boosting")(max_iter=2)},
    ],
    ids=repr,
)
def test_many_levels_take_no_rows_times_levels_of_memory(steps):
    def fit(fold):
        Chain(**steps).fit_fold(fold, Context(0)).predict_rows(fold.X)

    fit(shops(600, 5000)[0])  # imports and compiles
    fold = shops(2000, 5000)[0]
    assert peak_bytes(lambda: fit(fold)) < 8 * len(fold) * OneHot(fold).width / 4


@pytest.mark.parametrize(("n", "distinct", "k"), [(200, 200, 5), (60, 3, 5), (5100, 5100, 3), (4, 4, 9)])
def test_sparse_k_means_gives_the_dense_labels(n, distinct, k):
    rng = np.random.default_rng(n)
    X = (rng.normal(size=(distinct, 12)) * (rng.random((distinct, 12)) < 0.4))[np.arange(n) % distinct]
    expected = kmeans(X, np.zeros(12, np.int64), k, np.random.default_rng(1)).labels
    assert (sparse_kmeans(csr_array(X), k, np.random.default_rng(1)) == expected).all()


def test_many_clusters_of_many_levels_get_their_modes():
    fold = shops(600, 5000)[0]
    clusters = kmeans(fold.X, fold.levels, 130, np.random.default_rng(0))
    modes = [np.bincount(fold.X[rows, 0].astype(int)).argmax() for rows in clusters.members]
    assert clusters.centres[:, 0].tolist() == modes


def test_a_sparse_mixture_has_the_densities_of_the_dense_one():
    fold = shops(900, 400)[0]
    fold.X[:, 2] = 0
    sparse = Standardiser(fold).transform(fold.positives)
    encoded = one_hot(fold.take(fold.positive_rows), fold.positives)
    dense = preprocessing.scale(encoded[:, encoded.std(axis=0) > 0])
    ours, expected = (fit_mixture(Z, 3, np.random.default_rng(0)).explain(Z)[0] for Z in (sparse, dense))
    assert isinstance(sparse, csr_array)
    np.testing.assert_allclose(ours, expected, rtol=1e-9)


class Plain:
    def fit(self, X, y):
        self.width = X.shape[1]

    def predict(self, X):
        return np.zeros(len(X), int)


def test_a_users_class_gets_one_dense_copy():
    fold, adapter = shops(1000, 5000)[0], ClassifierAdapter(wrapped=Plain())
    width = one_hot(fold, fold.X).shape[1]
    assert peak_bytes(lambda: adapter.fit_fold(fold, Context(0)).predict_rows(fold.X)) < 1.1 * 8 * len(fold) * width
    assert adapter.model_.model.width == width


@pytest.mark.parametrize("was", [0, 1, None])
def test_a_class_that_alters_its_one_hot_input_is_refused(was):
    class Altering(Plain):
        def fit(self, X, y):
            X[0, 0 if was is None else np.flatnonzero(X[0] == was)[0]] += 0.5

    with pytest.raises(MethodError, match="changed its input"):
        ClassifierAdapter(wrapped=Altering()).fit_fold(shops(50, 5)[0], Context(0))


BOOSTERS = {
    "xgboost": lambda: XGBClassifier(n_estimators=8, n_jobs=1, enable_categorical=True, feature_types=["c", "q", "c"]),
    "hist_gradient_boosting": lambda: ensemble.HistGradientBoostingClassifier(max_iter=8, categorical_features=[0, 2]),
}


def booster(name, **parameters):
    return method_class(name)(**{"n_estimators" if name == "xgboost" else "max_iter": 8}, **parameters)


@pytest.mark.parametrize("name", BOOSTERS)
def test_boosting_libraries_get_codes_and_missing_cells(name):
    fold, X = shops(400, 12)
    fold.X[np.random.default_rng(0).random(fold.X.shape) < 0.1 + 0.2 * fold.y[:, None]] = np.nan
    X[:9:3, 0] = X[1:9:3, 1] = np.nan
    ours = pickle.loads(pickle.dumps(Chain(classifier=booster(name), scale="none").fit_fold(fold, Context(0))))
    unseen_as_missing = np.where([12, np.inf, 3] == X, np.nan, X)
    expected = BOOSTERS[name]().fit(fold.X, fold.y).predict_proba(unseen_as_missing)
    np.testing.assert_array_equal(ours.predict_rows(X).scores, expected)


@pytest.mark.parametrize("name", BOOSTERS)
@pytest.mark.parametrize("empty", [[0], [1], [0, 1, 2]])
def test_a_column_without_values_counts_for_nothing_in_boosting(name, empty):
    fold, X = shops(200, 4)
    constant = fold.X.copy()
    fold.X[:, empty], constant[:, empty] = np.nan, 0
    expected = BOOSTERS[name]().fit(constant, fold.y).predict_proba(X[:40])
    np.testing.assert_array_equal(booster(name).fit_fold(fold, Context(0)).predict_rows(X[:40]).scores, expected)


@pytest.mark.parametrize("levels", [255, 256, 400])
def test_histogram_boosting_pools_the_rarest_levels_beyond_255(levels):
    rare = levels - 254
    codes = np.repeat(np.arange(levels), [2] * rare + [12] * 254)
    X, y = np.c_[codes, np.zeros((len(codes), 2))], codes % 3 == 0
    pooled = X.copy()
    if levels > 255:
        pooled[:, 0] = np.where(codes < rare, 254, codes - rare)
    ours = booster("hist_gradient_boosting", nominal=[0, 2]).fit(X, y).predict_proba(X)
    np.testing.assert_array_equal(ours, BOOSTERS["hist_gradient_boosting"]().fit(pooled, y).predict_proba(pooled))
