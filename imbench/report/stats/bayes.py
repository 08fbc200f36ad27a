"""The Bayesian signed-rank test (Benavoli et al. 2014), with the prior of `baycomp.two_on_multiple`."""

import numpy as np

from imbench.report.stats.ranks import settle

DRAWS = 10_000
_PRIOR = 0.5
"""The weight of one made-up data set on which the methods tie."""


def signed_rank_posterior(differences: np.ndarray, rope: float) -> np.ndarray:
    """For each row of differences: the chances that above rope, within ±rope and below -rope is the likeliest.

    A draw weighs the data sets, and asks how much weight the pairs of them have whose mean lies in each region. The
    weights are exchangeable, so all rows share one set of draws, in the order of their sorted differences.
    """
    n, rng = differences.shape[1], np.random.default_rng(0)
    weights = rng.dirichlet([_PRIOR] + [1] * n, DRAWS).T.astype(np.float32, order="C")
    prior, weights = weights[0], weights[1:]
    before = np.vstack([np.zeros_like(prior), weights.cumsum(axis=0)])
    after = before[-1] - before

    def weight_of(sums: np.ndarray, edges: np.ndarray) -> np.ndarray:
        """The first of `edges` is the made-up data set's."""
        return 2 * prior * sums[edges[0]] + np.einsum("ij,ij->j", weights, sums[edges[1:]])

    chances = []
    for row in np.sort(settle(differences)):
        partners = np.append(0, row)
        above = weight_of(after, np.searchsorted(row, settle(2 * rope - partners), side="right"))
        below = weight_of(before, np.searchsorted(row, settle(-2 * rope - partners), side="left"))
        chances.append(np.bincount(np.argmax([above, 1 - above - below, below], axis=0), minlength=3) / DRAWS)
    return np.array(chances)
