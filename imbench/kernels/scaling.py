"""Passes over rows of few columns, on which numpy's loops restart at every row."""

import numpy as np

from imbench.kernels.compiler import kernel


@kernel
def column_ranges(X: np.ndarray) -> np.ndarray:
    """The lowest and the highest known value of each column, or NaN where there is none."""
    ranges = np.empty((2, X.shape[1]))
    lowest, highest = ranges[0], ranges[1]
    for j in range(X.shape[1]):
        lowest[j] = highest[j] = np.nan
    for row in range(len(X)):
        for j in range(X.shape[1]):
            value = X[row, j]
            lowest[j] = value if (value < lowest[j]) | (lowest[j] != lowest[j]) else lowest[j]
            highest[j] = value if (value > highest[j]) | (highest[j] != highest[j]) else highest[j]
    return ranges


@kernel
def scale_rows(X: np.ndarray, offset: np.ndarray, spread: np.ndarray, scaled: np.ndarray) -> None:
    for row in range(len(X)):
        for j in range(X.shape[1]):
            scaled[row, j] = (X[row, j] - offset[j]) / spread[j]


@kernel
def holds_nan(X: np.ndarray) -> bool:
    found = False
    for value in X.reshape(X.size):
        found |= value != value
    return found
