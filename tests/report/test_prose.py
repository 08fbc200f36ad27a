import json

import numpy as np
import pytest

from imbench.report.power import design_warnings
from imbench.report.prose.words import p_value
from imbench.results.figures import FigureRequest
from tests.report.runs import dataset, experiment, method, report, write_run

# Of 24 positives and 96 negatives, by data set a, b, c, d.
TP = {"x": [20, 20, 20, 10], "y": [10, 20, 19, 12], "z": [0, 5, 5, 5]}
FP = {"x": [10, 10, 10, 10], "y": [10, 12, 14, 16], "z": [5, 5, 5, 5]}


def set_counts(cell, tp, fp):
    cell.y_pred[:] = 0
    cell.y_pred[np.flatnonzero(cell.y_true)[:tp]] = 1
    cell.y_pred[np.flatnonzero(cell.y_true == 0)[:fp]] = 1


def counted_run(folder, **fields):
    def change(data, name, repeat, cell):
        set_counts(cell, TP[name]["abcd".index(data)], FP[name]["abcd".index(data)])

    return write_run(folder, experiment("abcd", "xyz", metrics=["tp"], **fields), change=change)


def as_json(store):
    return json.loads(report(store, "to", "json"))


def test_robustness_sums_each_share_of_the_best(tmp_path):
    store = counted_run(tmp_path, figures=[FigureRequest(kind="robustness", metric="tp")])
    expected = {"x": 3 + 10 / 12, "y": 0.5 + 1 + 0.95 + 1, "z": 0.5 + 5 / 12}
    assert as_json(store)["statistics"]["tp"]["robustness"] == pytest.approx(expected)
    assert "3.833*" in report(store)


def test_a_lead_is_shown_only_with_enough_data_sets(tmp_path):
    few = as_json(write_run(tmp_path / "few", experiment("abcdef")))["verdict"]
    assert "strong leads" in few[1] and "The lead is not shown" in few[1]
    assert "cannot go below p = 0.094" in few[-1] and "at least 7 data sets" in few[-1]
    enough = as_json(write_run(tmp_path / "enough", experiment("abcdefg")))["verdict"]
    assert "The lead is shown: " in enough[1]
    assert len(enough) == 2


def test_on_one_data_set_the_t_test_marks_each_method(tmp_path):
    store = write_run(tmp_path, experiment("a", ["poor", "twin", "base", "good"], control="base"), skills=[-1, 1, 1, 5])
    tests = as_json(store)["statistics"]["auc"]["t_tests"]["a"]
    assert {name: test["result"] for name, test in tests.items()} == {"poor": "worse", "twin": "same", "good": "better"}
    assert "95% interval" in report(store)


def test_the_verdict_says_when_the_winner_changes_between_repeats(tmp_path):
    def change(data, name, repeat, cell):
        set_counts(cell, 15 if name == "y" else 10 if repeat == 0 else 20, 0)

    store = write_run(tmp_path, experiment("ab", "xy", metrics=["tp"]), change=change)
    assert "The winner changes between the 3 repeats: x in 2 and y in 1." in as_json(store)["verdict"][0]


def test_identical_methods_tie(tmp_path):
    store = write_run(tmp_path, experiment(metrics=["gmean"]), change=lambda *place: set_counts(place[-1], 24, 0))
    content = as_json(store)
    assert "no method leads" in content["verdict"][0]
    assert content["statistics"]["gmean"]["friedman_p"] == 1


def test_data_sets_that_share_rows_are_named():
    sets = [dataset("glass1", family="glass"), dataset("pima"), dataset("glass6", family="glass")]
    assert "share their rows (glass1 and glass6)" in design_warnings(experiment(sets))[1]


