"""The numbers of a report for programs, at full precision. What does not exist is null."""

import json
import math
from dataclasses import asdict
from typing import Any

from imbench.report.comparison import across_sets, holm_on_ranks, on_one_set
from imbench.report.outcome import Outcome
from imbench.report.prose.claims import findings
from imbench.report.prose.protocol import protocol
from imbench.report.prose.verdict import verdict
from imbench.report.records import columns, rows
from imbench.report.scores import Scores, Standing, StoredRun
from imbench.report.sections import bibliography
from imbench.report.stats.ranks import critical_difference, friedman, wins_ties_losses
from imbench.report.tables.results import robustness


def render(run: StoredRun) -> str:
    names = columns(run, "summary")
    content: dict[str, Any] = {
        "name": run.manifest.name,
        "average": run.average,
        "summary": [dict(zip(names, row, strict=True)) for row in rows(run, "summary")],
    }
    for scores in run.experiments:
        for key, value in _experiment(scores, run).items():
            content[key] = content.get(key, {}) | {scores.experiment.name: value} if run.manifest.study else value
    content |= {"versions": run.manifest.versions, "bibtex": bibliography(run).bibtex}
    return json.dumps(content, ensure_ascii=False, indent=1, allow_nan=False) + "\n"


def _experiment(scores: Scores, run: StoredRun) -> dict[str, Any]:
    return {
        "statistics": {standing.name: _statistics(scores, standing) for standing in scores.standings},
        "verdict": verdict(scores),
        "claims": [asdict(finding) for finding in findings(scores)],
        "datasets": [
            {
                "name": each.name,
                **each.characteristics,
                **({"classes": each.classes, "average": "pooled"} if each.classes else {}),
                "folds": each.folds,
                "repeats": each.repeats,
                "notes": each.notes,
            }
            for each in scores.experiment.datasets
        ],
        "cells": [
            {
                "dataset": dataset,
                "method": method,
                "status": outcome.gap.kind if outcome.gap else "done",
                "error": outcome.gap and (outcome.gap.error or None),
                "fallbacks": outcome.fallbacks,
                "stopped_early": len(outcome.short_boosts),
                "counts": {name: outcome.mean_count(name) for name in outcome.counts},
                "tuned": {name: list(map(_finite, values)) for name, values in outcome.tuned.items()},
                **_by_class(scores, dataset, method, outcome),
            }
            for dataset, method, outcome in scores.each_outcome()
        ],
        "protocol": protocol(scores, run.manifest.versions),
    }


def _by_class(scores: Scores, dataset: str, method: str, outcome: Outcome) -> dict[str, Any]:
    if not outcome.classes:
        return {}
    labels = scores.experiment.datasets[scores.datasets.index(dataset)].classes
    recalls = {label: outcome.classes.recall_of(code)[0] for code, label in enumerate(labels)}
    return {
        "decomposition": scores.experiment.methods[scores.methods.index(method)].decomposition,
        "recall": {label: None if math.isnan(mean) else mean for label, mean in recalls.items()},
        "confusion": outcome.classes.matrix.tolist(),
    }


def _finite(value: Any) -> Any:
    """JSON has no infinity, which a tuned threshold can be."""
    return str(value) if isinstance(value, float) and not math.isfinite(value) else value


def _statistics(scores: Scores, standing: Standing) -> dict[str, Any]:
    def named(values: dict[int, Any]) -> dict[str, Any]:
        return {scores.methods[method]: value for method, value in values.items()}

    merit, control = standing.merit[standing.sets], standing.control
    across = len(standing.sets) > 1 and len(standing.ranked) > 1
    omnibus = friedman(merit[:, standing.ranked]) if across else None
    statistics: dict[str, Any] = {
        "control": None if control is None else scores.methods[control],
        "ranks": named(standing.mean_ranks),
        "robustness": named(robustness(standing)),
        "friedman_p": omnibus and omnibus.p,
        "iman_davenport_p": omnibus and omnibus.iman_davenport_p,
        "critical_difference": critical_difference(len(standing.ranked), len(standing.sets)) if across else None,
    } | {key: {} for key in ("holm_p", "wilcoxon_p", "wilcoxon_holm_p", "wins_ties_losses", "t_tests")}
    if control is None or not standing.comparable:
        return statistics
    if across:
        wilcoxon = across_sets(standing, control)
        statistics["holm_p"] = named(holm_on_ranks(standing, control))
        statistics["wilcoxon_p"] = named({method: test.p for method, test in wilcoxon.items()})
        statistics["wilcoxon_holm_p"] = named({method: test.holm_p for method, test in wilcoxon.items()})
    statistics["wins_ties_losses"] = named(
        {
            method: wins_ties_losses(merit[:, method], merit[:, control])
            for method in standing.order
            if method != control
        }
    )
    for dataset in standing.sets:
        statistics["t_tests"][scores.datasets[dataset]] = {
            scores.methods[method]: {
                "difference": test.difference.mean,
                "interval": test.difference.interval,
                "p": test.p,
                "holm_p": test.holm_p,
                "result": test.mark,
                **dict(zip(("p_better", "p_equal", "p_worse"), test.posterior, strict=True)),
            }
            for method, test in on_one_set(scores, standing, dataset, control).items()
        }
    return statistics
