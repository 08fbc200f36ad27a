import io
import json

import numpy as np
import pandas as pd
import pytest
from imblearn.metrics import geometric_mean_score
from sklearn import metrics

from imbench.report import frames
from imbench.report.figures.plan import plans
from imbench.report.scores import StoredRun
from tests.report.runs import dataset_of_classes, experiment, invoke, method, report, write_run

RARE = dataset_of_classes("rare", {"cp": 60, "=1+1": 30, "-1": 12, "<b>$x_1$|": 2})
AMPLE = dataset_of_classes("ample", {"a": 200, "cp": 120, "b": 80})
METHODS = ["weak", method("pairs", decomposition="ovo"), method("each", decomposition="ova")]


@pytest.fixture(scope="module")
def mixed(tmp_path_factory):
    return write_run(tmp_path_factory.mktemp("mixed"), experiment([RARE, "two", AMPLE], METHODS))


def repeats_of(store, dataset, name):
    rows = frames.predictions(store).query("dataset == @dataset and method == @name")
    return [part for _, part in rows.groupby("repeat")]


def t_tests(store, metric):
    (tests,) = json.loads(report(store, "to", "json", "--metric", metric))["statistics"][metric]["t_tests"].values()
    return tests


def test_each_repeat_is_scored_together_and_two_classes_by_fold(mixed):
    summary = frames.summary(mixed).set_index(["dataset", "method", "metric"])
    labels, repeats = sorted(RARE.classes), repeats_of(mixed, "rare", "each")
    expected = {
        "gmean": [geometric_mean_score(each.y_true, each.y_pred) for each in repeats],
        "auc": [
            metrics.roc_auc_score(each.y_true, each[[f"score_{label}" for label in labels]], multi_class="ovo")
            for each in repeats
        ],
    }
    for name, values in expected.items():
        assert list(summary.loc["rare", "each", name]) == pytest.approx([np.mean(values), np.std(values, ddof=1), 3])
    assert summary.loc["two", "each", "auc"]["n"] == 12


def test_recalls_and_the_confusion_matrix_agree_with_scikit_learn(mixed):
    cell = json.loads(report(mixed, "to", "json"))["cells"][1]
    rows, labels = pd.concat(repeats_of(mixed, "rare", "pairs")), list(RARE.classes)
    recalls = metrics.recall_score(rows.y_true, rows.y_pred, labels=labels, average=None)
    assert cell["recall"] == pytest.approx(dict(zip(labels, recalls, strict=True)))
    assert cell["confusion"] == metrics.confusion_matrix(rows.y_true, rows.y_pred, labels=labels).tolist()
    assert cell["decomposition"] == "ovo"
    line = next(line for line in report(mixed).splitlines() if line.lstrip().startswith("=1+1"))
    assert line.split()[1] == "30"
    assert f"{recalls[1]:.3f} ±" in line


def test_predictions_have_labels_and_a_score_per_class(mixed):
    table = pd.read_csv(io.StringIO(report(mixed, "--level", "predictions")), dtype={"y_true": str})
    assert list(table.columns[7:]) == ["score", *(f"score_{label}" for label in [*RARE.classes, "a", "b"])]
    by_dataset = dict(list(table.groupby("dataset")))
    assert set(by_dataset["rare"].y_true) == {"cp", "'=1+1", "-1", "<b>$x_1$|"}
    assert set(by_dataset["two"].y_true) == {"0", "1"}
    assert list(by_dataset["two"].dropna(axis=1).columns[7:]) == ["score"]
    scores = by_dataset["ample"].dropna(axis=1).iloc[:, 7:]
    assert list(scores.idxmax(axis=1)) == [f"score_{label}" for label in by_dataset["ample"].y_pred]


def test_a_workbook_of_predictions_has_the_frames_rows_and_no_formula(tmp_path):
    store = write_run(tmp_path, experiment([RARE], ["only"]))
    report(store, "to", "xlsx", "--level", "predictions")
    pd.testing.assert_frame_equal(pd.read_excel(tmp_path / "report-predictions.xlsx"), frames.predictions(store))


