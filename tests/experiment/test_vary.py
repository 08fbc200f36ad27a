from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import imbench
from imbench.experiment.splitting.variation import Variation
from imbench.methods.chain import Chain
from imbench.results.store import Store
from tests.experiment.support import assert_same, predictions, three_classes

STUDY = "datasets: [pima]\nsamplers: [none, rus]\nclassifier: logistic\ncv: {folds: 3, repeats: 2}\n"
PIMA = imbench.load_dataset("pima")
ROW_OF = {row.tobytes(): place for place, row in enumerate(PIMA.X)}


@pytest.fixture
def seen(monkeypatch):
    """The rows and labels that each fit of a chain learns from, and the rows that it is asked about."""
    fits, fit, predict = [], Chain.fit_fold, Chain.predict_rows

    def fit_fold(self, fold, *arguments):
        self.seen_ = [[ROW_OF.get(row.tobytes()) for row in fold.X], fold.y.tolist()]
        fits.extend([self.seen_] if fold.X.shape[1] == 8 else [])
        return fit(self, fold, *arguments)

    def predict_rows(self, X):
        self.seen_.append([ROW_OF.get(row.tobytes()) for row in X])
        return predict(self, X)

    monkeypatch.setattr(Chain, "fit_fold", fit_fold)
    monkeypatch.setattr(Chain, "predict_rows", predict_rows)
    return fits


def test_no_level_changes_a_test_row_or_a_fold(project, seen):
    project.write("study.yaml", STUDY)
    project.run("-j1", "--out", "plain")
    plain, sides = predictions("plain"), {tuple(test): train for train, _, test in seen}
    seen.clear()
    project.run("-j1", "--set", "vary={label_noise: [0, 0.2], imbalance: [1, 10]}")
    levels = dict(list(predictions().groupby("dataset")))
    assert set(levels) == {f"pima[label_noise={a},imbalance={b}]" for a in (0, 0.2) for b in (1, 10)}
    columns = ["method", "repeat", "fold", "row", "y_true"]
    for level in levels.values():
        assert_same(level[columns].reset_index(drop=True), plain[columns])
        assert not np.array_equal(level.score, plain.score)
    assert len(seen) == 4 * 2 * 6 and all(set(train) < set(sides[tuple(test)]) for train, _, test in seen)
    assert len({repr(fit) for fit in seen}) == 4 * 6  # both methods learn from the same rows and labels


def test_noise_gives_that_share_of_each_class_the_wrong_label(project, seen):
    project.write("study.yaml", STUDY + "vary: {label_noise: 0.2}")
    project.run("-j1")
    assert len(seen) == 12
    for rows, labels, _ in seen:
        truth = PIMA.y[rows]
        assert len(rows) == 512
        assert np.abs(np.bincount(truth[truth != labels]) - 0.2 * np.bincount(truth)).max() < 1


def test_a_level_is_recorded_and_no_noise_reuses_the_plain_cells(project):
    project.write("study.yaml", STUDY)
    project.run("-j1")
    project.write("study.yaml", STUDY + "vary: {label_noise: [0, 0.10, 0.1]}")
    assert "12 fits to do, 12 reused" in project.run("-j1").stderr
    assert "a share of 0 or 0.1 of each class" in Path("results/study/report.md").read_text(encoding="utf-8")
    records = Store(Path("results/study")).read_manifest().experiments[0].datasets
    assert {each.name: each.varied for each in records} == {
        "pima[label_noise=0]": {"label_noise": 0},
        "pima[label_noise=0.1]": {"label_noise": 0.1},
    }


def test_a_level_is_the_same_in_a_worker_and_beside_other_levels(project):
    project.write("study.yaml", STUDY + "vary: {label_noise: [0.1]}")
    project.run("-j1", "--out", "alone")
    project.run("-j1", "--set", "vary.label_noise=[0.3, 0.1]", "--set", "timeout=100")
    both = predictions()
    assert_same(both[both.dataset == "pima[label_noise=0.1]"].reset_index(drop=True), predictions("alone"))


def classes_of(sizes):
    return replace(PIMA, y=np.repeat(np.arange(len(sizes)), sizes))


