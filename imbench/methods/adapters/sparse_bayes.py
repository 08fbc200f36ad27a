"""Gaussian naive Bayes on a sparse matrix, which scikit-learn's refuses."""

from typing import Self

import numpy as np
from scipy.sparse import csr_array
from scipy.special import softmax
from sklearn.utils.sparsefuncs import mean_variance_axis


class SparseGaussianNB:
    """The probabilities of `GaussianNB` on the dense form, for labels 0, 1, 2, ..."""

    def __init__(self, var_smoothing: float) -> None:
        self.var_smoothing = var_smoothing

    def fit(self, X: csr_array, y: np.ndarray, sample_weight: np.ndarray | None = None) -> Self:
        weights = np.ones(len(y)) if sample_weight is None else sample_weight
        totals = np.bincount(y, weights)
        moments = [mean_variance_axis(X[y == label], 0, weights[y == label]) for label in range(len(totals))]
        self.means_, variances = np.stack(moments, axis=1)
        self.variances_ = np.maximum(variances, 0) + self.var_smoothing * mean_variance_axis(X, 0)[1].max()
        self.offsets_ = np.log(totals / totals.sum()) - np.log(2 * np.pi * self.variances_).sum(axis=1) / 2
        return self

    def predict_proba(self, X: csr_array) -> np.ndarray:
        logs = [_squared_distances(X, *moments) for moments in zip(self.means_, self.variances_, strict=True)]
        return softmax(self.offsets_ - np.column_stack(logs) / 2, axis=1)


def _squared_distances(X: csr_array, mean: np.ndarray, variance: np.ndarray) -> np.ndarray:
    """Σ (x − mean)² / variance. Multiplied out it would cancel where the mean is large, so those columns go dense."""
    full = mean * mean > variance
    precision = np.where(full, 0.0, 1 / variance)
    multiplied_out = X.power(2) @ precision - X @ (2 * mean * precision) + mean * mean @ precision
    return multiplied_out + ((X[:, full].toarray() - mean[full]) ** 2 / variance[full]).sum(axis=1)
