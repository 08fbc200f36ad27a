"""The recall of each class, for data sets of more than two."""

import numpy as np

from imbench.report.document import Entry, Number, Table
from imbench.report.outcome import Outcome
from imbench.report.prose.protocol import spread_over
from imbench.report.scores import Scores
from imbench.report.tables.layout import WIDEST, in_parts, is_large
from imbench.report.tables.results import is_best
from imbench.results.manifest import DatasetRecord


def commonest_first(dataset: DatasetRecord) -> dict[int, str]:
    """Each class's code, with its label."""
    return dict(sorted(enumerate(dataset.classes), key=lambda each: -dataset.classes[each[1]]))


def recall_tables(scores: Scores) -> list[Table]:
    """Classes down, methods across. A large experiment shows its leaders."""
    methods, cut, standing = list(range(len(scores.methods))), [], scores.standings[0]
    if is_large(scores) and len(methods) > WIDEST:
        methods = sorted(list(dict.fromkeys([*standing.leaders, *methods]))[:WIDEST])
        cut = [f"Shown are {WIDEST} of {len(scores.methods)} methods, by their {standing.metric.heading} rank."]
        cut.append("`imbench report to json` has them all.")
    tables = []
    for dataset, outcomes in zip(scores.experiment.datasets, scores.outcomes, strict=True):
        if not any(outcomes[method].classes for method in methods):
            continue
        classes = commonest_first(dataset)
        entries = [dict(zip(methods, _recalls([outcomes[m] for m in methods], code), strict=True)) for code in classes]
        legend = [spread_over(scores, [dataset], by_repeat=True)]
        if len(methods) > 1:
            legend.append("The best of each row is marked.")
        if any("n/a" in row.values() for row in entries):
            legend.append("n/a: no row of the class was tested.")
        for caption, columns in in_parts(f"Recall per class on {dataset.name}", methods):
            rows: list[list[Entry]] = [
                [label, Number(dataset.classes[label], style=".0f"), *(row[method] for method in columns)]
                for label, row in zip(classes.values(), entries, strict=True)
            ]
            header = ["Class", "Rows", *(scores.labels[method] for method in columns)]
            tables.append(Table(caption, header, rows, notes=[" ".join(legend + cut)]))
    return tables


def _recalls(outcomes: list[Outcome], code: int) -> list[Entry]:
    values = [each.classes.recall_of(code) if each.classes else (np.nan, np.nan) for each in outcomes]
    best = is_best(np.array([mean for mean, _ in values]))
    return [
        outcome.gap.kind if outcome.gap else "n/a" if np.isnan(mean) else Number(mean, std, best=first)
        for outcome, (mean, std), first in zip(outcomes, values, best, strict=True)
    ]
