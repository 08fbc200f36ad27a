from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from imbench.data.columns.spelling import meaning, merged
from imbench.data.formats import bulk
from imbench.data.formats.table import Texts
from imbench.data.loading import load_dataset

CASES = Path(__file__).parents[1] / "cases"
INT64 = st.integers(-(2**63), 2**64 - 1)


@pytest.mark.parametrize(
    "spellings",
    [
        ["yes", "Yes", "YES", "yes.", "ｙｅｓ"],
        ["New York", "new  york", "NEW\xa0YORK"],
        ["1", "1.0", "1,0", "01", "+1", "True", "TRUE"],
        ["0", "-0.0", "false"],
        ["100000", "1e+05", "1.0E5"],
    ],
)
def test_spellings_of_one_value_mean_the_same(spellings):
    assert len(set(map(meaning, spellings))) == 1


def test_different_values_mean_different_things():
    values = ["1", "-1", "1.5", "1,000", "1E5", "100000", "0e1", "0e2", "yes", "y", "1_0", "10", "nan", "9" * 5000]
    assert len(set(map(meaning, values))) == len(values)


@given(INT64, st.sampled_from(["{}", "{}.0", "{:025}", "{:+}"]))
def test_a_64_bit_integer_is_itself_in_any_spelling_and_never_its_neighbour(number, form):
    assert len({meaning(form.format(number)), meaning(str(number))}) == 1
    assert meaning(form.format(number)) != meaning(form.format(number + 1))


def test_a_value_takes_its_commonest_spelling_and_then_its_shortest():
    column = Texts(["yes", "1.0", "Yes", "1"], np.array([0, 1, 2, 2, 3]))
    assert merged(column).cells() == ["Yes", "1", "Yes", "Yes", "1"]


@pytest.mark.parametrize("dtype", ["int64", "uint64", "Int64", "object", "category"])
def test_long_identifiers_give_the_same_groups_from_a_frame_and_a_large_file(dtype, monkeypatch):
    path = CASES / "long-ids-in-a-frame.csv"
    frame = pd.read_csv(path).astype({"patient_id": dtype})
    monkeypatch.setattr(bulk, "LARGE_BYTES", 0)
    for source in (frame, path):
        groups = load_dataset(source).groups
        np.testing.assert_array_equal(pd.factorize(groups)[0], pd.factorize(frame.patient_id)[0])
