import numpy as np
import pytest
from sklearn.svm import SVC

from benchmarks.peer_tuning import Rows
from imbench.methods.context import Context
from imbench.methods.papers.pso_dec_ifsvm import PSODECIFSVM
from imbench.methods.svm.fuzzy import DECFSVM, DECIFSVM, DECSVM, FSVM, DECFSVMJu
from imbench.methods.svm.memberships import centrality, error_costs, information, tightness
from tests.svm.support import fold_of, overlapping

# Negatives at 0, 1, 2, 4, 8 and 9 (mean 4), positives at 5, 6 and 10 (mean 7).
LINE = fold_of([[0], [1], [2], [4], [8], [9], [5], [6], [10]], [0] * 6 + [1] * 3)
COSTS = np.array([1, 1, 1, 1, 1, 1, 2, 2, 2])
CENTRALITY = np.array([1 / 5, 2 / 5, 3 / 5, 1, 1 / 5, 0, 1 / 3, 2 / 3, 0])
# The mean distances to two neighbours are 1.5, 1, 1.5, 2.5, 2.5, 3 and 3, 2.5, 4.5.
TIGHTNESS = np.array([3 / 4, 1, 3 / 4, 1 / 4, 1 / 4, 0, 3 / 4, 1, 0])


def test_memberships_equal_those_worked_by_hand():
    assert (error_costs(LINE) == COSTS).all()
    np.testing.assert_allclose(centrality(LINE, 1e-13), CENTRALITY, atol=1e-12)
    np.testing.assert_allclose(tightness(LINE, 2, 1e-13), TIGHTNESS, atol=1e-12)


def test_far_positives_and_near_negatives_hold_the_most_information():
    fold = fold_of([[0]] * 4, [0, 0, 1, 1])
    # g is 1, 0.5 and 0.75, 1, so Q = 0.875 / 0.75.
    np.testing.assert_allclose(information(fold, np.array([0, -3, -1, 2])), [7 / 6, 7 / 12, 0.75, 1])


def test_the_farthest_row_keeps_a_membership_above_zero_at_any_scale():
    fold = fold_of(LINE.X * 1e9, LINE.y)
    assert centrality(fold, 1e-13).min() > 0 and tightness(fold, 3, 1e-13).min() > 0


@pytest.mark.parametrize(
    ("method", "weights"),
    [
        (FSVM(), CENTRALITY),
        (DECSVM(), COSTS),
        (DECFSVM(), COSTS * CENTRALITY),
        (FSVM(rescale=True), CENTRALITY * 9 / 3.4),  # the nine memberships add up to 3.4
        (DECFSVM(rescale=True), COSTS * CENTRALITY * 9 / 3.4),
        (DECFSVMJu(k_neighbors=2, alpha=0, power=1, rescale=True), COSTS * TIGHTNESS * 9 / 4.75),
        (DECFSVMJu(alpha=1, power=1), COSTS * CENTRALITY),
        (DECFSVMJu(k_neighbors=2, alpha=0.25), COSTS * np.sqrt(CENTRALITY / 4 + 3 * TIGHTNESS / 4)),
    ],
)
def test_each_variant_is_svc_with_its_weights(method, weights):
    ours = method.set_params(gamma=0.3, tol=1e-7).fit(LINE.X, LINE.y)
    oracle = SVC(C=2, gamma=0.3, tol=1e-7).fit(LINE.X, LINE.y, weights + 1e-12)
    np.testing.assert_allclose(ours.decision_function(LINE.X), oracle.decision_function(LINE.X), atol=1e-4)


def test_dec_ifsvm_rescales_its_memberships_with_the_information_in_them():
    settings = {"C": 2, "gamma": 0.3, "tol": 1e-7}
    memberships = CENTRALITY * information(LINE, SVC(**settings).fit(LINE.X, LINE.y).decision_function(LINE.X))
    oracle = SVC(**settings).fit(LINE.X, LINE.y, COSTS * memberships / memberships.mean() + 1e-12)
    ours = DECIFSVM(alpha=1, power=1, rescale=True, **settings).fit(LINE.X, LINE.y)
    np.testing.assert_allclose(ours.decision_function(LINE.X), oracle.decision_function(LINE.X), atol=1e-4)


@pytest.mark.parametrize("values", [(3, 0.5, 0.5, 2, 0.01), (10, 0.0, 1.0, 100, 0.05), (1, 0.9, 0.1, 0.5, 2.0)])
def test_dec_ifsvm_equals_its_twin_on_scikit_learn(values):
    X, y = overlapping()
    ours = DECIFSVM(**dict(zip(("k_neighbors", "alpha", "power", "C", "gamma"), values, strict=True))).fit(X, y)
    np.testing.assert_allclose(ours.decision_function(X), Rows(X, y).fit(*values).decision_function(X), atol=0.01)


@pytest.mark.parametrize("kind", [FSVM, DECSVM, DECFSVM, DECFSVMJu, DECIFSVM, PSODECIFSVM])
@pytest.mark.parametrize("positives", [[[9, 9]], [[9, 9]] * 3, [[9, 9], [8, 7]]])
def test_one_or_two_or_identical_positives_give_finite_scores(kind, positives):
    X, y = np.vstack([overlapping(20, 0, 2)[0], positives]), [0] * 20 + [1] * len(positives)
    assert np.isfinite(kind().fit(X, y).decision_function(X)).all()


def test_the_swarm_finds_a_kernel_width_that_the_default_lacks():
    rng = np.random.default_rng(0)
    X = rng.uniform(-2, 2, (600, 2))
    y = (np.abs(np.hypot(*X.T) - 1.2) < 0.25).astype(int)
    context, fold = Context(0), fold_of(X[:200], y[:200])
    tuned, plain = (method.fit_fold(fold, context) for method in (PSODECIFSVM(iterations=3), DECIFSVM()))
    assert (tuned.predict_rows(X[200:]).labels == y[200:]).mean() > 0.85
    assert (plain.predict_rows(X[200:]).labels == y[200:]).mean() < 0.8
    assert list(context.notes.tuned) == ["k_neighbors", "alpha", "power", "C", "gamma"]
    refitted = DECIFSVM(**context.notes.tuned).fit_fold(fold, context)
    assert (refitted.predict_rows(X).scores == tuned.predict_rows(X).scores).all()
