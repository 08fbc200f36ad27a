"""Runs and audits of more than two classes, from the config to the numbers."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner
from sklearn.metrics import roc_auc_score

import imbench
from imbench.cli.main import main

pytestmark = pytest.mark.usefixtures("project", "no_figures")

LABELS = ["a", "b", "c"]


def table():
    y = np.repeat([0, 1, 2], [90, 30, 12])
    X = np.random.default_rng(0).normal(size=(len(y), 3)) + np.eye(3)[y]
    return pd.DataFrame(X, columns=list("uvw")).assign(label=np.array(LABELS)[y])


def test_every_flawed_protocol_is_scored():
    tuned = {"sampler": "smote", "classifier": "knn", "tune": {"space": {"classifier.n_neighbors": [1, 3, 9, 15]}}}
    data = {"path": table(), "name": "set", "target": "label"}
    config = {"datasets": [data], "methods": {"M": tuned}, "cv": {"folds": 3, "repeats": 1}}
    means = imbench.audit(config, out="run", jobs=1).summary().set_index(["metric", "protocol"])["mean"]
    rows = imbench.run(config, out="run", jobs=1).predictions()
    for protocol, scores in {
        "sound": rows[[f"score_{label}" for label in LABELS]],
        "auc_from_labels": pd.get_dummies(rows.y_pred)[LABELS].astype(float),
    }.items():
        assert means["auc", protocol] == pytest.approx(roc_auc_score(rows.y_true, scores, multi_class="ovo"))
    assert min(means["gmean", "resampled_first"], means["gmean", "tuned_on_test"]) > means["gmean", "sound"]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("metrics: [gmean, tp]", "the metric 'tp' is defined for two classes, and set has 3"),
        ("claims: [{method: A, metric: fp}]", "the metric 'fp' is defined for two classes"),
        ("figures: [{kind: bars, metric: tn}]", "the metric 'tn' is defined for two classes"),
        ("figures: [scatter]", "a scatter figure shows two classes"),
    ],
)
def test_what_needs_two_classes_is_refused_before_any_fit(project, line, words):
    table().to_csv("set.csv", index=False)
    config = "datasets: [{path: set.csv, target: label}]\nmethods: {A: {classifier: knn}, B: {classifier: c45}}\n"
    assert words in project.refusal(config + line)


SEARCH = {"space": {"classifier.n_neighbors": [1, 3, 9, 15]}}


def audited(datasets, methods):
    config = {"datasets": datasets, "methods": methods, "metrics": ["gmean"], "cv": {"folds": 3, "repeats": 1}}
    results = imbench.audit(config, out="run", jobs=1)
    assert not results.failures
    return results.summary().set_index(["protocol", "dataset", "method"])["mean"].sort_index()


def test_a_method_that_runs_in_pairs_is_resampled_first_only_where_it_makes_one_set():
    datasets = [{"path": table(), "name": "three"}, {"path": table(), "name": "two", "positive": "b"}]
    methods = {
        "Whole": {"sampler": "smote", "classifier": "knn"},
        "Pairs": {"sampler": "smote", "classifier": "knn", "decompose": "ovo"},
        "Paper": {"classifier": {"use": "cdsmote", "estimator": "c45"}},
    }
    leaked = audited(datasets, methods)["resampled_first"]
    assert list(leaked.index) == [("three", "Whole"), ("two", "Pairs"), ("two", "Paper"), ("two", "Whole")]
    assert leaked.notna().all()


@pytest.mark.parametrize("decompose", ["ovo", "ova"])
def test_each_member_of_a_decomposition_is_tuned_on_its_own_test_rows(decompose):
    method = {"sampler": "ros", "classifier": "knn", "tune": SEARCH, "decompose": decompose}
    means = audited([{"path": table(), "name": "set"}], {"M": method})
    assert means["tuned_on_test", "set", "M"] > means["sound", "set", "M"]


def test_resample_says_that_a_sampler_is_for_two_classes(project):
    table().to_csv("set.csv", index=False)
    Path("mine.py").write_text("class Two:\n    two_classes = True\n    def fit_resample(self, X, y): return X, y\n")
    result = CliRunner().invoke(main, ["resample", "set.csv", "out.csv", "--sampler", "./mine.py:Two"])
    assert result.exit_code == 2
    assert "the sampler is for two classes, and there are 3" in result.output
