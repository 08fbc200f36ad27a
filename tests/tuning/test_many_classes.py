import numpy as np
import pytest
from imblearn.metrics import geometric_mean_score
from sklearn import metrics

from imbench.methods.classes import Classes
from imbench.methods.classifier import Classifier, Prediction
from imbench.methods.context import Context
from imbench.methods.fold import Fold
from imbench.methods.tuning.tuned import Tuned


class Tilted(Classifier):
    """Its probabilities are the first four columns, with the last one raised by `tilt`. It learns nothing."""

    tilt: float = 1.0

    def _fit(self, fold, weights, context):
        pass

    def _predict(self, X):
        shares = X[:, :4] * [1, 1, 1, self.tilt]
        return Prediction(shares / shares.sum(axis=1, keepdims=True))


def rows(counts=(60, 30, 12, 4)):
    y = np.repeat(np.arange(4), counts)
    return np.random.default_rng(0).random((len(y), 4)) + 0.5 * np.eye(4)[y], y


@pytest.mark.parametrize(
    ("metric", "oracle"),
    [
        ("gmean", lambda y, p: geometric_mean_score(y, p.labels)),
        ("f1", lambda y, p: metrics.f1_score(y, p.labels, average="macro")),
        ("auc", lambda y, p: metrics.roc_auc_score(y, p.scores, multi_class="ovo")),
    ],
)
def test_candidates_are_rated_on_their_pooled_inner_folds(metric, oracle):
    (X, y), tilts = rows(), [0.1, 0.8, 1.1, 9.0]
    expected = [oracle(y, Tilted(tilt=tilt)._predict(X)) for tilt in tilts]
    tuned = Tuned(estimator=Tilted(), space={"tilt": tilts}, metric=metric, random_state=0).fit(X, y)
    assert tuned.best_params_ == {"tilt": tilts[np.argmax(expected)]}
    assert tuned.best_score_ == pytest.approx(max(expected))
    assert tuned.predict_proba(X).shape == (len(y), 4)


def test_a_metric_for_two_classes_is_refused():
    with pytest.raises(ValueError, match="cannot be 'tp', which is defined for two classes: there are 4"):
        Tuned(estimator=Tilted(), space={"tilt": [1.0]}, metric="tp").fit(*rows())


def test_a_choice_among_candidates_that_all_miss_a_class_is_a_fallback():
    (X, y), context = rows(), Context(0)
    fold = Fold(X, y, np.zeros(4, np.int64), Classes((0, 1, 2, 3)))
    Tuned(estimator=Tilted(), space={"tilt": [0.0, 0.001]}).fit_fold(fold, context)
    assert list(context.notes.fallbacks) == ["tuning took the first candidate, since G-mean was 0 for all"]
