"""The files of tests/cases, as whole runs."""

import numpy as np
import pytest

import imbench
from tests.experiment.support import CASES, cells_of

ONE_NN = {"use": "knn", "n_neighbors": 1}


def run(file, repeats=1, **config):
    results = imbench.run({"datasets": [CASES / file], "cv": {"repeats": repeats}, **config}, jobs=1)
    assert not results.failures and np.isfinite(results.predictions().score).all()
    return results


def report(results):
    return (results.folder / "report.md").read_text(encoding="utf-8")


def mean(results, metric):
    return results.summary(metric)["mean"].tolist()


def test_four_positives_get_four_folds_and_42_new_rows(project):
    results = run("four-positives.csv", sampler="smote")
    notes = cells_of(results.folder, "smote+c45")[0].notes
    assert [fold["counts"]["rows_made"] for fold in notes] == [42] * 4
    assert "4 folds in place of 10" in report(results)


def test_seven_positives_get_seven_folds_of_one_and_ten(project):
    sizes = run("seven-positives.csv").predictions().groupby("fold").y_true.agg(["sum", "size"])
    assert sizes.to_numpy().tolist() == [[1, 11]] * 7


def test_one_positive_is_refused_before_any_fit(project):
    message = project.refusal(f"datasets: ['{CASES / 'one-positive.csv'}']")
    assert "one-positive.csv: the positive class '" in message and "has 1 row, and a split needs at least 2" in message


def test_without_a_border_the_fallback_to_smote_is_footnoted(project):
    results = run("no-border.csv", samplers=["adasyn", "borderline_smote"], classifier=ONE_NN)
    assert mean(results, "gmean") == [1, 1]
    assert report(results).count("fell back to SMOTE") >= 2 and "10 of 10 folds" in report(results)


def test_without_a_positive_cluster_every_fold_is_scored(project):
    results = run("no-positive-cluster.csv", sampler="kmeans_smote")
    assert results.summary("gmean").n.tolist() == [10] and "fell back to SMOTE" in report(results)


def test_the_rare_label_is_positive_however_it_sorts(project):
    assert mean(run("rare-label-sorts-first.csv"), "auc")[0] > 0.9


def test_predicting_the_majority_scores_zero(project):
    results = run("labels-1-2.csv", classifier={"use": "knn", "n_neighbors": 999})
    assert mean(results, ["f1", "gmean"]) == [0, 0]


def test_boosting_that_makes_no_error_is_footnoted(project):
    results = run("boosting-error-zero.csv", classifier={"use": "adaboost", "estimator": "cart", "n_estimators": 50})
    assert "1 round of 50" in report(results) or "1 of 50 rounds" in report(results)


def test_boosting_that_cannot_beat_chance_ends_with_a_footnote(project):
    results = run(
        "boosting-error-half.csv", classifier={"use": "adaboost", "estimator": {"use": "cart", "max_depth": 1}}
    )
    assert any(fold["counts"]["rounds"] < 50 for fold in cells_of(results.folder, "adaboost")[0].notes)
    assert " of 50" in report(results)


def test_row_numbers_are_left_out_and_named(project):
    project.write("study.yaml", f"datasets: ['{CASES / 'row-numbers.csv'}']\nclassifier: cart")
    assert "'id'" in project.run("--jobs", 1).stderr.replace("`", "'")
    assert abs(mean(run("row-numbers.csv", repeats=5, classifier="cart"), "auc")[0] - 0.5) < 0.15


def test_the_output_says_which_class_is_positive(project):
    project.write("study.yaml", f"datasets: ['{CASES / 'positive-is-majority.dat'}']")
    assert "10 of the positive class 'negative'" in project.run("--quick").stderr


@pytest.mark.parametrize(("file", "place"), [("infinite.csv", "7"), ("missing-label.csv", "9")])
def test_bad_data_stops_the_run_before_any_fit(project, file, place):
    assert place in project.refusal(f"datasets: [pima, '{CASES / file}']").partition(file)[2]
