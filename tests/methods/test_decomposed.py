"""One against one, one against all, and users' classes on more than two."""

import numpy as np
import pandas as pd
import pytest
from imblearn import over_sampling, under_sampling
from sklearn.linear_model import LogisticRegression
from sklearn.multiclass import OneVsOneClassifier, OneVsRestClassifier
from sklearn.naive_bayes import GaussianNB
from sklearn.svm import SVC

import imbench
from imbench.methods import Chain, Decomposed, MetaCostClassifier, Thresholded
from imbench.methods.adapters.calls import MethodError
from imbench.methods.context import Context
from imbench.methods.steps import as_sampler
from imbench.results.store import Store
from tests.methods.test_every_method import method, overlapping
from tests.sampling.support import several_classes

FOLD = several_classes([90, 40, 25, 12])
NEW = several_classes([60] * 4, seed=1).X
TABLE = {"path": pd.DataFrame(FOLD.X, columns=list("pqr")).assign(label=np.array(list("abcd"))[FOLD.y]), "name": "four"}


@pytest.mark.parametrize(("decompose", "theirs"), [("ovo", OneVsOneClassifier), ("ova", OneVsRestClassifier)])
def test_decision_values_are_those_of_scikit_learn(decompose, theirs):
    svm = SVC(gamma=0.3, tol=1e-9)
    ours, other = Decomposed(estimator=svm, decompose=decompose).fit(FOLD.X, FOLD.y), theirs(svm).fit(FOLD.X, FOLD.y)
    np.testing.assert_allclose(ours.decision_function(NEW), other.decision_function(NEW), atol=1e-5)
    np.testing.assert_array_equal(ours.predict(NEW), other.predict(NEW))


def test_probabilities_against_all_are_those_of_scikit_learn():
    ours = Decomposed(estimator=GaussianNB(), decompose="ova").fit(FOLD.X, FOLD.y).predict_proba(NEW)
    np.testing.assert_allclose(ours, OneVsRestClassifier(GaussianNB()).fit(FOLD.X, FOLD.y).predict_proba(NEW))


def test_coupling_recovers_the_probabilities_of_a_model_whose_pairs_agree():
    ours = Decomposed(estimator=GaussianNB()).fit(FOLD.X, FOLD.y).predict_proba(NEW)
    np.testing.assert_allclose(ours, GaussianNB().fit(FOLD.X, FOLD.y).predict_proba(NEW), atol=1e-6)


def test_on_two_classes_it_is_the_estimator_itself():
    X, y = overlapping()
    wrapped = Decomposed(estimator=method("rusboost"), decompose="ova", random_state=0)
    np.testing.assert_array_equal(wrapped.fit(X, y).predict_proba(X), method("rusboost").fit(X, y).predict_proba(X))


def test_a_two_class_classifier_takes_its_whole_chain_into_each_pair():
    chain = Chain(sampler="smote", classifier="dec_svm")
    alone, asked = (one.fit_fold(FOLD, Context(3)) for one in (chain.fresh(), Decomposed(estimator=chain)))
    np.testing.assert_array_equal(alone.predict_rows(NEW).scores, asked.predict_rows(NEW).scores)


@pytest.mark.parametrize("decompose", ["ovo", "ova"])
@pytest.mark.parametrize("member", [LogisticRegression, lambda **given: method("logistic", **given)])
def test_a_class_weight_reaches_its_class_in_every_member(decompose, member):
    def share(weights):
        model = Decomposed(estimator=member(class_weight=weights), decompose=decompose)
        return np.mean(model.fit_fold(FOLD, Context(0)).predict_rows(NEW).labels == 2)

    assert share({"c": 30}) > share(None) + 0.15


class CopiesOnes:
    def fit_resample(self, X, y):
        extra = np.resize(np.flatnonzero(y == 1), max(np.sum(y == 0) - np.sum(y == 1), 0))
        return np.vstack([X, X[extra]]), np.append(y, y[extra])


class KeepsZerosAndOnes:
    def fit_resample(self, X, y):
        rows = np.append(np.flatnonzero(y == 1), np.flatnonzero(y == 0)[: np.sum(y == 1)])
        return X[rows], y[rows]


class ThinsAllButOnes:
    def fit_resample(self, X, y):
        rows = np.append(np.flatnonzero(y == 1), np.flatnonzero(y != 1)[: np.sum(y == 1)])
        return X[rows], y[rows]


