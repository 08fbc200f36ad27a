"""Members for ensembles that show what they were given, or answer as they are told."""

import numpy as np

from imbench.methods.classifier import Classifier, Prediction
from imbench.methods.traits import Traits


class Spy(Classifier):
    """Keeps its fold and weights. Column `columns[t]` of a row is the t-th fit's probability of the last class."""

    columns: object = None
    fits: object = None

    traits = Traits(any_rows=True)

    def _fit(self, fold, weights, context):
        self.fold, self.weights = fold, np.ones(len(fold)) if weights is None else weights.copy()
        self.column = self.columns[len(self.fits) % len(self.columns)]
        self.fits.append(self)

    def _predict(self, X):
        last = X[:, [self.column]]
        return Prediction(np.hstack([(1 - last) / (self.n_classes_ - 1)] * (self.n_classes_ - 1) + [last]))

    def total(self, label):
        return self.weights[self.fold.y == label].sum()


def spy(*columns):
    return Spy(columns=columns or (0,), fits=[])


def clumps(negatives=60, positives=12):
    """Column 0 is a fair but imperfect probability."""
    rng = np.random.default_rng(0)
    y = np.repeat([0, 1], [negatives, positives])
    return np.column_stack([0.1 + 0.5 * rng.random(len(y)) + 0.3 * y, rng.random(len(y))]), y
