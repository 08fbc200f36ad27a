import pytest

from imbench.experiment.config import read_configs
from imbench.experiment.study import prepare
from imbench.report.tables.settings import settings_tables


def tables(**config):
    (experiment,) = prepare(read_configs({"datasets": ["haberman"], **config}, [], False)).manifest.experiments
    return [[list(map(str, row)) for row in table.rows] for table in settings_tables(experiment)]


def test_each_step_of_a_grid_is_listed_once_with_its_defaults():
    (rows,) = tables(samplers=["none", {"use": "smote", "k_neighbors": 3}], classifiers=["knn", "c45"])
    assert [row[1] for row in rows] == ["smote", "knn", "c45"]
    assert "ratio=1, " in rows[0][2] and "k_neighbors=3" in rows[0][2] and "confidence=0.25" in rows[2][2]


def test_a_sweep_is_one_row_and_what_surrounds_the_steps_has_its_own():
    swept = {"classifier": {"use": "knn", "sweep": {"n_neighbors": [1, 3]}}, "scale": "standard", "threshold": 0.3}
    assert tables(methods={"K": swept}) == [
        [["K", "knn", "n_neighbors=1 or 3"], ["K", "whole method", "scale=standard, threshold=0.3"]]
    ]


@pytest.mark.parametrize(
    ("search", "budget"),
    [
        ({}, "A grid of 6 candidates, rated by G-mean on 3 inner folds: 18 inner fits"),
        ({"search": "random", "trials": 4, "folds": 5}, "at most 20 inner fits"),
        ({"search": "pso", "particles": 3, "iterations": 7}, "at most 63 inner fits"),
    ],
)
def test_a_search_has_its_space_and_budget_and_hides_the_values_that_it_replaces(search, budget):
    space = {"classifier.C": [1, 10], "classifier.gamma": {"low": 0.1, "high": 0.3, "step": 0.1}}
    steps, (row,) = tables(methods={"T": {"classifier": "svm", "tune": {"space": space, **search}}})
    assert steps[0][2].startswith("C=tuned, gamma=tuned, tol=0.001")
    assert row[1] == "classifier.C: [1, 10]; classifier.gamma: 0.1 to 0.3 in steps of 0.1"
    assert row[2].endswith(budget)


def test_a_users_class_shows_its_defaults_but_no_path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.py").write_text(
        "class Mine:\n"
        "    def __init__(self, pull=0.5, k=1, mode='near', cache='/home/me'): ...\n"
        "    def fit_resample(self, X, y): ...\n"
    )
    (rows,) = tables(samplers=[{"use": "./mine.py:Mine", "k": 3}])
    assert rows[0] == ["Mine", "mine.py:Mine", "k=3, pull=0.5, mode=near"]
