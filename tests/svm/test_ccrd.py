import numpy as np
import pytest
from sklearn.neighbors import NearestNeighbors
from sklearn.svm import OneClassSVM

from imbench import load_dataset
from imbench.methods.classifier import Classifier, Prediction
from imbench.methods.context import Context
from imbench.methods.ensemble.metacost import MetaCostClassifier
from imbench.methods.fold import Fold
from imbench.methods.papers.ccrd import CCRD, DOMAINS
from imbench.methods.traits import Traits
from tests.svm.support import overlapping


class Told(Classifier):
    """Keeps what it was fitted on. Its probability is `answer`, or else column 0."""

    answer: object = None

    traits = Traits(any_rows=True)

    def _fit(self, fold, weights, context):
        self.fold, self.weights = fold, weights

    def _predict(self, X):
        p = X[:, 0] if self.answer is None else np.full(len(X), self.answer)
        return Prediction(np.c_[1 - p, p])


def told_ccrd(**parameters):
    answers = {"overlap": 0.9, "dense": 0.5, "sparse": 0.2}
    return CCRD(**{f"{domain}_classifier": Told(answer=answer) for domain, answer in answers.items()}, **parameters)


def test_by_the_spheres_alone_a_rows_domain_is_the_number_of_spheres_that_hold_it():
    (X, y), queries = overlapping(width=2), overlapping(width=2, seed=1)[0]
    values = np.array([OneClassSVM(nu=0.1).fit(X[y == label]).decision_function(queries) for label in (0, 1)])
    clear = (np.abs(values) > 0.01).all(axis=0)
    found = CCRD(overlap="spheres").fit(X, y).domain_of(queries)[clear]
    assert (found == np.take(DOMAINS, (values > 0).sum(axis=0))[clear]).all() and set(found) == set(DOMAINS)


def test_only_rows_with_both_classes_among_their_neighbours_overlap():
    negatives, positives = [-40, 0, 1, 2, 3, 4, 40], [-41, 5.2, 6.2, 7.2, 8.2, 41]
    X, y = np.array([*negatives, *positives])[:, None], [0] * 7 + [1] * 6
    # So wide a kernel makes each sphere the span of its class, with the outermost rows on its edge.
    model = CCRD(k_neighbors=2, gamma=1e-4).fit(X, y)
    assert X[model.domains_ == "overlap", 0].tolist() == [4, 5.2]
    assert model.domain_of([[3.4], [4.6], [6], [90]]).tolist() == ["dense", "overlap", "dense", "sparse"]
    assert (CCRD(k_neighbors=2, gamma=1e-4, overlap="spheres").fit(X, y).domains_ == "overlap").sum() == 9


def test_cleaning_asks_two_neighbours_in_the_dense_domain_and_one_elsewhere():
    X, y = overlapping(400, 150, gap=0.3)
    model = CCRD(nu=0.3).fit(X, y)
    support = (y[NearestNeighbors().fit(X).kneighbors()[1]] == y[:, None]).sum(axis=1)
    dense = model.domains_ == "dense"
    dropped = (dense & (support < 2)) | (~dense & (support == 0) & (y == 0))
    assert (model.kept_ == ~dropped).all()
    assert dropped[dense].any() and dropped[~dense].any() and (~dense & (support == 0) & (y == 1)).any()
    assert model.notes_.counts["rows_cleaned"] == dropped.sum()


def test_each_domain_learns_from_its_own_rows_and_answers_for_them():
    X, y = overlapping(width=2)
    model, queries = told_ccrd().fit(X, y), overlapping(width=2, seed=1)[0]
    for domain, score in {"overlap": 0.8, "dense": 0.0, "sparse": -0.6}.items():
        rows = model.domains_ == domain
        assert np.array_equal(model.classifiers_[domain].fold.X, X[rows & model.kept_])
        np.testing.assert_allclose(model.decision_function(queries[model.domain_of(queries) == domain]), score)
    assert (model.predict(queries) == (model.domain_of(queries) == "overlap")).all()


def test_the_overlap_domains_classes_weigh_the_same_only_on_request():
    X, y = overlapping(width=2)
    assert told_ccrd().fit(X, y).classifiers_["overlap"].weights is None
    overlap = told_ccrd(balance_overlap=True).fit(X, y).classifiers_["overlap"]
    np.testing.assert_allclose(*np.bincount(overlap.fold.y, overlap.weights))


def test_an_empty_domain_uses_all_rows_and_says_so():
    X, y = overlapping(width=2, gap=30)
    model = told_ccrd().fit(X, y)
    assert len(model.classifiers_["overlap"].fold) == len(y)
    assert model.notes_.fallbacks == ["CCRD's overlap domain was empty and used all rows"]


def test_the_sparse_domain_has_rows_of_both_classes_to_learn_from():
    data = load_dataset("wisconsin")
    X, y = np.asarray(data.X), np.asarray(data.y)
    model = CCRD().fit(X[::2], y[::2])
    assert np.bincount(y[::2][model.domains_ == "sparse"]).min() >= 0.1 * y[::2].sum()


def test_metacost_relabels_the_rows_whose_probability_is_above_one_in_one_plus_cost():
    X, y = np.array([[0.1], [0.24], [0.26], [0.3], [0.45], [0.6], [0.2], [0.9]]), [0] * 6 + [1] * 2
    by_ratio, by_cost = (MetaCostClassifier(estimator=Told(), cost=cost).fit(X, y) for cost in (None, 1.5))
    assert by_ratio.estimator_.fold.y.tolist() == [0, 0, 1, 1, 1, 1, 0, 1]
    assert by_cost.estimator_.fold.y.tolist() == [0, 0, 0, 0, 1, 1, 0, 1]
    assert by_ratio.notes_.counts["rows_relabelled"] == 5


def test_metacosts_cost_is_that_of_a_missed_positive_also_where_positives_are_commoner():
    X, y = np.array([[0.05], [0.5], [0.85], [0.95], [0.5], [0.5]]), np.array([1, 1, 1, 1, 0, 0])
    model = MetaCostClassifier(estimator=Told(), cost=9).fit_fold(Fold(X, y, np.zeros(1, int)), Context(0))
    # The member sees the rarer class as 1, so column 0 is the probability of a negative.
    assert model.estimator_.fold.y.tolist() == [0, 0, 0, 1, 0, 0]


def test_metacost_says_when_every_row_gets_one_label():
    X, y = overlapping()
    model = MetaCostClassifier(estimator="logistic", cost=1e9).fit(X, y)
    assert model.predict(X).all() and model.notes_.fallbacks == ["MetaCost gave every row the same label"]


def test_domains_are_refused_for_more_than_two_classes():
    X = np.random.default_rng(0).normal(size=(60, 2))
    with pytest.raises(ValueError, match="defined for two classes"):
        CCRD().fit(X, np.repeat([0, 1, 2], [30, 20, 10])).domain_of(X)
