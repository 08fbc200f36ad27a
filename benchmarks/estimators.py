"""Each estimator against its twin from Python, and how each grows with the data. One thread, CPU time."""

import time
import tracemalloc
import warnings
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from imblearn import combine, over_sampling, under_sampling
from imblearn import ensemble as balanced
from sklearn import ensemble, linear_model, naive_bayes, neighbors, neural_network, svm
from sklearn.base import clone
from sklearn.preprocessing import minmax_scale
from sklearn.tree import DecisionTreeClassifier
from threadpoolctl import threadpool_limits
from xgboost import XGBClassifier

from benchmarks.data import SHAPES, made_up
from imbench.methods.registry import METHODS, method_class

TREE, STUMP = DecisionTreeClassifier(), DecisionTreeClassifier(max_depth=3)
OUR_STUMP = method_class("cart")(max_depth=3)
TWINS: dict[str, tuple[dict[str, Any], Any]] = {
    "cart": ({}, TREE),
    "knn": ({}, neighbors.KNeighborsClassifier()),
    "svm": ({}, svm.SVC()),
    "logistic": ({}, linear_model.LogisticRegression(max_iter=1000)),
    "naive_bayes": ({}, naive_bayes.GaussianNB()),
    "mlp": ({"max_iter": 10}, neural_network.MLPClassifier(max_iter=10)),
    "hist_gradient_boosting": ({}, ensemble.HistGradientBoostingClassifier()),
    "xgboost": ({}, XGBClassifier(n_jobs=1)),
    "adaboost": ({"estimator": OUR_STUMP}, ensemble.AdaBoostClassifier(STUMP)),
    "rusboost": ({"estimator": OUR_STUMP}, balanced.RUSBoostClassifier(STUMP)),
    "bagging": ({"estimator": "cart"}, ensemble.BaggingClassifier(TREE, 50)),
    "random_forest": ({}, ensemble.RandomForestClassifier(50)),
    "balanced_random_forest": ({}, balanced.BalancedRandomForestClassifier(50)),
    "underbagging": ({"estimator": "cart"}, balanced.BalancedBaggingClassifier(TREE, 50, bootstrap=False)),
    "smotebagging": (
        {"estimator": "cart"},
        balanced.BalancedBaggingClassifier(TREE, 50, sampler=over_sampling.SMOTE()),
    ),
    "easy_ensemble": (
        {"estimator": method_class("adaboost")(estimator=OUR_STUMP), "n_estimators": 10},
        balanced.EasyEnsembleClassifier(10, ensemble.AdaBoostClassifier(STUMP)),
    ),
    "ros": ({}, over_sampling.RandomOverSampler()),
    "rus": ({}, under_sampling.RandomUnderSampler()),
    "smote": ({}, over_sampling.SMOTE()),
    "borderline_smote": ({}, over_sampling.BorderlineSMOTE()),
    "adasyn": ({}, over_sampling.ADASYN()),
    "kmeans_smote": ({}, over_sampling.KMeansSMOTE(cluster_balance_threshold=0.1)),
    "svm_smote": ({}, over_sampling.SVMSMOTE()),
    "smote_enn": ({}, combine.SMOTEENN()),
    "smote_tomek": ({}, combine.SMOTETomek()),
    "tomek": ({}, under_sampling.TomekLinks()),
    "enn": ({}, under_sampling.EditedNearestNeighbours()),
    "repeated_enn": ({}, under_sampling.RepeatedEditedNearestNeighbours()),
    "all_knn": ({}, under_sampling.AllKNN()),
    "oss": ({}, under_sampling.OneSidedSelection()),
    "ncr": ({}, under_sampling.NeighbourhoodCleaningRule()),
    "cnn": ({}, under_sampling.CondensedNearestNeighbour()),
    "near_miss": ({}, under_sampling.NearMiss()),
    "cluster_centroids": ({}, under_sampling.ClusterCentroids()),
    "instance_hardness": ({}, under_sampling.InstanceHardnessThreshold()),
}
SIZES = [
    (200, 8, "numeric"),
    *((2_000, 8, shape) for shape in SHAPES),
    (2_000, 300, "numeric"),
    (100_000, 8, "numeric"),
]
TOO_SLOW = {"cnn": 2_000, "cluster_centroids": 10_000, "svm_smote": 30_000, "svm": 30_000}
"""The most rows on which these twins are timed."""
GROWTH_BUDGET_SECONDS = 20

