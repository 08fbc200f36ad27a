import csv
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest
from sklearn.decomposition import PCA
from sklearn.preprocessing import minmax_scale

from imbench.data.loading import load_dataset
from imbench.experiment.pictures import scatter
from imbench.methods.steps import as_sampler
from tests.data.helpers import CASES, imbench, table, write


def resample(source, output="out.csv", *options, sampler="smote"):
    result = imbench("resample", source, output, "--sampler", sampler, *options)
    assert result.exit_code == 0, result.stderr
    return output


@pytest.mark.parametrize("suffix", ["csv", "tsv", "data", "dat", "arff", "xlsx", "parquet"])
def test_each_format_holds_the_old_rows_unchanged_and_new_ones_in_their_units(suffix):
    write(table(mass=lambda row: "" if row == 2 else 1000 + row * 13 % 17 / 3, kind=['"it\'s, so"', "b", "50%"]))
    old, new = load_dataset("t.csv"), load_dataset(resample("t.csv", f"out.{suffix}"), positive="yes")
    np.testing.assert_allclose(new.X[:40], old.X, rtol=1e-15)
    assert new.y.tolist() == old.y.tolist() + [1] * 20
    assert new.features[1].levels == (("50_", "b", "it_s__so") if suffix == "dat" else old.features[1].levels)
    assert ((new.X[40:] >= old.X[old.y == 1].min(axis=0)) & (new.X[40:] <= old.X[old.y == 1].max(axis=0))).all()


def test_the_sampler_sees_scaled_columns_so_units_do_not_matter():
    frame = pd.read_csv(CASES / "ratio.csv")
    frame.assign(x1=frame.x1 * 1024).to_csv("large.csv", index=False)
    resample(CASES / "ratio.csv", "a.csv", sampler="enn")
    resample("large.csv", "b.csv", sampler="enn")
    assert pd.read_csv("a.csv").x2.tolist() == pd.read_csv("b.csv").x2.tolist() != frame.x2.tolist()


@pytest.mark.parametrize(("ratio", "positives"), [(0.58, 29), (0.3, 20)])
def test_set_reaches_the_samplers_parameters(ratio, positives):
    assert load_dataset(resample(CASES / "ratio.csv", "out.csv", "--set", f"ratio={ratio}")).y.sum() == positives


def test_the_seed_decides_the_new_rows():
    a, b, c = (Path(resample("glass1", "out.csv", "--set", f"seed={seed}")).read_text() for seed in (1, 1, 2))
    assert a == b != c


def test_a_column_that_is_no_feature_is_kept_in_old_rows_and_empty_in_new_ones():
    frame = pd.read_csv(resample(CASES / "row-numbers.csv"))
    assert frame.id[:120].tolist() == list(range(1, 121))
    assert frame.id[120:].isna().sum() == 80


def test_a_new_row_takes_the_label_of_its_nearest_positive():
    rows = (
        [(x / 10, "a") for x in range(30)]
        + [(10 + x / 10, "b") for x in range(6)]
        + [(20 + x / 10, "c") for x in range(6)]
    )
    write("x,class\n" + "".join(f"{x},{label}\n" for x, label in rows))
    new = pd.read_csv(resample("t.csv", "out.csv", "--positive", "b", "--positive", "c"))[42:]
    assert new["class"].tolist() == np.where(new.x < 15, "b", "c").tolist()


def test_semicolons_and_decimal_commas_are_kept():
    write(table().replace(",", ";").replace(".", ","))
    assert Path(resample("t.csv")).read_text().splitlines()[:4] == ["x;class", "0,0;no", "1,0;no", "2,0;no"]
    assert "0,25;yes" in Path("out.csv").read_text()


def test_text_never_becomes_a_formula():
    write(table(**{"=name": ["=1+1", "@SUM(A1)", "-2+3", "+", "-1"]}))
    with Path(resample("t.csv")).open(newline="") as stream:
        assert [row[0] for row in csv.reader(stream)][:6] == ["'=name", "'=1+1", "'@SUM(A1)", "'-2+3", "+", "-1"]
    cells = openpyxl.load_workbook(resample("t.csv", "out.xlsx")).active["A"]
    assert cells[1].value == "=1+1"
    assert "f" not in {cell.data_type for cell in cells}


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["t.csv", "--sampler", "smote"], "is the input"),
        (["out.doc", "--sampler", "smote"], "extension"),
        (["out.csv", "--sampler", "smot"], "Did you mean 'smote'?"),
        (["out.csv", "--sampler", "smote", "--set", "k_neighbours=3"], "Did you mean 'k_neighbors'?"),
        (["out.csv", "--sampler", "smote", "--plot", "p.doc"], "plot's name"),
        (["t.csv/out.csv", "--sampler", "smote"], "cannot be written"),
    ],
)
def test_bad_arguments_are_refused_and_nothing_is_written(arguments, words):
    result = imbench("resample", write(table()), *arguments)
    assert (result.exit_code, words in result.stderr) == (2, True)
    assert [path.name for path in Path().iterdir()] == ["t.csv"]
    assert Path("t.csv").read_text() == table()


def test_a_plot_is_drawn():
    resample(CASES / "ratio.csv", "out.csv", "--plot", "p.png")
    assert Path("p.png").read_bytes().startswith(b"\x89PNG")


def test_two_numeric_columns_are_drawn_in_their_units():
    data = load_dataset(CASES / "ratio.csv")
    drawn = scatter.scatter_of(data, as_sampler("rus"), "rus", "minmax", 0)
    np.testing.assert_allclose(drawn.positives, data.X[data.y == 1], atol=1e-12)
    assert (drawn.axes, len(drawn.negatives), len(drawn.dropped), drawn.added) == (("x1", "x2"), 20, 30, [])


def test_more_columns_are_drawn_on_their_principal_components_and_thinned(monkeypatch):
    data = load_dataset("glass1")
    drawn = scatter.scatter_of(data, as_sampler("ros"), "ros", "minmax", 0)
    expected = PCA(2).fit_transform(minmax_scale(data.X))[data.y == 0]
    np.testing.assert_allclose(np.abs(drawn.negatives), np.abs(expected), atol=1e-9)
    assert len(drawn.added) == 138 - 76
    monkeypatch.setattr(scatter, "MOST_POINTS", 50)
    assert len(scatter.scatter_of(data, as_sampler("ros"), "ros", "minmax", 0).negatives) == 50
