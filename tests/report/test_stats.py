import itertools

import baycomp
import numpy as np
import pytest
import scikit_posthocs
import scipy
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from imbench.report.pairs import Pairs
from imbench.report.stats.bayes import signed_rank_posterior
from imbench.report.stats.cliques import cliques
from imbench.report.stats.ranks import critical_difference, friedman, holm, rank_gap_p, ranks
from imbench.report.stats.t_tests import Difference
from imbench.report.stats.wilcoxon import lowest_holm_p, signed_ranks

seeds = st.integers(0, 2**32)


def grid(seed, sets, methods, levels=1000):
    """Whole numbers, so that ties are exact for the oracles too."""
    return np.random.default_rng(seed).integers(levels, size=(sets, methods)).astype(float)


@given(seeds, st.integers(6, 30), st.integers(3, 9), st.sampled_from([3, 1000]))
def test_ranks_and_friedman_equal_scipy(seed, n, k, levels):
    values = grid(seed, n, k, levels)
    np.testing.assert_array_equal(ranks(values), stats.rankdata(-values, axis=1))
    ours, theirs = friedman(values), stats.friedmanchisquare(*values.T)
    assert (ours.chi_square, ours.p) == pytest.approx(tuple(theirs), abs=1e-9)
    f = (n - 1) * theirs.statistic / (n * (k - 1) - theirs.statistic)
    assert ours.iman_davenport_p == pytest.approx(stats.f.sf(f, k - 1, (k - 1) * (n - 1)), abs=1e-6)


def test_friedman_of_two_methods_is_the_sign_test_in_its_normal_form():
    values = np.array([[1, 0]] * 7 + [[0, 1]] * 2, dtype=float)
    assert friedman(values).p == pytest.approx(stats.chisquare([7, 2]).pvalue)


def test_methods_that_tie_everywhere_have_p_of_one():
    assert friedman(np.ones((5, 3)))[1::2] == (1, 1)
    assert signed_ranks(np.zeros((1, 6))).p == signed_ranks(np.zeros((1, 20))).p == 1
    assert Difference.of(np.zeros(10), 1 / 9).p == 1


def test_data_sets_that_all_agree_get_the_exact_chance_of_that():
    orders = list(itertools.product(itertools.permutations(range(3)), repeat=3))
    chance = np.mean([len(set(order)) == 1 for order in orders])
    assert friedman(np.tile([1.0, 2, 3], (3, 1))).iman_davenport_p == pytest.approx(chance)


def test_means_that_differ_only_by_rounding_tie():
    assert ranks(np.array([0.1 + 0.2, 0.3])).tolist() == [1.5, 1.5]


@given(seeds, st.integers(4, 20), st.integers(3, 8))
def test_holm_on_ranks_equals_scikit_posthocs(seed, n, k):
    values = grid(seed, n, k)
    mean_ranks = ranks(values).mean(axis=0)
    pairs = list(itertools.combinations(range(k), 2))
    ours = holm(np.array([rank_gap_p(mean_ranks[a] - mean_ranks[b], k, n) for a, b in pairs]))
    theirs = scikit_posthocs.posthoc_siegel_friedman(values, p_adjust="holm").to_numpy()
    assert list(ours) == pytest.approx([theirs[pair] for pair in pairs])


@pytest.mark.parametrize(("k", "q"), [(2, 1.960), (3, 2.343), (5, 2.728), (10, 3.164)])
def test_the_critical_difference_follows_the_printed_table_of_nemenyis_test(k, q):
    assert critical_difference(k, 9) / np.sqrt(k * (k + 1) / (6 * 9)) == pytest.approx(q, abs=1e-3)


def test_the_critical_difference_parts_the_pairs_that_scikit_posthocs_parts():
    values = grid(0, 25, 7) + 130 * np.arange(7)
    mean_ranks = ranks(values).mean(axis=0)
    apart = np.abs(mean_ranks[:, None] - mean_ranks) > critical_difference(7, 25)
    assert 0 < apart.sum() < 42
    np.testing.assert_array_equal(apart, scikit_posthocs.posthoc_nemenyi_friedman(values) < 0.05)


@pytest.mark.skipif(scipy.__version__.startswith("1.14."), reason="its defaults differ")
@pytest.mark.parametrize("levels", [4, 10**9])
@pytest.mark.parametrize("n", [2, 3, 6, 9, 13, 14, 19, 30, 50, 51, 100])
def test_wilcoxon_equals_scipy_on_the_non_zero_differences_with_and_without_ties(n, levels):
    differences = grid(n, 2, n, levels) - grid(n + 1, 2, n, levels)
    differences[:, 0] = 1
    for row, p, lead in zip(differences, *signed_ranks(differences), strict=True):
        assert p == pytest.approx(stats.wilcoxon(row[row != 0]).pvalue if np.count_nonzero(row) > 1 else 1)
        above, below = (stats.wilcoxon(side, alternative="greater", method="approx").statistic for side in (row, -row))
        assert lead == above - below


