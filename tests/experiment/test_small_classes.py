import numpy as np
import pandas as pd
import pytest

import imbench
from tests.metrics.hand_and_till import auc_within_folds


def test_auc_within_folds_is_chance_for_a_model_that_knows_only_the_class_sizes(project):
    labels = np.repeat(list("abcd"), [40, 15, 4, 2])
    table = pd.DataFrame({"x": np.random.default_rng(0).normal(size=len(labels)), "label": labels})
    config = {"datasets": [table], "classifiers": ["sklearn.dummy:DummyClassifier", "logistic"], "cv": {"repeats": 1}}
    results = imbench.run(config, jobs=1)
    means = results.summary().set_index(["method", "metric"])["mean"]
    assert means["DummyClassifier", "auc_within_folds"] == pytest.approx(0.5) and means["DummyClassifier", "auc"] < 0.4
    rows = results.predictions().query("method == 'logistic'")
    assert means["logistic", "auc_within_folds"] == pytest.approx(auc_within_folds(rows))
    assert "a class misses some folds" in (results.folder / "report.md").read_text(encoding="utf-8")