def test_fallbacks_and_early_stops_are_counted_in_footnotes(tmp_path):
    def change(data, name, repeat, cell):
        if (data, name) == ("a", "weak"):
            cell.notes[0] = {"fallbacks": ["ADASYN fell back to SMOTE"]}
        if name == "fair":
            counts = {"rounds": 1 if data == "b" else 50, "rounds_asked": 50}
            cell.notes = [{"counts": counts, "tuned": {"C": 10.0**repeat, "kind": "rbf"}}] * 4

    text = report(write_run(tmp_path, change=change), "to", "markdown")
    assert "weak on a: ADASYN fell back to SMOTE in 3 of 12 folds" in text
    assert "fair on b: boosting stopped early and kept 1 round of 50 in 12 of 12 folds" in text
    assert "a fallback was used in 3 of 108 fits" in text
    assert (text.count("†3"), text.count("‡12")) == (2, 2)
    assert "10 (1 to 100)" in text and "rbf (100%)" in text


def test_many_fallbacks_become_one_row_per_method(tmp_path):
    def change(data, name, repeat, cell):
        cell.notes[0] = {"fallbacks": ["it gave up"]}

    text = report(write_run(tmp_path, experiment("abcdefgh"), change=change), "to", "markdown")
    assert text.count("it gave up") == 3
    assert text.count("24 of 96") == 3


def test_a_grid_is_split_by_classifier_under_a_leaderboard(tmp_path):
    methods = [method(f"{s}+{c}", grid=(s, c)) for s in "pqrs" for c in ("c45", "knn")]
    lines = report(write_run(tmp_path, experiment(methods=methods, metrics=["auc"]))).splitlines()
    assert lines[lines.index("AUC with knn") + 1].split()[2:] == ["p+knn", "q+knn", "r+knn", "s+knn"]
    board = lines[lines.index("Leaderboard") + 3 :][:8]
    mean_ranks = [float(line.split()[2].rstrip("*")) for line in board]
    assert mean_ranks == sorted(mean_ranks) and sum(mean_ranks) == pytest.approx(36, abs=0.05)


def test_the_protocol_names_a_method_with_its_own_scale_and_a_set_with_fewer_folds(tmp_path):
    methods = ["x", "y", method("z", definition={"scale": "none"})]
    protocol = as_json(write_run(tmp_path, experiment(["a", dataset("b", folds=3)], methods)))["protocol"]
    assert "scaled to [0, 1]; for z they were not scaled." in protocol
    assert "Fewer folds were used on b (3)." in protocol
    assert "over 9 to 12 folds" in protocol


def test_an_auc_from_labels_is_owned_up_to(tmp_path):
    def change(data, name, repeat, cell):
        cell.probabilities = False
        cell.columns = 2.0 * cell.y_pred[:, None] - 1 if name == "fair" else cell.columns

    text = report(write_run(tmp_path, change=change), "to", "markdown")
    assert text.count("gives no scores") == 1
    assert "except for fair, which gave only labels" in text


def test_a_large_report_tells_its_findings_before_its_cells(tmp_path):
    def change(data, name, repeat, cell):
        cell.notes[0] = {"fallbacks": ["it gave up"]} if name == "z" else {}

    sets = [dataset(f"set{i}", rows=20, folds=2, repeats=1) for i in range(61)]
    text = report(write_run(tmp_path, experiment(sets, "stuvwxyz", metrics=["auc"]), change=change), "to", "markdown")
    assert text.index("Leaderboard") < text.index("## Notes") < text.index("## Figures") < text.index("| set0 | ")
    board = [line.split("|") for line in text.split("Leaderboard\n\n")[1].splitlines()[2:10]]
    assert {row[1].strip(): int(row[-2]) for row in board} == dict.fromkeys("stuvwxy", 0) | {"z": 61}
    assert "of its 122 fits" in text


def test_a_note_that_names_its_data_sets_does_not_get_them_twice(tmp_path):
    sets = [dataset(name, notes=["a and b are the same data."]) for name in "ab"]
    assert "\n- a and b are the same data." in report(write_run(tmp_path, experiment(sets)))


def test_a_significant_p_never_reads_as_the_level_itself():
    assert [p_value(p) for p in (0.0494, 0.0496, 0.04999, 0.05)] == ["0.049", "0.0496", "0.0499", "0.050"]
