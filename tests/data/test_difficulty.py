import json
import subprocess
import sys

import numpy as np
import pytest
from sklearn.neighbors import NearestNeighbors
from sklearn.preprocessing import MinMaxScaler, OneHotEncoder

from imbench import load_dataset
from imbench.data import difficulty
from imbench.data.difficulty import difficulty_of
from imbench.experiment.config import read_configs
from imbench.experiment.study import prepare

KINDS = ["outlier", "rare", "borderline", "borderline", "safe", "safe"]


def expected(X, y, levels, positive=1):
    numbers = MinMaxScaler().fit_transform(X[:, levels == 0])
    columns = np.where(np.isnan(numbers), np.nanmean(numbers, axis=0), numbers)
    if levels.any():
        columns = np.hstack([columns, OneHotEncoder(sparse_output=False).fit_transform(X[:, levels > 0]) / 2**0.5])
    own = y == positive
    neighbours = NearestNeighbors(n_neighbors=5).fit(columns).kneighbors(return_distance=False)
    kinds = np.array(KINDS)[own[neighbours[own]].sum(axis=1)]
    first, rest = columns[own], columns[~own]
    fisher = np.max((first.mean(axis=0) - rest.mean(axis=0)) ** 2 / (first.var(axis=0) + rest.var(axis=0)))
    return {kind: np.mean(kinds == kind) for kind in KINDS} | {"overlap": 1 / (1 + fisher)}


def table(rows, shares):
    rng = np.random.default_rng(1)
    y = rng.choice(len(shares), rows, p=shares)
    numbers = (rng.normal(size=(rows, 3)) + y[:, None]) * [1, 1e3, 1e-3]
    X = np.column_stack([numbers[:, 0], rng.binomial(2, 0.2 + 0.3 * y), numbers[:, 1:], rng.integers(9, size=rows)])
    X[:, 1:][rng.random((rows, 4)) < 0.05] = np.nan
    return X, y, np.array([0, 3, 0, 0, 9])


@pytest.mark.parametrize("name", ["pima", "glass1", "vehicle0"])
def test_the_figures_of_real_sets_are_those_of_scikit_learns_neighbours(name):
    data = load_dataset(name)
    assert data.difficulty.figures == pytest.approx(expected(data.X, data.y, data.levels))


def test_nominal_columns_and_missing_cells_count_over_several_blocks():
    data = table(4100, [0.9, 0.1])
    found = difficulty_of(*data)
    assert found.figures == pytest.approx(expected(*data)) and not found.notes


def test_more_classes_average_over_all_but_the_largest():
    data = table(400, [0.2, 0.7, 0.1])
    first, last = expected(*data, positive=0), expected(*data, positive=2)
    assert difficulty_of(*data).figures == pytest.approx({key: (first[key] + last[key]) / 2 for key in first})


def test_many_positives_are_sampled_and_a_note_says_so(monkeypatch):
    monkeypatch.setattr(difficulty, "_DISTANCES", 1000)
    data = table(3000, [0.7, 0.3])
    found = difficulty_of(*data)
    assert found.figures == pytest.approx(expected(*data), abs=0.07)
    assert f"a sample of 200 of {data[1].sum()}." in found.notes[0]


@pytest.mark.parametrize("y", [[1] * 20 + [0] * 980, [0] * 980 + [1] * 20])
def test_ties_do_not_favour_the_class_that_a_file_lists_first(y):
    figures = difficulty_of(np.zeros((1000, 2)), np.array(y), np.array([0, 1])).figures
    assert figures["outlier"] + figures["rare"] == figures["overlap"] == 1


def test_tiny_tables_and_extreme_columns_give_finite_figures():
    X = np.array([[-1.7e308, np.nan], [-1.7e308, np.nan], [1.7e308, np.nan], [1.7e308, np.nan]])
    figures = difficulty_of(X, np.array([0, 0, 1, 1]), np.zeros(2, int)).figures
    assert figures == pytest.approx({"safe": 0, "borderline": 0, "rare": 1, "outlier": 0, "overlap": 0})


def test_describe_and_the_manifest_agree_and_describe_imports_no_heavy_library():
    command = [sys.executable, "-X", "importtime", "-m", "imbench", "describe", "pima", "--json"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "numba" not in done.stderr and "sklearn" not in done.stderr
    record = prepare(read_configs({"datasets": ["pima"]})).manifest.experiments[0].datasets[0]
    figures = load_dataset("pima").difficulty.figures.items()
    assert figures <= json.loads(done.stdout)[0].items() and figures <= record.characteristics.items()