@pytest.mark.parametrize(
    ("sizes", "ratio", "kept"),
    [
        ([500, 100], 10, [500, 50]),
        ([500, 100], 2, [200, 100]),
        ([500, 100], 5, [500, 100]),
        ([100, 100], 4, [100, 25]),
        ([100, 500], 10, [50, 500]),
        ([400, 90, 40], 20, [400, 90, 20]),
        ([400, 90, 40], 2, [80, 80, 40]),
    ],
)
def test_imbalance_drops_rows_until_the_largest_class_is_that_many_times_the_rarest(sizes, ratio, kept):
    data = classes_of(sizes)
    rows, labels = Variation(imbalance=ratio).apply(data, np.arange(len(data.y)), 0)
    assert np.bincount(labels).tolist() == kept
    assert (data.y[rows] == labels).all() and (np.diff(rows) > 0).all()


@given(st.lists(st.integers(1, 60), min_size=2, max_size=5), st.floats(0, 0.5), st.floats(0, 1), st.integers(0, 99))
def test_more_noise_adds_to_less_and_no_class_is_lost(sizes, more, part, seed):
    data, rows = classes_of(sizes), np.arange(sum(sizes))
    low, high = (Variation(share).apply(data, rows, seed)[1] for share in (more * part, more))
    assert (low == high)[low != data.y].all() and set(high) == set(data.y)


def test_a_small_class_meets_the_noise_on_average_and_goes_to_each_other_class():
    data = classes_of([50, 20, 4])
    labels = np.concatenate([Variation(0.1).apply(data, np.arange(74), seed)[1][70:] for seed in range(1000)])
    assert np.bincount(labels) / 4000 == pytest.approx([0.05, 0.05, 0.9], abs=0.012)


def test_a_ratio_that_whole_rows_miss_gets_a_note(project):
    project.write("study.yaml", STUDY + "vary: {imbalance: [10, 140]}")
    assert project.plan().count("the training folds' imbalance is 166.5 to 167.0 in place of 140") == 1


@pytest.mark.parametrize(
    ("vary", "message"),
    [
        ("{imbalance: [10, 200]}", "pima cannot reach an imbalance of 200, since"),
        ("{imbalance: [10, 200]}", "Use at most 166,"),
        ("{imbalance: 0.1}", "should be a ratio of at least 1"),
        ("{label_noise: [10]}", "from 0 to 0.5"),
        ("{label_noise: [5%]}", "from 0 to 0.5"),
        ("{label_noise: []}", "is empty"),
        ("{label-noise: [0.1]}", "Did you mean 'label_noise'?"),
        ("{}", "names no levels"),
        ("[0.1]", "should be a mapping"),
    ],
)
def test_a_bad_level_is_refused_at_its_line(project, vary, message):
    refusal = project.refusal(f"{STUDY}vary: {vary}")
    assert refusal.startswith("study.yaml:5: ") and message in refusal


def test_three_classes_run_at_each_level(project):
    project.write("three.csv", three_classes())
    project.write("study.yaml", "datasets: [three.csv]\ncv: {folds: 3, repeats: 1}\nclassifier: knn")
    project.run("-j1", "--set", "vary={label_noise: [0, 0.5], imbalance: 8}")
    clean, noisy = (level for _, level in predictions().groupby("dataset"))
    assert clean.y_true.value_counts().to_dict() == {"a": 60, "b": 30, "c": 15}
    assert clean.y_true.tolist() == noisy.y_true.tolist()
    assert (clean.y_true == clean.y_pred).mean() > (noisy.y_true == noisy.y_pred).mean() + 0.1


def test_an_audit_refuses_and_its_remedy_works(project):
    project.write("study.yaml", STUDY + "vary: {label_noise: [0.1]}")
    refusal = project.imbench("audit", "study.yaml", status=2).stderr
    assert refusal.count("\n") == 1 and "--set vary=null" in refusal
    project.imbench("audit", "study.yaml", "--set", "vary=null", "--dry-run")


def test_refit_learns_from_all_rows_at_that_level(project, seen):
    project.write("study.yaml", STUDY + "vary: {imbalance: [10], label_noise: [0.2]}")
    pipeline = imbench.run("study.yaml", jobs=1).refit("logistic")
    rows, labels = seen[-1]
    assert np.bincount(PIMA.y[rows]).tolist() == [500, 50] and (PIMA.y[rows] != labels).sum() == 110
    assert len(pipeline.predict(pd.DataFrame(PIMA.X, columns=[each.name for each in PIMA.features]))) == 768
