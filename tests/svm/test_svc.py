import numpy as np
import pytest
from sklearn.svm import SVC

from imbench.methods.classes import Classes
from imbench.methods.context import Context
from imbench.methods.svm.fuzzy import DECIFSVM
from imbench.methods.svm.svc import SVMClassifier
from imbench.methods.tuning.tuned import Tuned
from tests.svm.support import fold_of, overlapping


@pytest.mark.parametrize("parameters", [{}, {"gamma": "auto", "C": 10}, {"class_weight": "balanced"}])
def test_svm_equals_svc(parameters):
    X, y = overlapping()
    labels, queries = np.array(["yes", "no"])[y], overlapping(seed=1)[0]
    ours, oracle = SVMClassifier(**parameters).fit(X, labels), SVC(**parameters).fit(X, labels)
    np.testing.assert_allclose(ours.decision_function(queries), oracle.decision_function(queries), atol=5e-3)
    assert (ours.predict(queries) == oracle.predict(queries)).all()


def test_many_classes_vote_one_against_one_as_in_svc():
    rng = np.random.default_rng(0)
    X, y, weights, queries = rng.normal(size=(120, 3)), np.arange(120) % 4, rng.random(120), rng.normal(size=(99, 3))
    ours, oracle = (kind(C=5, tol=1e-7).fit(X, y, weights) for kind in (SVMClassifier, SVC))
    np.testing.assert_allclose(ours.decision_function(queries), oracle.decision_function(queries), atol=1e-4)
    assert (ours.predict(queries) == oracle.predict(queries)).all()


def test_a_class_without_rows_is_never_predicted():
    X, y = overlapping()
    prediction = SVMClassifier().fit_fold(fold_of(X, y + 1, classes=Classes((0, 1, 2))), Context(0)).predict_rows(X)
    assert (prediction.labels == SVC().fit(X, y + 1).predict(X)).all()
    assert (prediction.scores.argmin(axis=1) == 0).all()


def test_nominal_columns_are_one_hot_encoded():
    X, y = overlapping(width=2)
    codes = (np.arange(len(y)) % 3 + y) % 4
    ours = SVMClassifier(nominal=[0]).fit(np.c_[codes, X], y).decision_function(np.c_[codes, X])
    encoded = np.c_[X, np.eye(4)[codes]]
    np.testing.assert_allclose(ours, SVC().fit(encoded, y).decision_function(encoded), atol=5e-3)


def test_constant_rows_give_the_commoner_class():
    assert SVMClassifier().fit(np.ones((9, 2)), [0] * 6 + [1] * 3).predict([[1, 1]]) == 0


def test_a_fit_that_does_not_converge_says_so():
    X, y = overlapping()
    assert SVMClassifier(max_iter=3).fit(X, y).notes_.fallbacks == ["the SVM solver stopped before it converged"]
    assert SVMClassifier().fit(X, y).notes_.fallbacks == []


def test_no_result_depends_on_what_was_fitted_on_the_fold_before():
    X, y = overlapping()
    methods = [
        SVMClassifier(C=50),
        DECIFSVM(k_neighbors=12),
        Tuned(estimator="svm", space={"C": [1, 49]}),
        DECIFSVM(C=50, gamma="scale"),
        Tuned(estimator="dec_ifsvm", space={"C": [3, 40], "k_neighbors": [2, 11]}),
    ]
    shared = fold_of(X, y)
    for method in methods + methods[::-1]:
        together, alone = (method.fresh().fit_fold(fold, Context(0)) for fold in (shared, fold_of(X, y)))
        assert (together.predict_rows(X).scores == alone.predict_rows(X).scores).all()


def test_a_rows_score_does_not_depend_on_the_rows_predicted_with_it():
    X, y = overlapping(300, 60)
    model = SVMClassifier().fit(X, y)
    assert (model.decision_function(X)[[0, 255, 299]] == model.decision_function(X[[0, 255, 299]])).all()


def test_values_whose_squares_overflow_are_refused():
    X, y = overlapping()
    with pytest.raises(ValueError, match="Scale them first"):
        SVMClassifier().fit(X * 1e200, y)