def test_more_rows_than_a_sheet_takes_are_refused(mixed, monkeypatch):
    monkeypatch.setattr("imbench.report.formats.xlsx_rows.MOST_ROWS", 100)
    result = invoke(mixed.folder, "to", "xlsx", "--level", "predictions")
    assert result.exit_code != 0
    assert "has 5,616 rows" in result.stderr


def test_the_report_says_how_the_classes_were_scored_and_fitted(mixed):
    text = " ".join(report(mixed).split())
    assert "over 12 folds; for more than two classes, over 3 repeats, with the folds' predictions pooled." in text
    assert "On rare and ample, with more than two classes, each repeat's predictions were scored together" in text
    assert "G-mean is the geometric mean of the recalls and AUC is Hand and Till's" in text
    assert "pairs ran one against one" in text
    assert "each ran one against all" in text
    assert "No t-test of G-mean and AUC is made on rare," in text


def test_a_mean_over_classes_is_not_tested_on_folds_that_lack_one(tmp_path):
    store = write_run(tmp_path, experiment([RARE], ["weak", "strong"]), skills=[0, 5])
    assert t_tests(store, "gmean") == t_tests(store, "auc") == {}
    assert "The lead cannot be tested" in " ".join(report(store).split())
    assert t_tests(store, "accuracy")["weak"]["result"] == "worse"


def test_a_lead_is_tested_where_every_fold_holds_every_class(tmp_path):
    store = write_run(tmp_path, experiment([AMPLE], ["weak", "strong"]))
    assert t_tests(store, "gmean")["weak"]["result"] == "worse"


def test_folds_that_contradict_the_pooled_lead_show_nothing(tmp_path):
    def shift_each_fold(dataset, name, repeat, cell):
        if name == "shifted":
            cell.columns += 10 * cell.fold[:, None]

    store = write_run(tmp_path, experiment([AMPLE], ["fair", "shifted"]), change=shift_each_fold, skills=[1, 5])
    test = t_tests(store, "auc")["shifted"]
    assert test["interval"][0] > 0
    assert (test["p"], test["result"]) == (1, "same")


def test_a_class_that_is_never_tested_is_named_and_has_no_recall(tmp_path):
    def lose_a_class(dataset, name, repeat, cell):
        cell.y_true[cell.y_true == 3] = 0

    store = write_run(tmp_path, experiment([RARE], ["weak", "strong"]), change=lose_a_class)
    assert "test rows can lack '<b>$x_1$|'" in " ".join(report(store).split())
    assert json.loads(report(store, "to", "json"))["cells"][0]["recall"]["<b>$x_1$|"] is None


def test_a_g_mean_of_zero_for_all_is_explained(tmp_path, mixed):
    def miss_a_class(dataset, name, repeat, cell):
        cell.y_pred[cell.y_pred == 3] = 0

    assert "G-mean is 0 throughout on rare" in report(write_run(tmp_path, experiment([RARE]), change=miss_a_class))
    assert "throughout" not in report(mixed)


def test_a_metric_for_two_classes_is_refused_in_one_line(mixed):
    result = invoke(mixed.folder, "to", "csv", "--metric", "tp")
    assert result.exit_code != 0
    assert not result.stdout
    assert "'tp' is defined for two classes, and rare has 4" in result.stderr


def test_folds_of_a_study_leave_another_experiments_counts_empty(tmp_path):
    store = write_run(tmp_path, experiment(["two"], metrics=["tp"], name="a"), experiment([AMPLE], name="b"))
    assert frames.folds(store).groupby("experiment").tp.count().to_dict() == {"a": 36, "b": 0}


def test_curves_are_for_two_classes_and_matrices_for_more(mixed, tmp_path):
    drawn = {plan.name: plan for plan in plans(StoredRun(mixed).experiments[0])}
    assert drawn["trial-roc"].arguments[1] == [1]
    assert {"trial-confusion-rare", "trial-confusion-ample"} < set(drawn)
    alone = write_run(tmp_path, experiment([RARE], ["weak", "lost"]), change=lambda d, name, r, c: name != "lost")
    page = report(alone, "to", "html")
    assert [path.name for path in tmp_path.glob("figures/*.png")] == ["trial-confusion-rare.png"]
    assert "&lt;b&gt;$x_1$|" in page
