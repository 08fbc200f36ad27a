"""The tests in the JSON."""

from itertools import combinations
from typing import Any

import numpy as np

from imbench.report.comparison import across_sets_posterior, on_one_set, pairs_of
from imbench.report.lead import lead_of, leaders
from imbench.report.scores import Scores, Standing
from imbench.report.stats.ranks import critical_difference, friedman, holm, rank_gap_p, wins_ties_losses
from imbench.report.stats.wilcoxon import signed_ranks
from imbench.report.tables.results import robustness

_CHANCES = ("p_better", "p_equal", "p_worse")
_AGAINST_CONTROL = ("holm_p", "wilcoxon_p", "wilcoxon_holm_p", "bayesian_signed_rank", "wins_ties_losses", "t_tests")


def tests(scores: Scores) -> dict[str, Any]:
    """With `vary`, the plain keys hold the first level, since no test mixes levels."""
    content = _of_part(scores.levels[0])
    if len(scores.levels) > 1:
        content["statistics_by_level"] = {each.scope.level: _of_part(each) for each in scores.levels}
    if scores.by:
        content[f"statistics_by_{scores.by}"] = {each.scope.part: _of_part(each) for each in scores.parts}
    answers = [_answers(each, standing) for each in scores.comparisons for standing in each.standings]
    return content | {"comparisons": answers}


def _of_part(scores: Scores) -> dict[str, Any]:
    def by_metric(each: Scores) -> dict[str, Any]:
        return {standing.name: _statistics(each, standing) for standing in each.standings}

    content = {"statistics": by_metric(scores)}
    if scores.classifiers:
        content["statistics_by_classifier"] = {each.scope.classifier: by_metric(each) for each in scores.classifiers}
    return content


def _answers(scores: Scores, standing: Standing) -> dict[str, Any]:
    """What the verdict, the tables and the rank diagram say."""
    pairs, lead, first = pairs_of(scores, standing), lead_of(scores, standing), leaders(standing)
    tested = [(a, b, pairs.versus(a, b)) for a, b in combinations(standing.order, 2)] if pairs else []
    names = scores.methods
    return {
        "metric": standing.name,
        **{key: getattr(scores.scope, key) or None for key in ("classifier", "level", "band")},
        "datasets": [scores.datasets[dataset] for dataset in standing.sets],
        "methods": [names[method] for method in standing.order],
        "leader": names[first[0]] if len(first) == 1 else None,
        "lead_shown_over": [names[method] for method in lead.shown] if lead else [],
        "pairs": [
            {"method": names[a], "rival": names[b], "p": test.p, "holm_p": test.holm_p, "result": test.mark}
            for a, b, test in tested
        ],
    }


def _statistics(scores: Scores, standing: Standing) -> dict[str, Any]:
    names, merit, control = scores.methods, standing.merit[standing.sets], standing.control
    across, size = len(standing.sets) > 1 and len(standing.ranked) > 1, (len(standing.ranked), len(standing.sets))
    omnibus = friedman(merit[:, standing.ranked]) if across else None
    statistics: dict[str, Any] = {
        "control": None if control is None else names[control],
        "ranks": {names[method]: rank for method, rank in standing.mean_ranks.items()},
        "robustness": {names[method]: value for method, value in robustness(standing).items()},
        "friedman_p": omnibus and omnibus.p,
        "iman_davenport_p": omnibus and omnibus.iman_davenport_p,
        "critical_difference": critical_difference(*size) if across else None,
    } | {key: {} for key in _AGAINST_CONTROL}
    if control is None or not standing.comparable:
        return statistics
    rivals = [method for method in standing.order if method != control]
    columns: dict[str, Any] = {"wins_ties_losses": [wins_ties_losses(merit[:, m], merit[:, control]) for m in rivals]}
    if across:
        on_ranks = [rank_gap_p(standing.mean_ranks[m] - standing.mean_ranks[control], *size) for m in rivals]
        p = signed_ranks(merit.T[rivals] - merit.T[control]).p
        chances = across_sets_posterior(standing, control).values()
        columns |= {
            "holm_p": holm(np.array(on_ranks)).tolist(),
            "wilcoxon_p": p.tolist(),
            "wilcoxon_holm_p": holm(p).tolist(),
            "bayesian_signed_rank": [dict(zip(_CHANCES, each, strict=True)) for each in chances],
        }
    statistics |= {key: dict(zip((names[m] for m in rivals), column, strict=True)) for key, column in columns.items()}
    for dataset in standing.sets:
        statistics["t_tests"][scores.datasets[dataset]] = {
            names[method]: {
                "difference": test.difference,
                "interval": test.interval,
                "p": test.p,
                "holm_p": test.holm_p,
                "result": test.mark,
                **dict(zip(_CHANCES, test.posterior, strict=True)),
            }
            for method, test in on_one_set(scores, standing, dataset).items()
        }
    return statistics