Row = dict[str, object]


def _use(estimator: Any, X: np.ndarray, y: np.ndarray) -> Any:
    """Resample, or fit and predict a tenth as many rows."""
    estimator = clone(estimator)
    if "random_state" in estimator.get_params():
        estimator.set_params(random_state=0)
    with warnings.catch_warnings(action="ignore"):
        if hasattr(estimator, "fit_resample"):
            estimator.fit_resample(X, y)
        else:
            estimator.fit(X, y).predict(X[::10] + 1e-3 * (X[::10] % 1 > 0))
    return estimator


def _seconds(action: Callable[[], Any]) -> tuple[float, Any]:
    """The best of up to 7 runs within half a second."""
    times: list[float] = []
    with threadpool_limits(1):
        while len(times) < 7 and sum(times) < 0.5:
            start = time.process_time()
            result = action()
            times.append(time.process_time() - start)
    return min(times), result


def _ours(name: str, **parameters: Any) -> Any:
    estimator = method_class(name)(**parameters)
    _use(estimator, *made_up(200, 8, 0.15))  # loads the kernels
    return estimator


def against_twins(names: list[str]) -> Iterator[Row]:
    """The twin's time over ours, per member for ensembles that may stop early. Twins take nominal codes as numbers."""
    for name in names or TWINS:
        parameters, twin = TWINS[name]
        row: Row = {"method": name}
        for rows, columns, shape in SIZES:
            n = min(rows, TOO_SLOW.get(name, rows))
            X, y = made_up(n, columns, 0.1, shape)
            ours = _ours(name, **parameters).set_params(nominal=range(0, columns, 2) if shape == "nominal" else None)
            try:
                theirs, fitted_twin = _seconds(lambda: _use(twin, X, y))  # noqa: B023
            except (ValueError, RuntimeError):
                cell = "twin fails"
            else:
                mine, fitted = _seconds(lambda: _use(ours, X, y))  # noqa: B023
                if hasattr(fitted, "estimators_"):
                    mine *= len(fitted_twin.estimators_) / len(fitted.estimators_)
                cell = f"{theirs / mine:.1f}" + (f" (at {n:,})" if n < rows else "")
            size = f"{rows:,} × {columns}"
            row[size if shape == "numeric" else f"{size} {shape}"] = cell
        yield row


def growth(names: list[str]) -> Iterator[Row]:
    """Time and memory at 30,000 × 30, and their factors at ten times the rows and at ten times the columns.

    Ensembles have 5 members. Where a quadratic cost would pass the budget, all three sizes have a tenth of the rows.
    """
    _use(method_class("enn")(), *made_up(30_000, 4, 0.1))  # loads the kernels that only large data needs
    for name in names or METHODS:
        fewer = {"n_estimators": 5, "particles": 3, "iterations": 2}
        if name in ("mlp", "hist_gradient_boosting"):
            fewer["max_iter"] = 10
        ours = _ours(name, **{key: fewer[key] for key in fewer.keys() & method_class(name)().get_params()})
        rows = 3_000
        base = _cost(ours, rows, 30)
        taller = _cost(ours, 10 * rows, 30)
        if taller[0] * max(10, taller[0] / base[0]) < GROWTH_BUDGET_SECONDS:
            rows, base, taller = 10 * rows, taller, _cost(ours, 100 * rows, 30)
        wider = _cost(ours, rows, 300)
        yield {
            "method": name,
            "rows": f"{rows:,}",
            "s": round(base[0], 3),
            "MB": round(base[1]),
            "10× rows: time": round(taller[0] / base[0]),
            "10× rows: memory": round(taller[1] / base[1]),
            "10× columns: time": round(wider[0] / base[0]),
            "10× columns: memory": round(wider[1] / base[1]),
        }


def _cost(estimator: Any, rows: int, columns: int) -> tuple[float, float]:
    """Seconds, and the peak megabytes that Python, numpy and numba allocate."""
    X, y = made_up(rows, columns, 0.02)
    X = np.ascontiguousarray(minmax_scale(X))
    tracemalloc.start()
    seconds, _ = _seconds(lambda: _use(estimator, X, y) and None)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return seconds, peak / 1e6
