"""A class is what its label says, however deep a method is nested and whichever class is the commoner."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.linear_model import LogisticRegression

import imbench
from imbench.methods import Chain, Thresholded, Tuned
from imbench.methods.classes import Classes
from imbench.methods.context import Context
from imbench.methods.fold import Fold
from imbench.methods.registry import METHODS, SAMPLERS
from imbench.methods.steps import as_classifier
from tests.methods.test_every_method import method, overlapping

SPELLINGS = [(0, 1), (1, 0), ("good", "bad"), ("a", "b"), (True, False), (7, -1)]
HOLDERS = {
    "underbagging": lambda inner: method("underbagging", estimator=inner),
    "smotebagging": lambda inner: method("smotebagging", estimator=inner),
    "dbsrf": lambda inner: method("dbsrf", estimator=inner, eps=2.0),
    "ccrd": lambda inner: method("ccrd", overlap_classifier=inner, dense_classifier=inner, sparse_classifier=inner),
    "twice": lambda inner: method("underbagging", estimator=method("underbagging", estimator=inner)),
    "tuned": lambda inner: method("underbagging", estimator=Tuned(estimator=inner, space={"C": [1.0]})),
    "chain": lambda inner: Chain(sampler="smote", classifier=method("underbagging", estimator=inner)),
}
MEMBERS = {
    "ours": lambda weights: method("logistic", class_weight=weights),
    "adapted": lambda weights: LogisticRegression(class_weight=weights),
}


def answers(name, X, y, spelling):
    """In the order of the classes 0 and 1, whatever they are called."""
    labels = np.array(spelling)[y]
    made = method(name, nominal=[2])
    if name in SAMPLERS:
        rows, new_labels = made.fit_resample(X, labels)
        return np.column_stack([rows, new_labels == spelling[1]])
    made.fit(X, labels)
    place = made.classes_.tolist().index(spelling[1])
    if hasattr(made, "predict_proba"):
        scores = made.predict_proba(X)[:, place]
    else:
        scores = made.decision_function(X) * (1 if place else -1)
    return np.column_stack([scores, made.predict(X) == spelling[1]])


@pytest.mark.parametrize("name", METHODS)
@settings(max_examples=4)
@given(spelling=st.sampled_from(SPELLINGS[1:]), positives=st.sampled_from([12, 30, 45]), seed=st.integers(0, 99))
def test_renaming_or_reordering_the_labels_changes_no_prediction(name, spelling, positives, seed):
    rng = np.random.default_rng(seed)
    y = rng.permutation(np.arange(60) < positives).astype(int)
    X = np.column_stack([(rng.normal(size=(60, 2)) + y[:, None]).round(1), rng.integers(3, size=60)])
    np.testing.assert_allclose(answers(name, X, y, spelling), answers(name, X, y, (0, 1)), atol=1e-12)


@pytest.mark.parametrize("name", ["c45", "knn", "svm", "adaboost", "random_forest", "logistic"])
def test_the_spelling_of_three_classes_changes_no_prediction(name):
    rng = np.random.default_rng(0)
    X, y = rng.integers(4, size=(60, 2)), np.arange(60) % 3
    one, other = (method(name).fit(X, np.array(list(labels))[y]).predict(X) for labels in ("abc", "cab"))
    assert "".join(one).translate(str.maketrans("abc", "cab")) == "".join(other)


@pytest.mark.parametrize("holder", HOLDERS)
@pytest.mark.parametrize("member", MEMBERS)
@pytest.mark.parametrize("commoner", [0, 1])
def test_a_nested_class_weight_reaches_the_class_that_it_names(holder, member, commoner):
    X, y = overlapping()
    y = 1 - y if commoner else y
    fold = Fold(X / 4, y, np.zeros(3, np.int64))

    def in_a_run(weights):
        return HOLDERS[holder](MEMBERS[member](weights)).fit_fold(fold, Context(0)).predict_rows(fold.X).labels.mean()

    def from_python(weights):
        model = HOLDERS[holder](MEMBERS[member](weights)).fit(fold.X, np.where(y, "ill", "well"))
        return (model.predict(fold.X) == "ill").mean()

    assert in_a_run({1: 20}) > in_a_run({0: 20}) + 0.3
    assert from_python({"ill": 20}) > from_python({"well": 20}) + 0.3


def test_weighing_the_positives_raises_their_recall_where_cleaning_makes_them_the_commoner(tmp_path):
    inner = {"use": "logistic", "class_weight": {1: 10}}
    classifier = {"use": "underbagging", "n_estimators": 5, "estimator": inner}
    config = {"datasets": ["pima"], "sampler": "smote_enn", "classifier": classifier, "cv": {"folds": 3, "repeats": 1}}
    assert imbench.run(config, out=tmp_path, jobs=1).summary(["recall"])["mean"].item() > 0.95


def test_a_threshold_is_on_the_positive_class_inside_an_ensemble_that_exchanges_the_classes():
    X, y = overlapping()
    fold = Fold(X, 1 - y, np.zeros(3, np.int64))
    boost = method("cusboost", n_estimators=1, estimator=Thresholded(estimator="logistic", threshold=0.0))
    assert boost.fit_fold(fold, Context(0)).predict_rows(X).labels.all()


def test_one_means_the_positive_class_where_it_is_no_label():
    assert Classes(("well", "ill"), positive=1).by_code({1: 5, 0: 2}) == {1: 5, 0: 2}
    assert Classes((2, 1), positive=0).by_code({1: 5}) == {1: 5}
    assert Classes((0, 0, 1), positive=2).by_code({0: 3}) == {0: 3, 1: 3}


class Reversed:
    classes_ = (1, 0)

    def fit(self, X, y):
        self.model = LogisticRegression().fit(X, y)

    def predict(self, X):
        return self.model.predict(X)


class ReversedShares(Reversed):
    def predict_proba(self, X):
        return self.model.predict_proba(X)[:, ::-1]


class ReversedDecisions(Reversed):
    def decision_function(self, X):
        return -self.model.decision_function(X)


@pytest.mark.parametrize("cls", [ReversedShares, ReversedDecisions])
def test_scores_are_read_in_the_order_of_the_classifiers_own_classes(cls):
    X, y = overlapping()
    scores = as_classifier(cls()).fit_fold(Fold(X, y, np.zeros(3, np.int64)), Context(0)).predict_rows(X).scores
    model = LogisticRegression().fit(X, y)
    np.testing.assert_allclose(
        scores[:, 1], model.predict_proba(X)[:, 1] if cls is ReversedShares else model.decision_function(X)
    )


def test_classes_that_are_not_the_training_labels_are_refused():
    X, y = overlapping()
    odd = ReversedShares()
    odd.classes_ = ["no", "yes"]
    with pytest.raises(RuntimeError, match=r"classes_ is \['no', 'yes'\]"):
        as_classifier(odd).fit_fold(Fold(X, y, np.zeros(3, np.int64)), Context(0))
