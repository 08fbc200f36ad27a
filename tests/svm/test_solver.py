from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import cdist
from sklearn import svm

from imbench.kernels import smo
from imbench.methods.context import Context
from imbench.methods.svm.one_class import OneClassSVM
from imbench.methods.svm.solver import Points, Solver
from tests.svm.support import fold_of, overlapping

SWARM_RANGE = list(product([2.0**-3, 2.0, 2.0**6, 2.0**10], [2.0**-10, 2.0**-6, 0.25, 2.0**3]))


def awkward_rows():
    """With duplicates of the same class and of the other, and weights down to 1e-13."""
    X, y = overlapping()
    X[:20], y[:10] = X[20:40], y[20:30]
    weights = np.random.default_rng(1).uniform(0.2, 3, len(y))
    weights[::9], weights[4::9] = 1e-13, 1e-6
    return X, y, weights


def kernel(A, B, gamma):
    return np.exp(-gamma * cdist(A, B, "sqeuclidean"))


def assert_optimal(X, y, costs, gamma, solution, slack):
    """The conditions for an optimum, from a plain float64 kernel."""
    signs = 2 * y - 1
    alpha, decisions = solution.beta * signs, kernel(X, X, gamma) @ solution.beta + solution.bias
    rounding = 1e-11 * costs.max()
    assert (alpha >= 0).all() and (alpha <= costs).all()
    assert abs(solution.beta.sum()) <= rounding
    assert (signs * decisions)[alpha < costs - rounding].min(initial=1) >= 1 - slack
    assert (signs * decisions)[alpha > rounding].max(initial=1) <= 1 + slack
    np.testing.assert_allclose(solution.decisions, decisions, atol=slack)


@pytest.mark.parametrize("in_search", [False, True])
def test_decision_values_equal_svcs_over_the_swarms_whole_range(in_search):
    X, y, weights = awkward_rows()
    points, queries = Points(X, in_search), np.vstack([X, overlapping(seed=5)[0]])
    for C, gamma in SWARM_RANGE:
        solver = Solver(points, gamma, Context(0), tolerance=1e-6)
        solution = solver.separate(y, C * weights)
        oracle = svm.SVC(C=C, gamma=gamma, tol=1e-6).fit(X, y, weights)
        # libsvm rounds the kernel to float32, and a large C magnifies that.
        allowed = 2e-5 + 2e-5 * C
        np.testing.assert_allclose(
            solver.machine(solution).decide(queries), oracle.decision_function(queries), atol=allowed
        )
        assert_optimal(X, y, C * weights, gamma, solution, 1e-5 + 1e-6 * C)


@given(
    seed=st.integers(0, 10**6),
    n=st.integers(2, 90),
    width=st.integers(1, 9),
    log_cost=st.floats(-6, 10),
    log_gamma=st.floats(-10, 5),
)
def test_any_problem_ends_at_an_optimum(seed, n, width, log_cost, log_gamma):
    rng = np.random.default_rng(seed)
    X, y = rng.integers(0, 4, (n, width)).astype(float), np.r_[0, 1, rng.integers(0, 2, n - 2)]
    points, context = Points(X, in_search=True), Context(0)
    for gamma in (2**log_gamma, 2 ** (log_gamma - 1)):
        costs = 2**log_cost * rng.random(n) ** 3
        assert_optimal(X, y, costs, gamma, Solver(points, gamma, context).separate(y, costs), 2e-3)
    assert not context.notes.fallbacks


@pytest.mark.parametrize(("C", "gamma"), [(1.0, 0.2), (500.0, 0.02)])
def test_neither_the_caches_size_nor_shared_distances_change_a_bit(C, gamma):
    X, y = overlapping(300, 70)
    shared = Points(X, in_search=True)
    shared.warm_starts = None
    Solver(shared, 3.0, Context(0)).separate(y, C)
    expected = Solver(Points(X), gamma, Context(0)).separate(y, C)
    for points, megabytes in [(Points(X), 1e-9), (Points(X), 0.02), (shared, 200)]:
        found = Solver(points, gamma, Context(0), cache_megabytes=megabytes).separate(y, C)
        assert (found.beta == expected.beta).all() and found.bias == expected.bias


def test_a_warm_start_needs_far_fewer_steps():
    X, y = overlapping()
    points, warm, cold = Points(X, in_search=True), Context(0), Context(0)
    Solver(points, 5.0, Context(0)).separate(y, 0.1)
    Solver(points, 0.1, Context(0)).separate(y, 10.0)
    Solver(points, 0.001, Context(0)).separate(y, 100.0)
    Solver(points, 0.1, warm, max_steps=60).separate(y, 10.1)
    Solver(Points(X), 0.1, cold, max_steps=60).separate(y, 10.1)
    assert warm.notes.fallbacks == []
    assert cold.notes.fallbacks == ["the SVM solver stopped before it converged"]


def test_newton_steps_spare_most_of_libsvms_steps_at_a_large_cost():
    X, y = overlapping(width=2)
    steps = svm.SVC(C=1e4, gamma=0.2).fit(X, y).n_iter_[0]
    context = Context(0)
    Solver(Points(X), 0.2, context, max_steps=steps // 10).separate(y, 1e4)
    assert not context.notes.fallbacks


@pytest.mark.parametrize("width", [1, 4, 7])
def test_the_kernel_expansion_equals_numpys(width):
    rng = np.random.default_rng(width)
    vectors, X, beta = rng.normal(size=(9, width)), 3 * rng.normal(size=(600, width)), rng.random(9)
    X[0] = 1e200
    for gamma in (1e-9, 0.3, 40.0):
        found = smo.expand(vectors.T.copy(), beta, gamma, X, 0)
        np.testing.assert_allclose(found, kernel(X, vectors, gamma) @ beta, rtol=1e-10, atol=1e-40)


@pytest.mark.parametrize("nu", [0.1, 0.5, 0.93])
@pytest.mark.parametrize("gamma", ["scale", 2.0**-10, 0.25, 8.0])
def test_one_class_decision_values_equal_scikit_learns(nu, gamma):
    X, y, _ = awkward_rows()
    fold = fold_of(X, y)
    found = OneClassSVM(fold, fold.negative_rows, nu, Context(0), gamma).decide(X)
    oracle = svm.OneClassSVM(nu=nu, gamma=gamma, tol=1e-7).fit(fold.negatives)
    np.testing.assert_allclose(found, oracle.decision_function(X), atol=5e-3)


@pytest.mark.parametrize("copies", [1, 6])
def test_a_class_at_one_point_accepts_that_point_alone(copies):
    fold = fold_of([[9, 9]] * copies + [[0, 0]], [1] * copies + [0])
    sphere = OneClassSVM(fold, fold.positive_rows, 0.5, Context(0))
    assert sphere.accepts(fold.X).tolist() == [True] * copies + [False]
