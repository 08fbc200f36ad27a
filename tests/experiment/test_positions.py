import numpy as np
import pandas as pd
import pytest
from imblearn.over_sampling import SMOTENC
from sklearn.compose import make_column_transformer
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder

import imbench
from imbench.methods import Context, Fold
from imbench.methods.adapters.positions import InPlace, positions_in
from imbench.methods.steps import as_sampler
from tests.experiment.support import CASES

CASE = CASES / "positions-move.csv"
STUDY = """
datasets: [t.csv]
sampler: {use: "imblearn.over_sampling:SMOTENC", categorical_features: [%d]}
cv: {folds: 2, repeats: 1}
"""


def test_smotenc_makes_the_rows_that_it_makes_of_the_table_itself():
    data = imbench.load_dataset(CASE)
    sampler = SMOTENC(categorical_features=[0], random_state=0)
    made = as_sampler(sampler).resample_fold(Fold(data.X, data.y, data.levels), Context(0)).added
    np.testing.assert_array_equal(made, sampler.fit_resample(data.X, data.y)[0][len(data.y) :])


def test_a_nominal_column_that_is_not_pointed_at_is_one_hot_and_moves_no_other():
    X = np.array([[0, 0.5, 2, 1], [1, 1.5, 0, 0], [2, 2.5, 1, 1]])
    columns = InPlace(Fold(X, np.array([0, 0, 1]), np.array([3, 0, 3, 2])), [2])
    assert columns.encode(X).tolist() == [[1, 0.5, 2, 0, 0, 0, 1], [0, 1.5, 0, 1, 1, 0, 0], [0, 2.5, 1, 0, 0, 1, 1]]
    assert columns.decode(columns.encode(X)).tolist() == X.tolist()


@pytest.mark.parametrize(
    ("parameters", "positions"),
    [
        (vars(HistGradientBoostingClassifier(categorical_features=[False, True, True])), [1, 2]),
        (vars(make_pipeline(make_column_transformer((OneHotEncoder(), [2])), RandomForestClassifier())), [2]),
        ({"cat_features": np.array([0]), "cat_idxs": (1,), "column": 3}, [0, 1, 3]),
        ({"inner": SMOTENC([1])}, [1]),
        (vars(RandomForestClassifier(max_features=2)), []),
        ({"grid": {"max_features": [1, 2]}, "features": [2, 64], "sizes": [1], "columns": ["a"]}, []),
    ],
)
def test_positions_are_told_from_other_numbers(parameters, positions):
    assert positions_in(parameters, 4) == positions


def test_a_run_takes_the_position_that_describe_shows(project):
    pd.read_csv(CASE).to_csv("t.csv", index=False)
    project.write("study.yaml", STUDY % 0)
    project.run("--jobs", 1)


@pytest.mark.parametrize(
    ("has_id", "config", "words"),
    [
        (True, STUDY % 1, "column 1, 'breed', but the class gets the features alone. Move 'id' behind"),
        (True, STUDY % 0, "column 0, 'id', which is no feature"),
        (False, STUDY % 0 + "encode: onehot", "Give this method `encode: native`"),
    ],
)
def test_a_position_that_would_move_is_refused(project, has_id, config, words):
    pd.read_csv(CASE).to_csv("t.csv", index=has_id, index_label="id")
    assert words in project.refusal(config)


def test_resample_refuses_it_too(project):
    pd.read_csv(CASE).to_csv("t.csv", index_label="id")
    options = ["--sampler", "imblearn.over_sampling:SMOTENC", "--set", "categorical_features=[1]"]
    assert "Move 'id' behind" in project.imbench("resample", "t.csv", "out.csv", *options, status=2).stderr
