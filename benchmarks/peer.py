"""The peer: each workload as a careful user writes it on scikit-learn and imbalanced-learn, without imbench.

    python -m benchmarks.peer FOLDER JOBS METHOD...

FOLDER holds a CSV per data set and its folds. It prints each method's mean scores and trees as JSON.
"""

import json
import sys
from pathlib import Path

import numpy as np
import pandas as pd
from imblearn.ensemble import BalancedBaggingClassifier
from imblearn.metrics import geometric_mean_score
from imblearn.over_sampling import ADASYN, SMOTE, BorderlineSMOTE, RandomOverSampler
from imblearn.pipeline import make_pipeline
from joblib import Parallel, delayed
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.ensemble import AdaBoostClassifier, RandomForestClassifier
from sklearn.impute import SimpleImputer
from sklearn.metrics import f1_score, roc_auc_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import MinMaxScaler
from sklearn.tree import DecisionTreeClassifier

from benchmarks.peer_tuning import fit_predict_grid, fit_predict_swarm

TREES = 50


class SMOTEBagging(ClassifierMixin, BaseEstimator):
    """Wang and Yao's bags, which imbalanced-learn lacks. Repeated rows are weights, as in scikit-learn's bagging."""

    def __init__(self, random_state=None):
        self.random_state = random_state

    def fit(self, X, y):
        rng = np.random.default_rng(self.random_state)
        self.classes_, self.estimators_ = np.unique(y), []
        negatives, positives = np.flatnonzero(y == 0), np.flatnonzero(y == 1)
        for number in range(TREES):
            seed, real = int(rng.integers(2**31)), len(negatives) * (number % 10 + 1) // 10
            rows, labels = X, y
            if made := len(negatives) - real:
                smote = SMOTE(sampling_strategy=lambda _, n=made: {1: len(positives) + n}, random_state=seed)
                rows, labels = smote.fit_resample(X, y)
            drawn = [rng.choice(negatives, len(negatives)), rng.choice(positives, real), np.arange(len(y), len(labels))]
            weights = np.bincount(np.concatenate(drawn), minlength=len(labels))
            self.estimators_.append(tree(seed).fit(rows, labels, sample_weight=weights))
        return self

    def predict_proba(self, X):
        X = X.astype(np.float32)
        return np.mean([member.predict_proba(X, check_input=False) for member in self.estimators_], axis=0)


def tree(seed, **parameters):
    return DecisionTreeClassifier(criterion="entropy", random_state=seed, **parameters)


SAMPLERS = {"smote": SMOTE, "adasyn": ADASYN, "borderline_smote": BorderlineSMOTE}
CLASSIFIERS = {
    "cart": tree,
    "knn": lambda seed: KNeighborsClassifier(),
    "adaboost": lambda seed: AdaBoostClassifier(tree(None, max_depth=3), n_estimators=TREES, random_state=seed),
    "random_forest": lambda seed: RandomForestClassifier(TREES, criterion="entropy", random_state=seed),
    "smotebagging": SMOTEBagging,
    "underbagging": lambda seed: BalancedBaggingClassifier(tree(None), TREES, bootstrap=False, random_state=seed),
}
SEARCHES = {"Tuned SVM": fit_predict_grid, "pso_dec_ifsvm": fit_predict_swarm}


def evaluate(method, X, y, test, seed):
    trees = 0
    if method in SEARCHES:
        labels, scores = SEARCHES[method](X[~test], y[~test], X[test], seed)
    else:
        *sampler, classifier = method.split("+")
        steps = [SAMPLERS[name](random_state=seed) for name in sampler]
        pipeline = make_pipeline(MinMaxScaler(), *steps, CLASSIFIERS[classifier](seed)).fit(X[~test], y[~test])
        scores = pipeline.predict_proba(X[test])[:, 1]
        labels, trees = (scores > 0.5).astype(int), len(getattr(pipeline[-1], "estimators_", ()))
    truth = y[test]
    gmean = geometric_mean_score(truth, labels, average="binary")
    return method, gmean, roc_auc_score(truth, scores), f1_score(truth, labels, zero_division=0), trees


def evaluate_repeat(method, X, y, folds, seed):
    """Of more than two classes. Small ones miss some folds, so a repeat's predictions are scored together."""
    scores = np.zeros((len(y), y.max() + 1))
    for fold in range(folds.max() + 1):
        test = folds == fold
        sizes = np.bincount(y[~test])
        steps = [SimpleImputer(), MinMaxScaler()] if np.isnan(X).any() else [MinMaxScaler()]
        if sizes.min() == 1:  # SMOTE needs a neighbour
            steps.append(RandomOverSampler(sampling_strategy=dict.fromkeys(np.flatnonzero(sizes == 1), 2)))
        smote = SMOTE(k_neighbors=int(np.clip(sizes.min() - 1, 1, 5)), random_state=seed)
        classifier = CLASSIFIERS[method.removeprefix("smote+")](seed)
        pipeline = make_pipeline(*steps, smote, classifier).fit(X[~test], y[~test])
        scores[np.ix_(test, pipeline.classes_)] = pipeline.predict_proba(X[test])
    labels, auc = scores.argmax(axis=1), roc_auc_score(y, scores, multi_class="ovo")
    return method, geometric_mean_score(y, labels), auc, f1_score(y, labels, average="macro", zero_division=0), 0


def fits(folder, methods):
    for path in sorted(folder.glob("*.csv")):
        table = pd.read_csv(path)
        y, X = table.pop("class").to_numpy(), table.to_numpy(float)
        del table
        repeats = np.load(path.with_suffix(".npy"))
        tests = [folds == fold for folds in repeats for fold in range(folds.max() + 1)]
        for method in reversed(methods):  # the configs list the slow ones last
            if y.max() > 1:
                yield from (delayed(evaluate_repeat)(method, X, y, folds, seed) for seed, folds in enumerate(repeats))
            else:
                yield from (delayed(evaluate)(method, X, y, test, seed) for seed, test in enumerate(tests))


if __name__ == "__main__":
    rows = Parallel(int(sys.argv[2]))(fits(Path(sys.argv[1]), sys.argv[3:]))
    results = pd.DataFrame(rows, columns=["method", "gmean", "auc", "f1", "trees"])
    print(json.dumps(results.groupby("method").mean().to_dict("index")))
