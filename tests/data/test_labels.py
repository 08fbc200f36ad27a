import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from imbench.data.loading import load_dataset
from tests.data.helpers import CASES, load, refusal, table, write

ARFF = "@relation r\n@attribute x real\n@attribute c {%s}\n@data\n"


def labelled(*labels):
    return "x,c\n" + "".join(f"{row % 3 / 2},{label}\n" for row, label in enumerate(labels))


@pytest.mark.parametrize("read", [str, pd.read_csv])
@pytest.mark.parametrize("positive", [None, 1, True, "1.0", "true"])
def test_true_and_1_are_one_class(read, positive):
    data = load_dataset(read(CASES / "true-beside-1.csv"), positive=positive)
    assert (data.y.sum(), len(data.y)) == (20, 100)
    assert "one class: '1' as 'True', 'False' as '0'." in data.notes[0]


@settings(max_examples=25, deadline=None)
@given(
    st.lists(st.sampled_from(["yes", "Yes", "YES", " yes", "yes."]), min_size=1, max_size=5),
    st.lists(st.sampled_from(["0", "0.0", "00", "False", "FALSE"]), min_size=6, max_size=9),
)
def test_no_spelling_moves_a_row_to_the_other_class(rare, common):
    frame = pd.DataFrame({"x": 0.5, "c": rare + common})
    for options in ({}, {"positive": "yes"}, {"negative": 0}):
        assert load_dataset(frame, **options).y.tolist() == [1] * len(rare) + [0] * len(common)


def test_spellings_that_are_named_on_opposite_sides_are_two_classes():
    assert load(labelled(*"AaaB"), positive="A", negative=["a", "B"]).y.tolist() == [1, 0, 0, 0]
    assert "1 class (a 3)" in refusal(write(labelled(*"Aaa")))
    assert "'A' as 'a'" in refusal("t.csv")


def test_declared_spellings_are_two_classes_but_neither_is_negative_unasked():
    assert load(ARFF % "A,a" + "1,A\n2,a\n3,a\n").y.tolist() == [1, 0, 0]
    assert "has 'Yes' beside 'yes'" in refusal(write(ARFF % "yes,Yes,no" + "1,yes\n2,Yes\n3,no\n"), positive="yes")


@pytest.mark.parametrize("read", [str, pd.read_csv])
@pytest.mark.parametrize(
    ("name", "positive", "negative", "sizes"),
    [("blank-label.csv", 1, 0, (33, 280, 20)), ("na-label.csv", "Yes", "No", (37, 161, 139))],
)
def test_rows_without_a_label_are_left_out_and_counted_once_the_negative_class_is_named(
    read, name, positive, negative, sizes
):
    data = load_dataset(read(CASES / name), positive=positive, negative=negative)
    assert (data.y.sum(), len(data.y)) == sizes[:2]
    assert data.notes[0] == f"{sizes[2]} row(s) without a label are left out."
    assert f"no label, in {sizes[2]} row(s) in all" in refusal(read(CASES / name), positive=positive)


def test_na_is_a_class_only_where_it_is_named_or_declared():
    assert "no label, in 63 row(s)" in refusal(CASES / "na-other-label.csv")
    assert load_dataset(CASES / "na-other-label.csv", positive="NA").y.sum() == 63
    assert load(ARFF % "EU,NA" + "1,NA\n2,EU\n3,EU\n").positive_label == "NA"


def test_a_declared_file_may_have_rows_without_a_label():
    assert load(ARFF % "a,b" + "1,a\n2,?\n3,b\n4,b\n", negative="b").rows.tolist() == [0, 2, 3]


def test_a_column_without_any_label_is_refused():
    assert "Fill them in" in refusal(write(labelled("", "NA")), negative=0)


def test_a_number_that_is_one_columns_name_and_anothers_position_is_refused():
    frame = pd.read_csv(CASES / "integer-column-names.csv", header=None)
    assert "Write the name in quotes: '3', or '4' for the other" in refusal(frame.drop(columns=0), target=3)
    assert load_dataset(frame.drop(columns=0), target="3").y.sum() == 12
    assert load_dataset(frame, target=3).y.sum() == 12


@pytest.mark.parametrize(
    ("cells", "levels"),
    [
        (["male", "Male", "male", "FEMALE", "female.", "FEMALE"], ("FEMALE", "male")),
        (["7", "7.0", "0007", "12"], ("12", "7")),
        (["True", "1", "1", "0"], ("0", "1")),
        (["A", "a", "B"], ("A", "B", "a")),
        (["AaBb", "aabb"], ("AaBb", "aabb")),
        (["250.1", "250.10", "250", "250.0"], ("250", "250.0", "250.1", "250.10")),
        (["0066", "066", "66"], ("0066", "066", "66")),
    ],
)
def test_spellings_of_a_level_are_merged_unless_they_look_like_codes(cells, levels):
    write(table(48, kind=cells))
    data = load_dataset("t.csv", categorical="kind")
    assert data.features[0].levels == levels
    assert set(data.X[:, 0]) == set(range(len(levels)))
    assert load_dataset(pd.read_csv("t.csv", dtype=str), categorical="kind").fingerprint == data.fingerprint


def test_declared_levels_are_never_merged():
    data = load("@relation r\n@attribute k {red,Red}\n@attribute c {a,b}\n@data\nred,a\nRed,b\nRed,b\n")
    assert data.X[:, 0].tolist() == [0, 1, 1]
