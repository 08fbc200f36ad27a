"""Samplers and resampling ensembles on more than two classes, beside imbalanced-learn."""

import numpy as np
import pytest
from imblearn import ensemble
from imblearn import over_sampling as over
from imblearn import under_sampling as under
from sklearn.naive_bayes import GaussianNB

from imbench.methods import SMOTE, Classifier, Prediction, RandomUnderSampler
from imbench.methods.context import Context
from imbench.methods.fold import Fold
from imbench.methods.registry import method_class
from tests.sampling.support import resample, several_classes
from tests.sampling.test_awkward_folds import INEXACT, OVERSAMPLERS, WITH_RATIO

FOLD = several_classes([150, 90, 50, 20], spacing=2)
EXACT = sorted(set(WITH_RATIO) - INEXACT - {"lbmsd", "gj_rsmote"})


def rows_of(X, y):
    return sorted(map(tuple, np.column_stack([X, y])))


def ours(name, fold=FOLD, **parameters):
    return resample(name, fold, **parameters)[0].apply(fold)


@pytest.mark.parametrize(
    ("name", "theirs", "parameters"),
    [
        ("tomek", under.TomekLinks, {}),
        ("enn", under.EditedNearestNeighbours, {}),
        ("enn", under.EditedNearestNeighbours, {"kind_sel": "mode", "n_neighbors": 4}),
        ("repeated_enn", under.RepeatedEditedNearestNeighbours, {}),
        ("all_knn", under.AllKNN, {}),
        ("ncr", under.NeighbourhoodCleaningRule, {}),
        *(("near_miss", under.NearMiss, {"version": version}) for version in (1, 2, 3)),
    ],
)
@pytest.mark.filterwarnings("ignore:The number of the samples")
def test_it_keeps_the_rows_that_imbalanced_learn_keeps(name, theirs, parameters):
    done = ours(name, **parameters)
    assert len(done) < len(FOLD)
    assert rows_of(done.X, done.y) == rows_of(*theirs(**parameters).fit_resample(FOLD.X, FOLD.y))


@pytest.mark.parametrize(
    ("name", "theirs"), [("smote_enn", under.EditedNearestNeighbours), ("smote_tomek", under.TomekLinks)]
)
def test_all_classes_are_grown_and_then_cleaned_together(name, theirs):
    grown, done = ours("smote"), ours(name)
    assert len(done) < len(grown)
    assert rows_of(done.X, done.y) == rows_of(*theirs(sampling_strategy="all").fit_resample(grown.X, grown.y))


@pytest.mark.parametrize(
    ("name", "theirs"), [("cnn", under.CondensedNearestNeighbour), ("oss", under.OneSidedSelection)]
)
def test_a_random_cleaner_keeps_about_as_much_of_each_class(name, theirs):
    fold = several_classes([50, 30, 12])
    mine = [resample(name, fold, seed)[0].apply(fold).class_counts for seed in range(40)]
    other = [np.bincount(theirs(random_state=seed).fit_resample(fold.X, fold.y)[1]) for seed in range(6)]
    np.testing.assert_allclose(np.mean(mine, axis=0), np.mean(other, axis=0), rtol=0.25)


def test_instance_hardness_keeps_nearly_the_same_rows():
    done = ours("instance_hardness", estimator="naive_bayes")
    theirs = under.InstanceHardnessThreshold(estimator=GaussianNB(), random_state=0).fit_resample(FOLD.X, FOLD.y)
    assert done.class_counts.tolist() == [20] * 4
    assert len(set(rows_of(done.X, done.y)) & set(rows_of(*theirs))) > 64


@pytest.mark.parametrize(
    ("name", "theirs"), [("smote", over.SMOTE), ("borderline_smote", over.BorderlineSMOTE), ("adasyn", over.ADASYN)]
)
def test_each_class_gets_new_rows_where_imbalanced_learn_puts_them(name, theirs):
    done = ours(name, ratio=dict.fromkeys("bcd", 9000))
    X, y = theirs(sampling_strategy=dict.fromkeys([1, 2, 3], 9000), random_state=0).fit_resample(FOLD.X, FOLD.y)
    for code in (1, 2, 3):
        np.testing.assert_allclose(done.X[done.y == code].mean(axis=0), X[y == code].mean(axis=0), atol=0.05)


@pytest.mark.parametrize("name", EXACT)
def test_a_ratio_or_a_count_per_class_is_met_exactly(name):
    def sizes(fold=FOLD, **parameters):
        return ours(name, fold, **parameters).class_counts.tolist()

    two = Fold(FOLD.X, 1 * (FOLD.y == 0), FOLD.levels)
    if name in OVERSAMPLERS:
        assert sizes() == [150] * 4
        assert sizes(ratio=0.5) == [150, 90, 75, 75]
        assert sizes(factor=1.5) == [150, 135, 75, 30]
        assert sizes(ratio={"a": 151, "b": 10, "d": 33}) == [151, 90, 50, 33]
        assert sizes(two, ratio={1: 170, 0: 161}) == [161, 170]
    else:
        assert sizes() == [20] * 4
        assert sizes(ratio=0.3) == [66, 66, 50, 20]
        assert sizes(ratio={"a": 7, "b": 999, "d": 11}) == [7, 90, 50, 11]
        assert sizes(two, ratio={1: 9}) == [160, 9]


def test_from_python_counts_go_by_the_callers_labels():
    y = np.array([7, 3, 5, 1])[FOLD.y]
    assert np.sum(SMOTE(ratio={1: 44}).fit_resample(FOLD.X, y)[1] == 1) == 44
    with pytest.raises(ValueError, match=r"'ratio' should have labels from \[1, 3, 5, 7\]"):
        RandomUnderSampler(ratio={2: 44}).fit_resample(FOLD.X, y)


def test_cleaning_spares_a_class_that_it_would_remove_and_cleans_the_others():
    fold = several_classes([100, 60, 3, 2], spacing=1)
    done, notes = resample("enn", fold)
    sizes = done.apply(fold).class_counts
    assert sizes[2:].tolist() == [3, 2]
    assert 0 < sizes[0] < 100
    assert notes.fallbacks == ["cleaning spared a class that it would have removed"]


class Counting(Classifier):
    def _fit(self, fold, weights, context):
        self.sizes_ = np.bincount(fold.y, weights)

    def _predict(self, X):
        return Prediction(np.eye(4)[np.where(np.arange(len(X)) == 0, 3 - FOLD.y, FOLD.y)])


@pytest.mark.parametrize(
    ("name", "size"),
    [("underbagging", 20), ("balanced_random_forest", 20), ("rusboost", 20)]
    + [(name, 150) for name in ("smoteboost", "smotebagging", "adasynbagging")],
)
def test_a_member_sees_all_classes_at_one_size(name, size):
    fitted = method_class(name)(estimator=Counting(), n_estimators=1).fit_fold(FOLD, Context(0))
    np.testing.assert_allclose(fitted.estimators_[0].sizes_, [size] * 4)


def test_the_balanced_forest_scores_as_that_of_imbalanced_learn():
    test = several_classes([50] * 4, seed=1, spacing=2).X
    mine = method_class("balanced_random_forest")(n_estimators=300, random_state=0).fit(FOLD.X, FOLD.y)
    plain = method_class("random_forest")(n_estimators=300, random_state=0).fit(FOLD.X, FOLD.y)
    theirs = ensemble.BalancedRandomForestClassifier(100, random_state=0).fit(FOLD.X, FOLD.y).predict_proba(test)
    assert 2 * np.abs(mine.predict_proba(test) - theirs).mean() < np.abs(plain.predict_proba(test) - theirs).mean()
