"""Hand and Till's AUC by plain loops, from scikit-learn's AUC of two classes in one fold."""

from itertools import permutations

import numpy as np
from sklearn.metrics import roc_auc_score


def auc_within_folds(rows):
    """`rows` is one repeat of `--level predictions`."""
    means = []
    for one, other in permutations(rows.y_true.unique(), 2):
        folds = [fold for _, fold in rows[rows.y_true.isin([one, other])].groupby("fold") if fold.y_true.nunique() == 2]
        if folds:
            aucs = [roc_auc_score(fold.y_true == one, fold[f"score_{one}"]) for fold in folds]
            means.append(np.average(aucs, weights=[(f.y_true == one).sum() * (f.y_true == other).sum() for f in folds]))
    return np.mean(means)
