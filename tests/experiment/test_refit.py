import pickle

import pandas as pd
import pytest
from sklearn.metrics import get_scorer, roc_auc_score

import imbench
from tests.experiment.support import CASES


def refitted(data, classifier):
    config = {"datasets": [data], "classifier": classifier, "cv": {"folds": 2, "repeats": 1}}
    return pickle.loads(pickle.dumps(imbench.run(config, jobs=1).refit()))


@pytest.mark.parametrize("classifier", ["logistic", "svm"])
def test_scikit_learns_scorer_is_right_where_the_positive_label_sorts_first(project, classifier):
    table = pd.read_csv(CASES / "bad-good.csv")
    X, y = table.iloc[:, :-1], table.iloc[:, -1]
    model = refitted(CASES / "bad-good.csv", classifier)
    auc = roc_auc_score(y == "bad", model.positive_score(X))
    assert model.classes_.tolist() == ["bad", "good"] and auc > 0.6
    assert get_scorer("roc_auc")(model, X, y) == pytest.approx(auc)


@pytest.mark.parametrize("labels", [(False, True), (0.5, 1.5), (2, -1), ("no", "yes")])
@pytest.mark.parametrize("saved", [False, True])
def test_it_predicts_the_tables_own_labels(project, labels, saved):
    table = pd.DataFrame({"x": [row % 4 + row / 100 for row in range(40)]})
    table["y"] = [labels[row % 4 == 3] for row in range(40)]
    table.to_csv("table.csv", index=False)
    assert refitted("table.csv" if saved else table, "c45").predict(table).tolist() == table["y"].tolist()
