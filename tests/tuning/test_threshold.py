import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import f1_score

from benchmarks.peer_tuning import gmean
from imbench.methods.context import Context
from imbench.methods.parameters import ParameterError
from imbench.methods.tuning.threshold import Thresholded
from imbench.methods.tuning.tuned import Tuned
from tests.svm.support import fold_of, overlapping
from tests.tuning.support import Cut

SCORES = np.array([[0.0], [0.1], [0.2], [0.4], [0.5], [0.6], [0.7], [0.3], [0.8], [0.9]])
LABELS = np.array([0] * 7 + [1] * 3)


@pytest.mark.parametrize(("rule", "expected"), [("gmean", 0.75), ("f1", 0.75), ("prevalence", 0.3), (0.4, 0.4)])
def test_the_threshold_moves_the_labels_and_not_the_scores(rule, expected):
    model = Thresholded(estimator=Cut(), threshold=rule).fit(SCORES, LABELS)
    assert model.threshold_ == pytest.approx(expected)
    assert (model.predict(SCORES) == (SCORES[:, 0] > expected)).all()
    assert (model.predict_proba(SCORES)[:, 1] == SCORES[:, 0]).all()


@given(st.integers(0, 10**6), st.sampled_from([("gmean", gmean), ("f1", f1_score)]), st.sampled_from([1, 2, 12]))
def test_no_other_cut_is_better(seed, metric, distinct):
    (name, measure), rng = metric, np.random.default_rng(seed)
    X, y = rng.integers(0, distinct, (30, 1)) / distinct, (np.arange(30) < 8).astype(int)
    chosen = measure(y, Thresholded(estimator=Cut(), threshold=name).fit(X, y).predict(X))
    assert chosen == pytest.approx(max(measure(y, X[:, 0] >= cut) for cut in np.unique(X)))


def test_with_one_positive_the_classifiers_own_labels_stand():
    model = Thresholded(estimator=Cut(at=0.15)).fit(SCORES[:8], LABELS[:8])
    assert model.predict(SCORES).sum() == 8 and "was skipped" in model.notes_.fallbacks[0]


def test_from_python_the_rarer_label_is_positive_wherever_it_sorts():
    X, y = overlapping()
    method = Thresholded(estimator=Tuned(estimator="svm", space={"C": [0.1, 9]}, metric="f1"), threshold="f1")
    first, last = (
        method.set_params(random_state=0).fit(X, np.array(["no", rare])[y]).predict(X) == rare for rare in ("a", "z")
    )
    assert (first == last).all() and 0 < first.mean() < 0.5


def test_in_a_run_class_1_is_positive_even_where_it_is_commoner():
    fold = fold_of(1 - SCORES, 1 - LABELS)
    assert Thresholded(estimator=Cut(), threshold="prevalence").fit_fold(fold, Context(0)).threshold_ == 0.7
    tuned = Tuned(estimator=Cut(), space={"at": [0.99, 0.01]}, metric="recall").fit_fold(fold, Context(0))
    assert tuned.best_params_ == {"at": 0.01} and tuned.predict_rows(fold.X).labels.all()


@pytest.mark.parametrize(
    ("estimator", "threshold", "message"),
    [
        ("knn", "gmaen", "Did you mean 'gmean'"),
        ("knn", True, "should be a number"),
        ("knn", 30, "below 1 for probabilities"),
        ("svm", float("nan"), "should be a number"),
        ("svm", "prevalence", "without probabilities"),
    ],
)
def test_a_bad_threshold_is_refused_without_data(estimator, threshold, message):
    with pytest.raises(ParameterError, match=message):
        Thresholded(estimator=estimator, threshold=threshold).check_parameters()
