"""Which methods and data sets are tested together."""

import json
from itertools import combinations

import pytest

from imbench.report.figures.plan import plans
from imbench.report.scores import StoredRun
from tests.report.runs import dataset, experiment, method, report, write_run

SETS = [f"set{number}" for number in range(9)]
GRID = [
    method(f"{s}+{c}", grid=(s, c), definition={"classifier": {"use": c}})
    for c in ("c45", "svm")
    for s in ("rus", "smote", "ros")
]
SKILLS = [0, 0.8, 0.4, 4, 3, 2]


def as_json(store, *arguments):
    return json.loads(report(store, "to", "json", *arguments))


def test_a_grid_is_tested_within_each_classifier_against_the_controls_sampler(tmp_path):
    store = write_run(tmp_path, experiment(SETS, GRID, metrics=["auc"], control="smote+c45"), skills=SKILLS)
    content = as_json(store)
    svm = content["statistics_by_classifier"]["svm"]["auc"]
    assert svm.keys() == content["statistics"]["auc"].keys()
    assert (svm["control"], svm["ranks"]) == ("smote+svm", {"rus+svm": 1, "smote+svm": 2, "ros+svm": 3})
    assert svm["wins_ties_losses"]["ros+svm"] == [0, 0, 9]
    assert content["statistics"]["auc"]["wins_ties_losses"]["ros+svm"] == [9, 0, 0]
    assert content["verdict"][1].startswith("AUC with svm: rus+svm leads, with a mean rank of 1.00")
    text = report(store)
    assert "AUC with svm over 9 data sets, against smote+svm" in text
    assert text.split("\nAUC with svm\n")[1].split("Wins/ties/losses")[1].split()[:3] == ["9/0/0", "control", "0/0/9"]
    diagrams = [plan.name for plan in plans(StoredRun(store).experiments[0]) if "ranks" in plan.name]
    assert diagrams == ["trial-ranks-auc-c45", "trial-ranks-auc-svm"]


@pytest.mark.parametrize(
    ("control", "last"),
    [
        (None, {"Boost", "Bag", "rus+c45", "rus+svm"}),
        ("ros+svm", {"Boost", "Bag", "ros+c45", "ros+svm"}),
        ("Ours", {"Boost", "Bag", "rus+c45", "Ours"}),
        ("Boost", {"Boost", "Bag"}),
    ],
)
def test_methods_outside_the_grid_are_tested_and_no_pair_twice(tmp_path, control, last):
    methods = [*GRID, method("Ours", definition={"classifier": {"use": "svm"}}), "Boost", "Bag"]
    (scores,) = StoredRun(write_run(tmp_path, experiment("ab", methods, control=control))).experiments
    c45, svm, others = groups = [each.methods for each in scores.comparisons]
    assert "Ours" in svm and "Ours" not in c45 and set(others) == last
    assert ("Boost" in c45) == ("Boost" in svm) == (control == "Boost")
    pairs = [frozenset(pair) for group in groups for pair in combinations(group, 2)]
    assert len(pairs) == len(set(pairs))


def test_no_test_mixes_the_levels_of_vary(tmp_path):
    sets = [dataset(f"{name}[noise={level}]", varied={"noise": level}) for name in "abcd" for level in (0, 0.1)]
    content = as_json(write_run(tmp_path, experiment(sets, ["weak", "strong"], metrics=["auc"])))
    assert [(each["level"], len(each["datasets"])) for each in content["comparisons"]] == [
        ("noise=0", 4),
        ("noise=0.1", 4),
    ]
    for statistics in (content, *content["statistics_by_level"].values()):
        assert statistics["statistics"]["auc"]["wilcoxon_p"] == {"weak": 2 / 2**4}
    assert content["verdict"][1].startswith("AUC (noise=0.1): strong leads")
    assert "With 4 data sets" in content["verdict"][2]


@pytest.mark.parametrize(("sources", "shown"), [(1, []), (5, []), (6, ["weak"])])
def test_a_lead_is_shown_only_if_it_holds_with_each_family_as_one(tmp_path, sources, shown):
    sets = [dataset(name, family=str(place % sources)) for place, name in enumerate(SETS)]
    content = as_json(write_run(tmp_path, experiment(sets, ["weak", "strong"], metrics=["auc"])))
    (answers,) = content["comparisons"]
    assert (answers["lead_shown_over"], answers["pairs"][0]["p"]) == (shown, 2 / 2**9)
    assert ("does not hold with each family" in content["verdict"][0]) == (not shown)
