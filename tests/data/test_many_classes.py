import json

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from imbench.data.loading import load_dataset
from imbench.experiment.pictures.scatter import MOST_CLASSES, scatter_of
from imbench.methods.classes import code_labels
from imbench.methods.steps import as_sampler
from tests.data.helpers import CASES, imbench, load, refusal, roles, write

THREE = CASES / "three-classes.csv"


def frame(sizes, **columns):
    labels = [label for label, size in sizes.items() for _ in range(size)]
    return pd.DataFrame({"x": np.random.default_rng(0).normal(size=len(labels)), **columns, "outcome": labels})


def saved(sizes):
    return write(frame(sizes).to_csv(index=False))


@pytest.mark.parametrize("read", [str, pd.read_csv])
def test_three_classes_are_taken_as_they_are(read):
    data = load_dataset(read(THREE))
    assert (data.classes, data.positive_label) == ({"a": 60, "b": 28, "c": 12}, None)
    assert [data.labels[code] for code in data.y] == pd.read_csv(THREE)["class"].tolist()
    assert data.characteristics()["imbalance_ratio"] == 5
    assert not {"positives", "negatives", "positive_label"} & data.characteristics().keys()


@settings(max_examples=20, deadline=None, derandomize=True)
@given(st.permutations([0, 0, 0, 1, 1, 2, 2, 3, 3]), st.permutations(["oak", "fir", "7", "Ash"]))
def test_codes_are_the_estimators_whatever_the_spelling(y, names):
    data = load_dataset(pd.DataFrame({"x": 0.5, "c": [names[code] for code in y]}))
    assert data.y.tolist() == code_labels(np.array(y))[2].tolist()


@pytest.mark.parametrize(
    ("sizes", "stray"),
    [
        ({"no": 80, "yes": 20, "yse": 2}, "'yse' looks like another spelling of 'yes'"),
        ({"no": 80, "yes": 20, "noo": 3, "ys": 2}, "'noo' looks like another spelling of 'no'"),
        ({"no": 80, "N": 40, "yes": 20, "Y": 9}, "'N' looks like another spelling of 'no'"),
        ({"0": 80, "1": 20, "yes": 10}, "'yes' looks like another spelling of '1'"),
        ({"B": 80, "M": 20, "malignant": 15}, "'malignant' looks like another spelling of 'M'"),
        ({"ok": 80, "not ok": 20, "not_ok": 15}, "'not_ok' looks like another spelling of 'not ok'"),
        ({"<=50K": 80, ">50K": 20, "'>50K'": 15}, "looks like another spelling of '>50K'"),
        ({"no": 80, "yes": 20, "-": 5}, "'-' looks like a mark for a missing label"),
        ({"no": 80, "unknown": 30, "yes": 20}, "'unknown' looks like a mark"),
        ({"0": 80, "1": 20, "-999": 5}, "'-999' looks like a mark"),
        ({"no": 80, "yes": 20, "outcome": 2}, "'outcome' looks like a repeated header"),
        ({"no": 80, "yes": 20, "?": 5}, "has no label, in 5 row(s)"),
        ({"no": 80, "yes": 20, "NA": 5}, "has no label, in 5 row(s)"),
        ({"no": 80, "yes": 20, "whatever": 1}, "the class 'whatever' has one row"),
    ],
)
def test_dirty_labels_of_two_classes_never_become_three(sizes, stray):
    assert stray in refusal(frame(sizes))


def test_declared_spellings_do_not_become_three_classes():
    text = "@relation r\n@attribute x real\n@attribute c {yes,Yes,no}\n@data\n" + "1,yes\n2,Yes\n3,no\n" * 2
    assert "another spelling" in refusal(write(text))


@pytest.mark.parametrize(
    "labels",
    [
        "-1,0,1",
        "0,1,2",
        "I,II,III",
        "stage I,stage II,stage III",
        "AA,BB,AB",
        "AA,AB,BB",
        "A,A+,A-",
        "CYT,ME3,ME2",
        "normal,type A,type B",
        "normal,hyper,hypo",
        "no,yes,maybe",
        "negative,positive,neutral",
        "cp,im,pp,imU,imL",
        "0.5,1.0,1.5",
        "class_0,class_1,class_2",
    ],
)
def test_real_classes_with_similar_names_are_no_dirt(labels):
    sizes = dict(zip(labels.split(","), [100, 50, 3, 2, 2], strict=False))
    assert load_dataset(frame(sizes)).n_classes == len(sizes)


def test_the_user_may_vouch_for_a_doubtful_class():
    rows = frame({"bad": 80, "good": 40, "vgood": 3})
    assert "`classes`" in refusal(rows)
    for options in ({"positive": "none"}, {"classes": ["bad", "good", "vgood"]}):
        assert load_dataset(rows, **options).n_classes == 3


def test_rows_without_a_label_are_left_out_once_the_classes_are_confirmed():
    saved({"EU": 9, "AS": 6, "AF": 4, "NA": 3, "": 2})
    assert "say `positive: none` to leave such rows out" in refusal("t.csv")
    data = load_dataset("t.csv", positive="none")
    assert (len(data.y), data.notes[0]) == (19, "5 row(s) without a label are left out.")
    assert load_dataset("t.csv", classes=["EU", "AS", "NA"]).classes == {"EU": 9, "AS": 6, "NA": 3}


