"""A column's unit changes no result, and no size of number gives a plausible wrong one."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import roc_auc_score

from imbench.methods.chain import Chain
from imbench.methods.context import Context
from imbench.methods.fold import Fold
from imbench.methods.preparation import Preparation
from imbench.methods.registry import METHODS
from tests.methods.test_every_method import chain, method

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

SCALES = ["minmax", "standard", "none"]
TREES = ["c45", "cart"]
SEEDS = st.integers(0, 10**6)
FACTORS = st.sampled_from([1e-170, 1e-9, 0.3048, 7.0, 1e12, 1e200])
OFFSETS = st.sampled_from([0.0, -0.7, 273.15])


def numeric(X, y):
    return Fold(X, y, np.zeros(X.shape[1], np.int64))


def scores(model, X, y):
    """Learn from the first half of the rows, and score the second."""
    half = len(y) // 2
    return model.fit_fold(numeric(X[:half], y[:half]), Context(0)).predict_rows(X[half:]).scores[:, 1]


def table(seed, n=160, shift=1.5):
    y = (np.arange(n) % 5 == 0).astype(np.int64)
    return np.random.default_rng(seed).normal(size=(n, 3)) + shift * y[:, None], y


def converted(X, factor, offset=0.0):
    return np.column_stack([(X[:, 0] + offset) * factor, X[:, 1:]])


@pytest.mark.parametrize("name", METHODS)
@settings(max_examples=3, derandomize=True, deadline=None)
@given(seed=SEEDS, factor=FACTORS, offset=OFFSETS)
def test_a_columns_unit_changes_no_prediction(name, seed, factor, offset):
    X, y = table(seed)
    np.testing.assert_allclose(
        scores(chain(name), converted(X, factor, offset), y), scores(chain(name), X, y), atol=1e-6
    )


@pytest.mark.parametrize("name", TREES)
@settings(max_examples=40, derandomize=True, deadline=None)
@given(seed=SEEDS, factor=FACTORS, offset=OFFSETS | st.just(1.7e9))
def test_a_value_on_a_midpoint_takes_one_side_in_any_unit(name, seed, factor, offset):
    X, y = table(seed)
    X = X.round(1)
    np.testing.assert_array_equal(scores(method(name), converted(X, factor, offset), y), scores(method(name), X, y))


@pytest.mark.parametrize("name", [name for name in METHODS if method(name).traits.any_unit])
def test_a_method_that_is_spared_scaling_would_gain_nothing_by_it(name):
    X, y = table(0)
    X = converted(X.round(1), 1e-7, 50)
    scaled = Preparation(numeric(X, y), "standard").transform(X)
    np.testing.assert_array_equal(scores(chain(name), X, y), scores(chain(name), scaled, y))


@pytest.mark.parametrize("name", [*TREES, "rusboost", "random_forest", "metacost"])
@pytest.mark.parametrize("outlier", [9e6, -1e30, 1e300])
def test_a_few_huge_amounts_hide_nothing_from_trees_under_any_scale(name, outlier):
    rng = np.random.default_rng(0)
    y = (rng.random(2000) < 0.1).astype(np.int64)
    X = np.column_stack([np.exp(rng.normal(3.5, 1, 2000) - 3 * y).round(2), rng.normal(size=2000)])
    X[np.flatnonzero(y == 0)[::400], 0] = outlier
    first, *others = (scores(chain(name).set_params(scale=scale), X, y) for scale in SCALES)
    assert roc_auc_score(y[1000:], first) > 0.8
    np.testing.assert_array_equal(others, [first, first])


@pytest.mark.parametrize("name", TREES)
@pytest.mark.parametrize(("low", "high"), [(1.7e12, 1.7e12 + 1), (1e-50, 1e-20), (0, 1e-12), (-1.7e308, 1.7e308)])
def test_trees_tell_apart_timestamps_and_tiny_or_huge_values(name, low, high):
    X, y = np.repeat([[low], [high], [high + 1]], 6, axis=0), np.repeat([0, 1, 1], 6)
    assert method(name).fit_fold(numeric(X, y), Context(0)).predict_rows(X).labels.tolist() == y.tolist()


@pytest.mark.parametrize("name", TREES)
@pytest.mark.parametrize(("exact", "rounded"), [(0.3, 0.1 + 0.2), (0.0, 0.1 + 0.2 - 0.3), (0.0, 0.3 - 0.2 - 0.1)])
def test_trees_learn_nothing_from_rounding(name, exact, rounded):
    X, y = np.repeat([[exact], [rounded], [1.0]], [6, 4, 6], axis=0), np.repeat([0, 1, 1], [6, 4, 6])
    before = X.copy()
    assert method(name).fit(X, y).predict_proba(X)[:, 1] == pytest.approx([0.4] * 10 + [1.0] * 6)
    np.testing.assert_array_equal(X, before)


@pytest.mark.parametrize("scale", ["minmax", "standard"])
@pytest.mark.parametrize("name", ["c45", "knn"])
@pytest.mark.parametrize(("factor", "offset"), [(1e200, 0), (1e-170, 0), (2.5e307, -2), (1e307, 11)])
def test_scaling_neither_overflows_nor_underflows(scale, name, factor, offset):
    X, y = table(0, shift=3)
    X[[3, 4, 90], 0] = np.nan
    model = Chain(classifier=name, scale=scale)
    np.testing.assert_array_equal(scores(model, converted(X, factor, offset), y), scores(model, X, y))


@pytest.mark.parametrize("scale", ["minmax", "standard"])
def test_a_row_far_outside_a_huge_training_range_is_scaled_and_restored(scale):
    X, y, far = np.array([[-1.7], [-1.6], [-1.2]]), np.array([0, 0, 1]), np.array([[1.7]])
    plain, huge = (Preparation(numeric(X * factor, y), scale) for factor in (1, 1e308))
    np.testing.assert_allclose(huge.transform(far * 1e308), plain.transform(far))
    np.testing.assert_allclose(huge.restore(plain.transform(far)), far * 1e308)


def test_ordinary_values_are_scaled_by_the_plain_formulas_to_the_last_bit():
    X, y = table(0)
    minmax, standard = (Preparation(numeric(X, y), scale).transform(X) for scale in ("minmax", "standard"))
    np.testing.assert_array_equal(minmax, (X - X.min(axis=0)) / np.ptp(X, axis=0))
    np.testing.assert_array_equal(standard, (X - X.mean(axis=0)) / X.std(axis=0))


@pytest.mark.parametrize("steps", [{"classifier": "knn"}, {"classifier": "svm"}, {"sampler": "smote"}])
@pytest.mark.parametrize("factor", [1e200, 1e-170])
def test_unscaled_distances_that_a_float_cannot_hold_are_refused(steps, factor):
    X, y = table(0)
    with pytest.raises(ValueError, match=r"feature \d .* Set 'scale: minmax'"):
        scores(Chain(**steps, scale="none"), X * factor, y)


@pytest.mark.parametrize("scale", SCALES)
def test_a_test_row_whose_distances_overflow_is_refused_but_not_by_a_tree(scale):
    X, y = table(0)
    X[-1, 1] = 100
    expected = scores(Chain(sampler="smote", scale=scale), X, y)
    X[-1, 1] = 1e300
    np.testing.assert_array_equal(scores(Chain(sampler="smote", scale=scale), X, y), expected)
    with pytest.raises(ValueError, match="feature 2 has a value so far outside"):
        scores(Chain(classifier="knn", scale=scale), X, y)
