"""On random results, no two statements of a report disagree about a pair, and equal methods seldom show a lead."""

import re
from functools import partial
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from imbench.report.figures import critical_difference
from imbench.report.formats import json_statistics
from imbench.report.prose.verdict import on_metric
from imbench.report.tables.board import board
from imbench.report.tables.significance import significance_tables
from tests.report.equal_methods import random_scores, scores_of, share_with_a_lead
from tests.report.runs import method

OPPOSITE = {"better": "worse", "same": "same", "worse": "better"}


def in_tables(scores, standing):
    for table in significance_tables(scores, standing):
        if "Result" in table.header:
            control = table.caption.split("against ")[1]
            yield from ((row[0], control, row[table.header.index("Result")]) for row in table.rows if row[0] != control)
        else:
            names = [row[0].split(". ")[1] for row in table.rows]
            for (place, name), (other, rival) in combinations(enumerate(names), 2):
                yield name, rival, {"+": "better", "-": "worse"}.get(table.rows[place][other][-1], "same")
    (table,) = board(scores, 9)
    for row in table.rows:
        if mark := {"better": "better", "worse": "worse", "not shown to differ": "same"}.get(row[-1]):
            yield row[0].split(". ")[1], scores.methods[standing.control], mark


def in_verdict(scores):
    """Lists are cut short after some names, and so only those named count."""
    (text,) = on_metric(scores, "auc")

    def named(pattern):
        return re.findall(r"m\d\S*?(?=,| |$)", match[1]) if (match := re.search(pattern, text)) else []

    if leader := named(r": (m\S+) leads"):
        rivals = set(scores.methods) - set(leader)
        beaten = named(r"it (?:holds|is significant) over (.*?), but") + named(r"The lead over (.*?) is significant")
        behind = named(r"significantly behind (.*?)\.")
        undecided = rivals if "not shown to be significant" in text else named(r"but not over (.*?) \(")
        yield from ((*leader, rival, "better") for rival in (rivals if "The lead is shown:" in text else beaten))
        yield from ((*leader, rival, "worse") for rival in behind)
        if not re.search(r"others is significant|others\.", text):
            yield from ((*leader, rival, "same") for rival in set(undecided) - {*beaten, *behind})


def joined_in_diagram(scores, standing):
    rank_of = {scores.methods[m]: rank for m, rank in standing.mean_ranks.items()}
    for line in critical_difference.draw(scores, standing).axes[0].lines:
        x = line.get_xdata()
        if line.get_linestyle() == ":":
            yield [name for name, rank in rank_of.items() if rank in x]
        elif line.get_color() == critical_difference.COLOURS[0]:
            yield [name for name, rank in rank_of.items() if x[0] <= rank <= x[1]]


@settings(max_examples=40, deadline=None)
@given(st.integers(0, 2**32))
def test_no_two_statements_disagree_about_a_pair(seed):
    rng = np.random.default_rng(seed)
    n, k, classifiers = rng.choice([1, 1, 9, 14, 30]), rng.integers(2, 7), "ab"[: rng.integers(1, 3)]
    methods = [method(f"m{m}+{c}", grid=(f"m{m}", c)) for c in classifiers for m in range(k)]
    spread = rng.choice([0.005, 0.05], len(methods))  # unequal spreads part Wilcoxon's order from that of the ranks
    means = rng.normal(0.7, 0.02, len(methods)) + spread * rng.normal(size=(n, len(methods)))
    values = (means[..., None, None] + rng.normal(0, 0.02, (*means.shape, 2, 4))).round(rng.choice([2, 9]))
    whole = scores_of(values, methods, rng.choice([1, 3]), rng.choice([None, methods[-1].name]))
    answers = {}
    for each in json_statistics.tests(whole)["comparisons"]:
        for pair in each["pairs"]:
            assert (pair["method"], pair["rival"]) not in answers
            answers[pair["method"], pair["rival"]] = pair["result"]
            answers[pair["rival"], pair["method"]] = OPPOSITE[pair["result"]]
    for scores in whole.comparisons:
        (standing,) = scores.standings
        said = [*in_tables(scores, standing), *in_verdict(scores)]
        assert len(said) >= k - 1 and all(answers[name, rival] == mark for name, rival, mark in said)
        control = scores.methods[standing.control]
        marks = [answers[control, name] for name in scores.methods if name != control]
        if counts := re.search(r"ahead of (\d+) methods? and behind (\d+)", on_metric(scores, "auc")[0]):
            assert tuple(map(int, counts.groups())) == (marks.count("better"), marks.count("worse"))
        if n > 1 and len(set(standing.mean_ranks.values())) == k:
            joined = {pair for group in joined_in_diagram(scores, standing) for pair in combinations(sorted(group), 2)}
            assert joined == {pair for pair in combinations(sorted(scores.methods), 2) if answers[pair] == "same"}


@pytest.mark.parametrize(("n", "k", "family_size"), [(1, 8, 1), (20, 8, 1), (24, 4, 4)])
def test_equal_methods_show_a_lead_in_at_most_one_study_of_twenty(n, k, family_size):
    assert share_with_a_lead(250, partial(random_scores, np.random.default_rng(0), n, k, family_size)) <= 0.05