def test_a_class_called_none_may_still_be_the_positive_one():
    saved({"mild": 9, "severe": 6, "None": 4, "": 1})
    assert "list them under `classes`" in refusal("t.csv")
    assert load_dataset("t.csv", positive="none", negative="mild").classes == {"mild": 9, "None": 4}


def test_classes_and_positive_are_not_given_together():
    assert "Remove one of them" in refusal(THREE, classes=["a", "b"], positive="b")
    assert "and no 'd'" in refusal(THREE, classes=["a", "d"])


@pytest.mark.parametrize(
    "values",
    [np.arange(300) / 7, np.arange(300) % 30 / 2, 18 + np.arange(300) % 60, np.arange(9) ** 2, np.arange(3000) / 7],
)
def test_a_measurement_is_no_target(values):
    assert "looks like a measurement" in refusal(pd.DataFrame({"x": 0.5, "price": values}))


def test_a_measurement_with_holes_or_with_a_telling_name_is_no_target():
    assert "looks like a measurement" in refusal(pd.DataFrame({"x": 0.5, "y": [np.nan, *np.arange(50) / 7]}))
    ages = pd.DataFrame({"x": 0.5, "age_years": np.arange(300) % 60})
    assert "If each is a class, say `positive: none`" in refusal(ages)
    assert load_dataset(ages, positive="none").n_classes == 60


def test_hundreds_of_numbered_classes_are_read_up_to_the_limit():
    assert load_dataset(frame(dict.fromkeys(range(1000), 2))).n_classes == 1000
    assert "1,001 classes, and the limit is 1,000" in refusal(frame(dict.fromkeys(range(1001), 2)))


def test_a_class_of_one_row_is_refused_with_its_line():
    message = refusal(saved({"oak": 5, "fir": 4, "ash": 3, "elm": 1}), positive="none")
    assert message.startswith("t.csv:14: ") and "the class 'elm' has one row" in message


def test_a_give_away_tells_every_class_or_is_missing_in_just_one():
    y, noise = np.repeat([0, 1, 2], [120, 60, 30]), np.random.default_rng(1).random(210)
    columns = {
        "score": np.array([1, 2, 0])[y] + noise,
        "ward": np.array(["east", "west", "north"])[y],
        "repaired": np.where(y == 0, np.nan, noise),
        "petal": (y == 2) + noise,
    }
    assert load_dataset(frame({"a": 120, "b": 60, "c": 30}, **columns)).give_aways == ["score", "ward", "repaired"]


def test_flags_of_each_kind_of_failure_are_give_aways():
    y = np.repeat([0, 1, 2], [120, 30, 20])
    data = load_dataset(frame({"ok": 120, "heat": 30, "wear": 20}, hot=1 * (y == 1), worn=1 * (y == 2)))
    assert data.give_aways == ["hot", "worn"]


def test_people_are_found_by_sharing_any_class():
    rng = np.random.default_rng(0)
    who = rng.permutation(np.repeat(np.arange(300), 4))
    outcome = rng.choice(["oak", "ash", "fir"], 300, p=[0.6, 0.2, 0.2])[who]
    outcome[rng.random(1200) < 0.25] = "elm"  # the second largest class, which has code 1, tells nothing
    rows = pd.DataFrame({"who": 1000 + 7 * who, "age": rng.integers(0, 200, 1200), "x": rng.random(1200), "c": outcome})
    assert roles(load_dataset(rows)) == {"who": "groups", "age": "numeric", "x": "numeric", "c": "target"}


def test_describe_and_init_list_the_classes():
    assert json.loads(imbench("describe", THREE, "--json").stdout)[0]["classes"] == {"a": 60, "b": 28, "c": 12}
    assert "c        12" in imbench("describe", THREE).stdout
    assert "3 classes (a 60, b 28, c 12)" in imbench("init", THREE).stdout
    assert "3 classes (a 60, b 28, c 12)" in imbench("run", "three-classes.yaml", "--dry-run").stdout


def test_a_resampled_file_has_its_own_labels():
    result = imbench("resample", THREE, "out.csv", "--sampler", "smote")
    assert "3 classes (a 60, b 60, c 60)" in result.stdout
    old, new = pd.read_csv(THREE).groupby("class"), pd.read_csv("out.csv").groupby("class")
    assert new.size().tolist() == [60] * 3
    pd.testing.assert_frame_equal(old.agg(["min", "max"]), new.agg(["min", "max"]), check_dtype=False)


def test_a_scatter_has_each_class_and_joins_the_smallest_of_many():
    drawn = scatter_of(load_dataset(THREE), as_sampler("ros"), "ros", "minmax", 0).classes
    assert [(each.label, len(each.kept), len(each.added)) for each in drawn] == [
        ("a", 60, 0),
        ("b", 28, 32),
        ("c", 12, 48),
    ]
    assert set(drawn[2].added) <= set(drawn[2].kept)
    drawn = scatter_of(
        load(frame(dict.fromkeys(range(20), 3)).to_csv(index=False)), as_sampler("ros"), "", "none", 0
    ).classes
    assert (len(drawn), drawn[-1].label, len(drawn[-1].kept)) == (MOST_CLASSES, "9 smaller classes", 27)
