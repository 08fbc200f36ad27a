import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from imbench.kernels.scaling import column_ranges, holds_nan, scale_rows


@given(arrays(np.float64, array_shapes(min_dims=2, max_dims=2), elements=st.floats(-1e9, 1e9) | st.just(np.nan)))
def test_the_scaling_kernels_equal_numpy(X):
    np.testing.assert_array_equal(column_ranges(X), [np.fmin.reduce(X), np.fmax.reduce(X)])
    assert holds_nan(X) == np.isnan(X).any()
    offset, spread, scaled = np.arange(X.shape[1]) / 7, np.arange(1, X.shape[1] + 1) / 3, np.empty(X.shape)
    scale_rows(X, offset, spread, scaled)
    np.testing.assert_array_equal(scaled, (X - offset) / spread)
