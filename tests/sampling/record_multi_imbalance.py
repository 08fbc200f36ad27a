"""Record what multi-imbalance makes of the folds below, as the oracle of test_multi_imbalance.py.

uv pip install --target /tmp/oracle --no-deps multi-imbalance==0.0.14
PYTHONPATH=/tmp/oracle uv run python -m tests.sampling.record_multi_imbalance
"""

import json
from pathlib import Path

import numpy as np

from imbench.methods.classes import Classes
from imbench.methods.fold import Fold

ANSWERS = Path(__file__).with_name("multi_imbalance_answers.json")
SIZES = {"four": [70, 45, 17, 7], "five": [60, 41, 30, 13, 9], "two": [50, 11]}


def fold(name):
    """Overlapping classes in a plane. The legacy generator is the one that numpy keeps the same for ever."""
    rng = np.random.RandomState(1)
    y = rng.permutation(np.repeat(np.arange(len(SIZES[name])), SIZES[name]))
    X = rng.randn(len(y), 2) @ [[1, 0.5], [0, 0.7]] + 1.6 * np.column_stack([np.cos(2 * y), np.sin(2 * y)])
    return Fold(100 * X, y, np.zeros(2, np.int64), Classes(tuple(range(y.max() + 1))))


def copies(given, X):
    """How often each given row stands in X."""
    return (given.X[:, None] == X).all(axis=2).sum(axis=1).tolist()


def new_rows(given, X, y, code):
    return X[(y == code) & ~np.isin(X[:, 0], given.X[:, 0])]


def spread(rows):
    """The mean, the standard deviations and the correlation."""
    return [*rows.mean(axis=0), *rows.std(axis=0), 100 * np.corrcoef(rows.T)[0, 1]]


def answers(given):
    from multi_imbalance.resampling import global_cs, mdo, soup, static_smote

    def run(sampler):
        return sampler._fit_resample(given.X, given.y)  # its `fit_resample` fails on today's imbalanced-learn

    smaller = list(range(1, given.n_classes))
    grown = run(mdo.MDO(prop=200, maj_int_min={"maj": [0], "min": smaller}))
    made = {code: new_rows(given, *grown, code) for code in smaller}
    made = {code: rows for code, rows in made.items() if len(rows) and abs(spread(rows)[-1]) < 99}  # over two seeds
    return {
        "soup": copies(given, run(soup.SOUP())[0]),
        "global_cs": copies(given, run(global_cs.GlobalCS())[0]),
        "static_smote": np.bincount(run(static_smote.StaticSMOTE())[1]).tolist(),
        "mdo": {code: np.round(spread(rows), 1).tolist() for code, rows in made.items()},
    }


if __name__ == "__main__":
    lines = [f'"{name}": {json.dumps(answers(fold(name)), separators=(",", ":"))}' for name in SIZES]
    ANSWERS.write_text("{\n" + ",\n".join(lines) + "\n}\n")
