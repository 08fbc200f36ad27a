"""Simulated studies of methods that are equal. Run as a module, it prints how often a lead is shown."""

from functools import partial

import numpy as np

from imbench.report.lead import lead_of
from imbench.report.outcome import Outcome
from imbench.report.scores import Scores
from tests.report.runs import dataset, experiment


def scores_of(values, methods=None, family_size=1, control=None):
    """From data sets by methods by repeats by folds."""
    n, k, repeats, folds = values.shape
    sets = [dataset(f"set{d}", folds=folds, repeats=repeats, family=f"f{d // family_size}") for d in range(n)]
    record = experiment(sets, methods or [f"m{m}" for m in range(k)], metrics=["auc"], control=control)
    sizes = np.full((repeats, folds), 120 // folds)
    outcomes = [[Outcome(None, {"auc": own}, {"auc": own}, fold_sizes=sizes) for own in row] for row in values]
    return Scores(None, record, [], "folds", outcomes=outcomes)


def random_scores(rng, n, k, family_size, repeats=2, folds=5):
    """The sets of a family share most of their luck. The folds of one share as much as the corrected t-test assumes."""
    luck = rng.normal(size=(n // family_size, k)).repeat(family_size, axis=0)
    if family_size > 1:
        luck += 0.3 * rng.normal(size=(n, k))
    values = luck[..., None, None] / np.sqrt(folds - 1) + rng.normal(size=(n, k, repeats, folds))
    return scores_of(values, family_size=family_size)


def fitted_scores(rng, k, repeats, folds):
    """The balanced accuracy of the nearest class mean, for each method on three equally good features of its own."""
    rows = rng.normal(size=(300, k, 3))
    classes, values = (rows[:60] + 0.6, rows[60:]), np.empty((1, k, repeats, folds))
    for repeat in range(repeats):
        tested = [each[rng.permutation(len(each))].reshape(folds, -1, k, 3) for each in classes]
        positive, negative = ((each.mean((0, 1)) * folds - each.mean(1))[:, None] / (folds - 1) for each in tested)
        tpr, fpr = (
            (((each - (positive + negative) / 2) * (positive - negative)).sum(-1) > 0).mean(1) for each in tested
        )
        values[0, :, repeat] = ((tpr + (1 - fpr)) / 2).T
    return scores_of(values)


def share_with_a_lead(studies, simulate):
    leads = (lead_of(scores, scores.standings[0]) for scores in (simulate() for _ in range(studies)))
    return sum(bool(lead and lead.shown) for lead in leads) / studies


if __name__ == "__main__":
    for n, k, size in [(10, 2, 1), (25, 2, 1), (25, 3, 1), (25, 10, 1), (40, 5, 4), (1, 2, 1), (1, 8, 1)]:
        share = share_with_a_lead(2000 if k < 6 else 1000, partial(random_scores, np.random.default_rng(0), n, k, size))
        print(f"random scores, {n} sets in families of {size}, {k} methods: {share:.2%}")
    generator = np.random.default_rng(0)
    for k, repeats, folds in [(2, 5, 5), (2, 10, 10), (8, 5, 5), (8, 10, 10), (8, 1, 3)]:
        share = share_with_a_lead(1000, partial(fitted_scores, generator, k, repeats, folds))
        print(f"fits, {repeats} x {folds} folds, {k} methods: {share:.2%}")
