import io
import json

import pandas as pd
import pytest

from imbench.errors import InputError
from imbench.report.figures.plan import plans
from imbench.report.scores import StoredRun
from imbench.report.slicing import Slice
from imbench.report.view import View
from tests.report.runs import dataset, experiment, invoke, method, report, write_run

SWEPT = [method(f"K[a={a},b=1]", sweep_of="K", swept={"a": a, "b": 1}) for a in (1, 2)]
GRID = [
    method(f"{s}+{c}", grid=(s, c), typed=f"{s.upper()}+{typed}", typed_grid=(s.upper(), typed))
    for c, typed in (("c45", "C4.5"), ("svm", "SVM"))
    for s in ("rus", "smote", "ros")
]


def data(name, rows, ratio, **shares):
    record = dataset(name, rows=rows, repeats=1)
    kinds = dict.fromkeys(["safe", "borderline", "rare", "outlier", "overlap"], 0.1) | shares if shares else {}
    record.characteristics |= {"imbalance_ratio": ratio} | kinds
    return record


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    sets = [data("a", 120, 8.9, safe=0.7), data("b", 500, 9, rare=0.7), data("c", 120, 29, safe=0.7), data("d", 80, 30)]
    return write_run(tmp_path_factory.mktemp("run"), experiment(sets, GRID + SWEPT, metrics=["auc"]))


def table(store, *arguments):
    return pd.read_csv(io.StringIO(report(store, "to", "csv", *arguments)))


@pytest.mark.parametrize(
    ("words", "names"),
    [
        ("SMOTE+C4.5, rus+svm", ["smote+c45", "rus+svm"]),
        ("Smote+c4.5", ["smote+c45"]),
        ("smote", ["smote+c45", "smote+svm"]),
        ("C4.5", ["rus+c45", "smote+c45", "ros+c45"]),
        ("K[a=2,b=1],ros+svm", ["ros+svm", "K[a=2,b=1]"]),
        ("K", ["K[a=1,b=1]", "K[a=2,b=1]"]),
    ],
)
def test_methods_are_chosen_by_either_spelling_and_keep_their_names_in_csv(store, words, names):
    whole = table(store)
    expected = whole[whole.method.isin(names)].reset_index(drop=True)
    pd.testing.assert_frame_equal(table(store, "--methods", words), expected)


def test_a_slice_is_ranked_among_itself_against_its_own_control(store):
    options = "--methods", "rus+c45,ros+svm,smote+svm", "--datasets", "c,a", "--control", "SMOTE"
    content = json.loads(report(store, "to", "json", *options))
    means = pd.DataFrame(content["summary"]).pivot(index="dataset", columns="method", values="mean")
    assert list(means.index) == ["a", "c"] and content["statistics"]["auc"]["control"] == "smote+svm"
    assert content["statistics"]["auc"]["ranks"] == (-means).rank(axis=1).mean().to_dict()
    assert content["verdict"][0].startswith("Chosen after the run")
    assert "against SMOTE+SVM" in report(store, *options)


@pytest.mark.parametrize(
    ("by", "bands"),
    [
        ("imbalance", {"IR below 9": "a", "IR 9 to 30": "bc", "IR 30 or more": "d"}),
        ("size", {"below 500 rows": "acd", "500 to 2,000 rows": "b"}),
        ("difficulty", {"chiefly safe positives": "ac", "chiefly rare positives": "b", "difficulty not measured": "d"}),
    ],
)
def test_each_band_is_reported_as_if_its_data_sets_were_named(store, by, bands):
    found = json.loads(report(store, "to", "json", "--by", by))[f"statistics_by_{by}"]
    assert list(found) == list(bands)
    text = report(store, "--by", by)
    for band, names in bands.items():
        alone = json.loads(report(store, "to", "json", "--datasets", ",".join(names)))
        assert found[band]["statistics_by_classifier"] == alone["statistics_by_classifier"]
        assert f"\nAUC with C4.5 ({band})\n" in text
    assert table(store, "--by", by, "--level", "folds").groupby(by).dataset.unique().map("".join).to_dict() == bands


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--methods", "smot"], "unknown method 'smot'. Did you mean"),
        (["--methods", ""], "no method is named"),
        (["--datasets", "a,z"], "unknown data set 'z'"),
        (["--methods", "rus", "--control", "smote"], "unknown control 'smote'"),
        (["--datasets", "d", "--by", "difficulty"], "has not measured the difficulty"),
    ],
)
def test_a_slice_that_cannot_be_made_is_refused_in_one_line(store, options, words):
    result = invoke(store.folder, *options)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1) and words in result.stderr


def test_a_slices_figures_do_not_take_the_names_of_the_runs(store):
    whole, part = (
        {plan.name for plan in plans(StoredRun(store, slice=each).experiments[0])}
        for each in (Slice(), Slice(datasets=["a,b"]))
    )
    assert part and not whole & part


def test_a_study_keeps_the_experiments_that_have_the_methods(tmp_path):
    store = write_run(tmp_path, experiment(name="one"), experiment(name="two", methods=["other", "more"]))
    assert set(table(store, "--methods", "weak").experiment) == {"one"}


def test_python_gives_the_same_slice(store, tmp_path):
    view = View(store).slice(methods=["SMOTE", "rus"]).slice(datasets="a,b", by="size")
    options = "--methods", "SMOTE", "--methods", "rus", "--datasets", "a,b", "--by", "size"
    assert view.report("markdown") == report(store, "to", "markdown", *options)
    pd.testing.assert_frame_equal(view.summary(), table(store, *options))
    view.save(tmp_path / "slice.xlsx", "xlsx")
    assert "Summary" in pd.ExcelFile(tmp_path / "slice.xlsx").sheet_names
    assert "Best with C4.5 (below 500 rows)" in repr(view)
    with pytest.raises(InputError, match="no method is named"):
        view.slice(methods=[])


def test_the_data_table_has_the_difficulty_where_it_was_measured(store):
    assert "| Safe | Borderline | Rare | Outlier | Overlap |" in " ".join(report(store, "to", "markdown").split())
    assert "Overlap" not in report(store, "--datasets", "d")
