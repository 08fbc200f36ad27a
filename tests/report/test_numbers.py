import io
import json

import baycomp
import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.metrics import f1_score, roc_auc_score

from imbench.report import frames
from tests.report.runs import dataset, experiment, report, write_run

SETS = list("abcdefgh")


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    return write_run(tmp_path_factory.mktemp("run"), experiment(SETS, control="fair"), skills=[1.6, 2, 2.2])


def table(store, *arguments):
    return pd.read_csv(io.StringIO(report(store, "to", "csv", *arguments)))


def test_the_three_levels_follow_from_the_predictions(store):
    predictions = table(store, "--level", "predictions")
    assert list(predictions) == ["dataset", "method", "repeat", "fold", "row", "y_true", "y_pred", "score"]
    one = predictions.query("dataset == 'b' and method == 'fair'")
    expected = [roc_auc_score(fold.y_true, fold.score) for _, fold in one.groupby(["repeat", "fold"])]

    folds = table(store, "--level", "folds")
    assert list(folds) == ["dataset", "method", "repeat", "fold", "gmean", "auc"]
    assert folds.query("dataset == 'b' and method == 'fair'").auc.tolist() == pytest.approx(expected)

    row = table(store).set_index(["dataset", "method", "metric"]).loc["b", "fair", "auc"]
    assert row.to_dict() == pytest.approx({"mean": np.mean(expected), "std": np.std(expected, ddof=1), "n": 12})


@pytest.mark.parametrize("level", ["summary", "folds", "predictions"])
def test_the_frames_equal_the_csv(store, level):
    pd.testing.assert_frame_equal(getattr(frames, level)(store), table(store, "--level", level), rtol=1e-12, atol=0)


def test_pooled_scores_each_repeat_as_one(store):
    one = frames.predictions(store).query("dataset == 'a' and method == 'weak'")
    expected = [f1_score(repeat.y_true, repeat.y_pred) for _, repeat in one.groupby("repeat")]
    row = table(store, "--metric", "f1", "--average", "pooled").iloc[0]
    assert (row["mean"], row["std"], row["n"]) == pytest.approx((np.mean(expected), np.std(expected, ddof=1), 3))


def test_counts_are_summed_over_a_repeat_and_averaged_over_repeats(store):
    counts = frames.summary(store, ["tp", "fn"]).groupby(["dataset", "method"])["mean"].sum()
    assert counts.tolist() == pytest.approx([24] * len(counts))


@pytest.mark.parametrize(("metric", "sign"), [("auc", 1), ("brier", -1)])
def test_the_statistics_in_json_equal_scipy_on_the_summary(store, metric, sign):
    content = json.loads(report(store, "to", "json", "--metric", metric))
    means = pd.DataFrame(content["summary"]).pivot(index="dataset", columns="method", values="mean").round(12)
    found = content["statistics"][metric]
    mean_ranks = (-sign * means).rank(axis=1).mean()
    assert found["ranks"] == pytest.approx(mean_ranks.to_dict())
    assert found["friedman_p"] == pytest.approx(stats.friedmanchisquare(*means.T.to_numpy()).pvalue)
    rivals = ["weak", "strong"]
    assert found["wilcoxon_p"] == pytest.approx({m: stats.wilcoxon(means[m], means.fair).pvalue for m in rivals})
    raw = 2 * stats.norm.sf((mean_ranks[rivals] - mean_ranks.fair).abs() / np.sqrt(3 * 4 / (6 * 8)))
    assert sorted(found["holm_p"].values()) == pytest.approx(
        [min(1, 2 * raw.min()), min(1, max(2 * raw.min(), raw.max()))]
    )
    wins = int((sign * means.weak > sign * means.fair).sum())
    assert found["wins_ties_losses"]["weak"] == [wins, 0, 8 - wins]


@pytest.mark.parametrize(("metric", "sign"), [("auc", 1), ("brier", -1)])
def test_the_bayesian_test_in_json_equals_baycomp_on_the_folds(store, metric, sign):
    folds = frames.folds(store, [metric]).query("dataset == 'c'")
    weak, fair = (sign * folds[folds.method == name][metric].to_numpy() for name in ("weak", "fair"))
    found = json.loads(report(store, "to", "json", "--metric", metric))["statistics"][metric]["t_tests"]["c"]["weak"]
    expected = baycomp.two_on_single(weak, fair, rope=0.01, runs=3)
    assert (found["p_better"], found["p_equal"], found["p_worse"]) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("cv", "sizes", "ratio", "words"),
    [
        ({"holdout": 0.25}, [30], 30 / 90, "over 3 test sets"),
        ({"time": "day"}, [30, 30, 30], 90 / (30 + 60 + 90), "in the order of day"),
    ],
)
def test_holdout_and_time_splits_correct_by_their_own_training_sizes(tmp_path, cv, sizes, ratio, words):
    def cut(data, method, repeat, cell):
        cell.fold_sizes = sizes
        cell.row = np.sort(cell.row) if "time" in cv else cell.row
        for name in ("columns", "row", "y_true", "y_pred"):
            setattr(cell, name, getattr(cell, name)[: sum(sizes)])

    store = write_run(
        tmp_path, experiment([dataset("a", folds=len(sizes))], ["x", "y"], cv=cv, control="y"), change=cut
    )
    auc = frames.folds(store).pivot(index=["repeat", "fold"], columns="method", values="auc")
    gaps = auc.x - auc.y
    if "time" in cv:  # its repeats test on the same rows, and count once
        gaps = gaps.groupby("fold").mean()
    t = gaps.mean() / np.sqrt(gaps.var() * (1 / len(gaps) + ratio))
    content = json.loads(report(store, "to", "json"))
    assert content["statistics"]["auc"]["t_tests"]["a"]["x"]["p"] == pytest.approx(
        2 * stats.t.sf(abs(t), len(gaps) - 1)
    )
    assert words in content["protocol"]


def test_a_study_adds_an_experiment_column(tmp_path):
    store = write_run(tmp_path, experiment(name="one"), experiment(name="two", metrics=["f1"]))
    assert table(store).groupby("experiment").metric.unique().map(list).to_dict() == {
        "one": ["gmean", "auc"],
        "two": ["f1"],
    }
    assert table(store, "--level", "folds").f1.notna().all()
    assert list(json.loads(report(store, "to", "json"))["statistics"]["two"]) == ["f1"]
