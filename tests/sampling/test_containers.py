from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from imblearn import over_sampling, under_sampling

from imbench.methods import SMOTE, Context, Fold, RandomOverSampler, RandomUnderSampler, blending
from imbench.methods.indicators import unblended
from imbench.methods.steps import as_sampler

CASES = Path(__file__).parents[1] / "cases"


def case(name="sampler-loses-frame.csv", **options):
    frame = pd.read_csv(CASES / name, **options)
    return frame.drop(columns="y"), frame.y


@pytest.mark.parametrize("index_col", ["key", "ref", ["key", "visits"], None])
def test_kept_rows_have_their_index_types_and_digits_as_from_imbalanced_learn(index_col):
    X, y = case(index_col=index_col)
    for sampler in (RandomUnderSampler(random_state=0), under_sampling.RandomUnderSampler(random_state=0)):
        rows, labels = sampler.fit_resample(X, y)
        assert len(rows) == 2 * y.sum()
        pd.testing.assert_frame_equal(rows, X.loc[rows.index])
        pd.testing.assert_series_equal(labels, y.loc[rows.index])


@pytest.mark.parametrize("name", ["SMOTE", "RandomOverSampler"])
def test_new_rows_get_the_index_and_types_that_imbalanced_learn_gives(name):
    X, y = case(usecols=["score", "visits", "y"])
    ours = {"SMOTE": SMOTE, "RandomOverSampler": RandomOverSampler}[name](random_state=0).fit_resample(X, y)
    theirs = getattr(over_sampling, name)(random_state=0).fit_resample(X, y)
    pd.testing.assert_series_equal(ours[0].dtypes, theirs[0].dtypes)
    pd.testing.assert_series_equal(ours[1], theirs[1], check_index_type=False)
    assert ours[0].index.tolist() == theirs[0].index.tolist()


@settings(max_examples=25, deadline=None)
@given(
    st.lists(
        st.sampled_from(["float32", "int8", "uint64", "Int64", "bool", "category", "str", "object", "M8[s]"]),
        min_size=1,
    ),
    st.sampled_from(["key", "ref", ["key", "visits"]]),
)
def test_old_rows_come_back_whole_before_new_ones_of_the_same_types(dtypes, index_col):
    X, y = case(index_col=index_col)
    for place, dtype in enumerate(dtypes):
        X[place] = pd.Series((np.arange(len(X)) + place) % 5, X.index).astype(dtype)
    X.columns = X.columns.map(str)
    rows, labels = SMOTE(random_state=0).fit_resample(X, y)
    pd.testing.assert_frame_equal(rows.iloc[: len(X)], X, check_index_type=False, check_exact=True)
    assert len(rows) == 2 * (y == 0).sum()
    assert labels.index.equals(rows.index)
    assert all(
        rows[str(place)].isin(X[str(place)]).all()
        for place, dtype in enumerate(dtypes)
        if dtype not in ("float32", "object")
    )


def test_an_array_keeps_its_type_and_its_large_integers():
    X, y = case(usecols=["visits", "ref", "y"])
    rows, _ = SMOTE(random_state=0).fit_resample(X.to_numpy(), y.to_numpy())
    assert rows.dtype == np.int64
    assert rows[: len(X)].tolist() == X.to_numpy().tolist()


def test_0_1_columns_are_blended_only_on_request():
    X, y = (part.to_numpy(float) for part in case("blended-flags.csv"))
    rows, _ = SMOTE(random_state=0).fit_resample(X, y)
    with blending():
        blends, _ = SMOTE(random_state=0).fit_resample(X, y)
    assert (blends[:, 1:] % 1).any()
    assert rows.tolist() == np.column_stack([blends[:, 0], np.eye(4)[blends[:, 1:].argmax(axis=1)]]).tolist()


def test_a_tie_or_a_blend_of_many_rows_keeps_one_1_in_each_set_wherever_its_columns_stand():
    X = np.array([[1, 1, 0, 0, 0], [0, 0, 1, 1, 0], [0, 1, 0, 0, 1.0]])
    added = unblended(np.array([X[:2].mean(axis=0), [0.3, 0.7, 0.3, 0.3, 0.4]]), X, np.zeros(5, np.int64))
    assert added[0].tolist() in X[:2].tolist()
    assert added[1].tolist() == X[2].tolist()


def test_in_a_run_a_class_that_calls_our_sampler_gets_the_rows_that_it_always_got():
    class Mine:
        def fit_resample(self, X, y):
            return SMOTE(random_state=0).fit_resample(X, y)

    X, y = (part.to_numpy() for part in case("blended-flags.csv"))
    added = as_sampler(Mine()).resample_fold(Fold(np.ascontiguousarray(X), y, np.zeros(5, np.int64)), Context(0)).added
    assert (added[:, 1:] % 1).any()
