"""The tables of the tests: across data sets where there are several, else on the folds of the one."""

from collections import Counter

from imbench.report.comparison import ROPE, across_sets, holm_on_ranks, on_one_set
from imbench.report.document import Entry, Number, Table
from imbench.report.prose.words import p_equals, p_value
from imbench.report.scores import Scores, Standing
from imbench.report.stats.ranks import critical_difference, friedman
from imbench.report.tables.layout import number_style
from imbench.report.tables.results import record_against_control


def significance_table(scores: Scores, standing: Standing) -> Table | None:
    if not standing.comparable or standing.control is None:
        return None
    build = _across_sets if len(standing.sets) > 1 else _on_one_set
    return build(scores, standing, standing.control)


def _across_sets(scores: Scores, standing: Standing, control: int) -> Table:
    on_ranks, wilcoxon = holm_on_ranks(standing, control), across_sets(standing, control)
    per_set = [on_one_set(scores, standing, dataset, control) for dataset in standing.sets]
    rows: list[list[Entry]] = []
    for method in standing.order:
        row: list[Entry] = [scores.methods[method], Number(standing.mean_ranks[method], style=".2f")]
        row.append(record_against_control(standing, method))
        if method == control:
            rows.append(row + [""] * 5)
            continue
        marks = Counter(tests[method].mark for tests in per_set if tests)
        t_tests = f"{marks['better']}/{marks['same']}/{marks['worse']}" if marks else "–"
        test = wilcoxon[method]
        rows.append([*row, p_value(on_ranks[method]), p_value(test.p), p_value(test.holm_p), test.mark, t_tests])
    omnibus = friedman(standing.merit[standing.sets][:, standing.ranked])
    notes = [
        f"Friedman χ² = {omnibus.chi_square:.2f}, {p_equals(omnibus.p)}. "
        f"Iman-Davenport F = {omnibus.iman_davenport_f:.2f}, {p_equals(omnibus.iman_davenport_p)}. "
        f"Nemenyi's critical difference is {critical_difference(len(standing.ranked), len(standing.sets)):.2f}.",
        "W/T/L: wins, ties and losses. Holm p: of the gap in mean rank. Result: by the adjusted Wilcoxon p at 0.05; "
        '"same" means that no difference is shown. t-tests: the data sets on which the corrected resampled t-test '
        "with Holm finds the method better/same/worse.",
    ]
    header = ["Method", "Mean rank", "W/T/L", "Holm p", "Wilcoxon p", "Adjusted p", "Result", "t-tests"]
    caption = f"{standing.metric.heading} over {len(standing.sets)} data sets, against {scores.methods[control]}"
    return Table(caption, header, rows, notes=notes)


def _on_one_set(scores: Scores, standing: Standing, control: int) -> Table | None:
    dataset, style = standing.sets[0], number_style(standing)
    tests = on_one_set(scores, standing, dataset, control)
    if not tests:
        return None
    rows: list[list[Entry]] = []
    for method, test in tests.items():
        low, high = test.difference.interval
        rows.append(
            [
                scores.methods[method],
                Number(test.difference.mean, style=f"+{style}"),
                f"{low:+{style}} to {high:+{style}}",
                *(p_value(test.p), p_value(test.holm_p), test.mark),
                *(Number(chance, style=".2f") for chance in test.posterior),
            ]
        )
    header = ["Method", "Difference", "95% interval", "p", "Adjusted p", "Result", "P(better)", "P(equal)", "P(worse)"]
    rope = f"{ROPE:.0%} of the control's mean" if standing.metric.has_units else str(ROPE)
    note = (
        "The corrected resampled t-test on the differences in each fold. The result is by the Holm-adjusted p at 0.05, "
        'and "same" means that no difference is shown; the interval is not adjusted. '
        f"The last three columns are the Bayesian correlated t-test, with differences within {rope} taken as equal."
    )
    if scores.experiment.datasets[dataset].classes:
        note += " The results pool the folds, so their difference can be another. Where its sign is, p is 1."
    caption = f"{standing.metric.heading} on {scores.datasets[dataset]}, against {scores.methods[control]}"
    return Table(caption, header, rows, notes=[note])