class HalvesTheLargest:
    def fit_resample(self, X, y):
        rows = np.delete(np.arange(len(y)), np.flatnonzero(y == np.bincount(y).argmax())[::2])
        return X[rows], y[rows]


class Declared(CopiesOnes):
    two_classes = True


@pytest.mark.parametrize("decompose", ["ovo", "ova"])
def test_a_member_sees_the_rarer_side_as_1(decompose):
    seen = []

    class Spy:
        def fit_resample(self, X, y):
            seen.append(np.bincount(y).tolist())
            return X, y

    Decomposed(estimator=Chain(sampler=Spy()), decompose=decompose).fit_fold(several_classes([5, 30, 9]), Context(0))
    assert seen == {"ovo": [[30, 9], [30, 5], [9, 5]], "ova": [[30, 14], [35, 9], [39, 5]]}[decompose]


@pytest.mark.parametrize("sampler", [CopiesOnes, KeepsZerosAndOnes, ThinsAllButOnes])
@pytest.mark.parametrize("sizes", [[90, 40, 25, 12], [40, 40, 9], [40, 9, 20]])
def test_a_sampler_written_for_two_classes_does_not_pass_for_more(sampler, sizes):
    with pytest.raises(MethodError, match="decompose: ovo"):
        as_sampler(sampler()).resample_fold(several_classes(sizes), Context(0))


@pytest.mark.parametrize(
    ("sampler", "sizes"),
    [
        (HalvesTheLargest(), [20, 0, 20, 9]),
        (over_sampling.SMOTE(), [40, 0, 40, 40]),
        (under_sampling.RandomUnderSampler(), [9, 0, 9, 9]),
    ],
)
def test_a_sampler_for_any_classes_gets_them_all(sampler, sizes):
    fold = several_classes([40, 0, 20, 9])
    assert as_sampler(sampler).resample_fold(fold, Context(0)).apply(fold).class_counts.tolist() == sizes


def test_a_sampler_that_says_it_is_for_two_classes_runs_one_against_one():
    said, asked = Chain(sampler=Declared()), Decomposed(estimator=Chain(sampler=CopiesOnes()))
    np.testing.assert_array_equal(*(one.fit_fold(FOLD, Context(0)).predict_rows(NEW).scores for one in (said, asked)))


def test_a_run_mixes_two_classes_with_more_and_records_each_decomposition(tmp_path):
    methods = {
        "plain": {"sampler": {"use": "smote", "ratio": 1}},
        "paper": {"classifier": "dec_svm", "tune": {"space": {"classifier.C": [1, 9]}}},
        "asked": {"sampler": "smote", "decompose": "ova"},
    }
    config = {"datasets": [TABLE, "glass1"], "methods": methods, "cv": {"folds": 2, "repeats": 1}}
    assert not imbench.run(config, out=tmp_path, jobs=1).failures
    records = Store(tmp_path).read_manifest().experiments[0].methods
    assert [record.decomposition for record in records] == [None, "ovo", "ova"]
    assert repr(records[0].definition["sampler"]["ratio"]) == "1.0"
    assert "decompose" not in records[1].definition


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ({"threshold": "f1"}, "in M, `threshold` is defined for two classes, and four has 4"),
        ({"threshold": 0.3, "decompose": "ovo"}, "`threshold` is defined for two"),
        ({"classifier": {"use": "bagging", "estimator": {"use": "metacost", "cost": 3}}}, "`cost` is defined for two"),
        ({"classifier": "metacost", "tune": {"space": {"classifier.cost": [2, 5]}}}, "`cost` is defined for two"),
        ({"sampler": {"use": "smote", "ratio": {"e": 50}}}, "in M on four, 'ratio' should have labels from"),
        ({"classifier": {"use": "c45", "class_weight": {1: 5}}}, "'class_weight' should have labels from"),
        ({"decompose": "ovr"}, "unknown decomposition 'ovr'"),
    ],
)
def test_a_setting_that_does_not_suit_the_classes_is_refused_before_any_fit(row, message, tmp_path):
    with pytest.raises(imbench.InputError, match=message):
        imbench.run({"datasets": [TABLE], "methods": {"M": row}}, out=tmp_path / "run", jobs=1)
    assert not (tmp_path / "run").exists()


@pytest.mark.parametrize("model", [Thresholded(estimator="c45"), MetaCostClassifier(cost=2)])
def test_from_python_a_threshold_or_cost_is_refused(model):
    with pytest.raises(ValueError, match="is defined for two classes, and there are 4"):
        model.fit(FOLD.X, FOLD.y)
