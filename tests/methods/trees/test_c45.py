import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from imbench.kernels.tree.pruning import extra_errors, normal_deviate
from imbench.methods import C45Classifier
from imbench.methods.classes import Classes
from imbench.methods.context import Context
from imbench.methods.fold import Fold
from tests.methods.trees.plain_tree import PlainC45
from tests.methods.trees.record_j48 import ANSWERS, PROBLEMS, problem, splits


@pytest.mark.parametrize("name", PROBLEMS)
def test_labels_and_probabilities_are_those_of_j48(name):
    made, recorded = problem(name), json.loads(ANSWERS.read_text())[name]
    labels, shares = np.empty(len(made.y), int), np.empty(len(made.y))
    for train, test in splits(made):
        fold = Fold(made.X[train], made.y[train], made.levels, Classes(tuple(range(made.y.max() + 1))))
        tree = C45Classifier().fit_fold(fold, Context(0), made.weights[train] / made.weights[train].mean())
        prediction = tree.predict_rows(made.X[test])
        labels[test], shares[test] = prediction.labels, prediction.scores.max(axis=1)
    assert "".join(map(str, labels)) == recorded["labels"]
    np.testing.assert_allclose(1000 * shares, recorded["per_mille"], atol=0.501)


@pytest.mark.parametrize(
    ("n", "errors", "extra"), [(6, 0, 1.237797), (16, 1, 1.475715), (10, 0.5, 1.353528), (100, 20, 3.353635)]
)
def test_the_error_estimate_has_its_known_values(n, errors, extra):
    assert extra_errors(float(n), float(errors), 0.25, normal_deviate(0.25)) == pytest.approx(extra, abs=1e-6)


@settings(max_examples=60)
@given(
    seed=st.integers(0, 10**6),
    n_classes=st.integers(2, 4),
    holes=st.sampled_from([0, 0.1, 0.5]),
    weighting=st.sampled_from(["none", "bootstrap", "real"]),
    m=st.integers(1, 3),
)
def test_the_kernels_agree_with_their_plain_twin(seed, n_classes, holes, weighting, m):
    rng = np.random.default_rng(seed)
    n, levels = 70, np.array([0, 3, 0, 0, 25, 2])
    X = np.column_stack([rng.integers(count, size=n) if count else rng.normal(size=n) for count in levels])
    X[:, 2], X[:, 3] = X[:, 2].round(), X[:, 3] > 1.2
    y = (X[:, 0] + X[:, 1] + X[:, 2] * X[:, 5] + rng.normal(size=n) / 2).astype(int) % n_classes
    X[rng.random(X.shape) < holes] = np.nan
    weights = {"none": np.ones(n), "bootstrap": rng.poisson(size=n) * 1.0, "real": rng.uniform(0.1, 2, n)}[weighting]
    ours = C45Classifier(min_samples_leaf=m).fit_fold(
        Fold(X, y, levels, Classes(tuple(range(n_classes)))), Context(0), weights
    )
    twin = PlainC45(X, y, levels, n_classes, weights, m)
    np.testing.assert_allclose(ours.predict_rows(X).scores, [twin.shares(row) for row in X], atol=1e-9)


def test_sample_weights_count_in_proportion_only():
    made = problem("glass1+weights")
    small, large = (C45Classifier().fit(made.X, made.y, made.weights * scale) for scale in (1e-6, 1e3))
    np.testing.assert_allclose(small.predict_proba(made.X), large.predict_proba(made.X))
    assert len(np.unique(small.predict_proba(made.X)[:, 1])) > 3


def test_a_level_that_training_never_saw_gets_the_answer_of_its_node():
    tree = C45Classifier(nominal=[0]).fit([[0]] * 6 + [[2]] * 4, [0] * 6 + [1] * 4)
    assert tree.predict_proba([[0], [1], [2], [7], [-1]])[:, 1].tolist() == [0, 0.4, 1, 0.4, 0.4]


def test_laplace_adds_one_row_to_each_class():
    tree = C45Classifier(laplace=True).fit([[0]] * 6 + [[1]] * 4, [0] * 6 + [1] * 4)
    assert tree.predict_proba([[0], [1]])[:, 1] == pytest.approx([1 / 8, 5 / 6])


def test_mostly_missing_values_in_columns_of_many_levels_outgrow_the_first_buffers():
    rng = np.random.default_rng(0)
    levels = np.full(3, 12)
    X = rng.integers(12, size=(400, 3)).astype(float)
    y = (X.sum(axis=1) % 2).astype(int) | (X[:, 0] < 4)
    X[rng.random(X.shape) < 0.5] = np.nan
    ours = C45Classifier(min_samples_leaf=1).fit_fold(Fold(X, y, levels), Context(0))
    twin = PlainC45(X, y, levels, 2, np.ones(400), m=1)
    np.testing.assert_allclose(ours.predict_rows(X[:50]).scores, [twin.shares(row) for row in X[:50]], atol=1e-9)
