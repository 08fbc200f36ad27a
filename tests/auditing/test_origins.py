import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from imbench.auditing.origins import origins_of
from imbench.methods.fold import Fold

ROWS = st.lists(st.tuples(st.sampled_from([0.0, 1.0, 2.5, np.nan]), st.integers(0, 1)), min_size=1, max_size=20)


def fold(rows):
    return Fold(np.array([[value] for value, _ in rows]), np.array([label for _, label in rows]), np.zeros(1, int))


@given(ROWS, ROWS)
def test_equal_rows_are_paired_in_order_and_the_rest_count_as_made(real, resampled):
    unused, expected = list(map(repr, real)), []
    for row in map(repr, resampled):
        expected.append(unused.index(row) if row in unused else -1)
        if row in unused:
            unused[expected[-1]] = None
    assert origins_of(fold(real), fold(resampled)).tolist() == expected