def test_wilcoxon_with_ties_and_zeros_counts_the_patterns_of_signs():
    # The ranks are 1.5, 1.5, 3 and 4. Of 16 patterns, 3 have negative ranks that sum to 1.5 or less.
    assert signed_ranks(np.array([[0, 1.0, -1, 2, 3]])).p == pytest.approx(2 * 3 / 16)


@pytest.mark.parametrize("ties", [0, 8, 9, 95])
def test_tied_data_sets_do_not_change_p(ties):
    assert signed_ranks(np.array([[1.0, 2, 3, 4, 5] + [0] * ties])).p == 2 / 2**5


@pytest.mark.parametrize(("n", "k"), [(8, 3), (25, 6), (70, 10)])
def test_all_pairs_equal_scikit_posthocs(n, k):
    values = grid(n, n, k, 10**9) + 10**8 * np.arange(k)
    theirs = scikit_posthocs.posthoc_wilcoxon(values.T.tolist(), p_adjust="holm")
    np.testing.assert_allclose(Pairs.across(range(k), values).holm_p, theirs)


@pytest.mark.parametrize(("n", "gap"), [(3, 0.01), (12, -0.012), (40, 0.009)])
def test_the_bayesian_signed_rank_test_equals_baycomp(n, gap):
    x, y = np.random.default_rng(n).normal([0.8 + gap, 0.8], 0.015, (n, 2)).T
    theirs = baycomp.two_on_multiple(x, y, rope=0.01, nsamples=10_000, random_state=0)
    assert max(theirs) < 0.99
    assert signed_rank_posterior((x - y)[None], 0.01)[0] == pytest.approx(theirs, abs=0.02)


def test_cliques_are_the_longest_stretches_where_those_suffice():
    places = np.array([1, 1.5, 2, 2.8, 5])
    assert cliques(np.abs(places[:, None] - places) <= 1) == [[0, 1, 2], [2, 3]]


@given(seeds, st.integers(2, 12), st.floats(0, 1))
def test_cliques_join_the_alike_pairs_and_no_others(seed, k, share):
    upper = np.triu(np.random.default_rng(seed).random((k, k)) < share, 1)
    joined = {pair for group in cliques(upper | upper.T) for pair in itertools.combinations(group, 2)}
    assert joined == set(map(tuple, np.argwhere(upper).tolist()))


def test_the_lowest_p_is_that_of_winning_everywhere():
    assert lowest_holm_p(7, 5) == pytest.approx(5 * stats.wilcoxon(np.arange(1, 8)).pvalue)


@given(seeds, st.sampled_from([(1, 10), (10, 10), (3, 5)]))
def test_the_t_tests_equal_baycomp(seed, shape):
    repeats, folds = shape
    x, y = np.random.default_rng(seed).normal([0.8, 0.81], 0.03, (repeats * folds, 2)).T
    difference = Difference.of(x - y, 1 / (folds - 1))
    assert difference.posterior(0.01) == pytest.approx(baycomp.two_on_single(x, y, rope=0.01, runs=repeats), abs=1e-8)
    assert difference.p == pytest.approx(2 * min(baycomp.two_on_single(x, y, runs=repeats)), abs=1e-8)


def test_without_overlap_the_corrected_test_is_scipys_paired_one():
    x, y = np.random.default_rng(0).normal(size=(2, 20))
    ours, theirs = Difference.of(x - y, 0), stats.ttest_rel(x, y)
    assert (ours.p, *ours.interval) == pytest.approx((theirs.pvalue, *theirs.confidence_interval()))


@pytest.mark.parametrize(("gap", "expected"), [(0.1, (1, 0, 0)), (0.005, (0, 1, 0)), (-0.1, (0, 0, 1))])
def test_a_constant_difference_is_certain(gap, expected):
    assert Difference.of(np.full(10, gap), 1 / 9).posterior(0.01) == expected


def test_three_folds_with_the_same_difference_are_not_significant():
    assert Difference.of(np.full(3, 0.1), 1 / 2).p == stats.binomtest(3, 3).pvalue == 0.25


def test_equal_mean_ranks_have_a_friedman_p_of_one():
    for k in range(3, 12):
        result = friedman(np.array([np.roll(np.arange(k, dtype=float), shift) for shift in range(k)]))
        assert (result.p, result.iman_davenport_p) == pytest.approx((1, 1))
