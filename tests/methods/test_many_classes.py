"""What must hold for every name in the registry on more than two classes."""

import pickle

import numpy as np
import pytest

from imbench.methods.classes import Classes
from imbench.methods.context import Context
from imbench.methods.fold import Fold
from imbench.methods.registry import METHODS, SAMPLERS
from tests.methods.test_every_method import chain, method
from tests.sampling.support import several_classes

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def awkward_folds():
    for sizes in ([20, 0, 8, 1, 2], [0, 9, 4], [1, 1, 1], [0, 0, 5], [6, 6, 6]):
        yield several_classes(sizes)
    plain = several_classes([12, 3, 7])
    yield Fold(np.ones_like(plain.X), plain.y, plain.levels, plain.classes)
    mixed = np.column_stack([plain.X[:, 0], np.where(plain.y == 1, np.nan, plain.X[:, 1]), np.arange(22) % 3])
    yield Fold(mixed, plain.y, np.array([0, 0, 3]), plain.classes)


@pytest.mark.parametrize("name", METHODS)
def test_it_finishes_on_absent_and_tiny_classes_and_never_predicts_an_absent_one(name):
    for fold in awkward_folds():
        fitted = chain(name).fit_fold(fold, Context(0))
        prediction = fitted.predict_rows(fold.X)
        assert prediction.scores.shape == (len(fold), fold.n_classes)
        assert np.isfinite(prediction.scores).all()
        assert set(prediction.labels) <= set(fold.y) >= set(prediction.scores.argmax(axis=1))
        if fitted.traits.probabilities:
            np.testing.assert_allclose(prediction.scores.sum(axis=1), 1, atol=1e-6)


@pytest.mark.parametrize("name", METHODS)
def test_it_learns_classes_that_lie_apart_and_nothing_from_noise(name):
    def mean_recall(spacing):
        train, test = (several_classes(sizes, seed, spacing) for seed, sizes in enumerate([[25, 50, 15], [200] * 3]))
        fitted = chain(name).set_params(scale="none").fit_fold(train, Context(0))
        return (fitted.predict_rows(test.X).labels == test.y).mean()

    assert mean_recall(spacing=8) > 0.6
    assert mean_recall(spacing=0) == pytest.approx(1 / 3, abs=0.07)


@pytest.mark.parametrize("name", METHODS)
def test_the_spelling_of_the_labels_changes_nothing(name):
    fold = several_classes([18, 7, 18, 7])

    def outcome(spelling):
        labels = np.array(spelling)
        if name in SAMPLERS:
            X, y = method(name).fit_resample(fold.X.round(1), labels[fold.y])
            return np.column_stack([X, [spelling.index(label) for label in y]])
        return [spelling.index(label) for label in method(name).fit(fold.X.round(1), labels[fold.y]).predict(fold.X)]

    np.testing.assert_array_equal(outcome(["d", "b", "a", "c"]), outcome([0, 1, 2, 3]))


def test_a_label_is_named_by_its_number_as_by_its_text():
    assert Classes(("1", "2", "7")).by_code({7: 3, "1": 2}) == {2: 3, 0: 2}


def test_a_tree_of_many_classes_is_stored_without_its_zeros_and_still_fits_every_row():
    fold = several_classes([10] * 100)
    tree = method("cart").fit_fold(fold, Context(0))
    assert len(pickle.dumps(tree)) < tree.tree_.counts.nbytes / 4
    np.testing.assert_array_equal(tree.predict_rows(fold.X).scores, np.eye(100)[fold.y])
