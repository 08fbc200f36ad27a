import numpy as np
import pytest

from imbench.methods import CDSMOTE, DBSRF
from imbench.methods.parameters import ParameterError
from tests.methods.spies import spy


def islands(sizes, positives, noise=0):
    """Along column 1: the positives, tight clusters of negatives 10 apart, and then lone negatives."""
    rng = np.random.default_rng(0)
    places = np.concatenate(
        [np.repeat(10 * np.arange(len(sizes)), sizes), 500 + 10 * np.arange(noise), [-10] * positives]
    )
    X = np.column_stack([np.zeros(len(places)), places]) + rng.random((len(places), 2)) / 10
    return X, (places < 0).astype(int)


def classes_learnt(method, data, **parameters):
    member = spy()
    model = method(estimator=member, random_state=0, **parameters).fit(*data)
    return member.fits[0].fold.class_counts.tolist(), model.notes_


@pytest.mark.parametrize(
    ("sizes", "positives", "noise", "expected"),
    [
        ([10, 22, 40], 6, 0, [10, 22, 40, 22]),  # the mean is 24
        ([10, 22, 40], 6, 3, [10, 22, 40, 3, 22]),  # noise is a class, but not in the mean
        ([10, 30], 6, 0, [10, 30, 30]),  # a tie goes to the larger
        ([10, 12, 50], 15, 0, [10, 12, 50, 50]),  # the nearest, 12, is smaller than the positives
        ([10, 20], 15, 0, [10, 20, 15]),  # not below the mean
    ],
)
def test_positives_grow_to_the_cluster_nearest_the_mean_size(sizes, positives, noise, expected):
    counts, notes = classes_learnt(DBSRF, islands(sizes, positives, noise))
    assert counts == expected
    assert notes.counts["subclasses"] == len(expected) - 1


def test_without_a_cluster_the_negatives_are_one_class_and_that_is_noted():
    counts, notes = classes_learnt(DBSRF, islands([], 4, noise=20), sampler="smote")
    assert (counts, notes.counts["subclasses"]) == ([20, 20], 1)
    assert "no cluster" in notes.fallbacks[0]


def test_an_undersampler_thins_the_chosen_cluster_alone():
    assert classes_learnt(DBSRF, islands([10, 22, 40], 6), sampler="rus")[0] == [10, 6, 40, 6]


def test_eps_auto_finds_clusters_at_any_scale():
    X, y = islands([30, 40], 6)
    assert DBSRF().fit(1000 * X, y).n_subclasses_ == 1
    assert DBSRF(eps="auto").fit(1000 * X, y).n_subclasses_ in (2, 3)


def test_cdsmote_counts_the_positives_in_the_mean():
    """The mean of 20, 40 and 6 is 22. Without the positives it would be 30, and the tie would go to 40."""
    counts, _ = classes_learnt(CDSMOTE, islands([20, 40], 6))
    assert (sorted(counts[:2]), counts[2]) == ([20, 40], 20)


def test_a_row_is_positive_when_its_class_wins_the_vote_whatever_its_share():
    model = DBSRF(estimator=spy()).fit(*islands([10, 22, 40], 6))
    rows = [[0.3, 0], [0.25, 0], [0.2, 0]]
    assert model.predict(rows).tolist() == [1, 0, 0]
    assert model.predict_proba(rows)[:, 1].tolist() == [0.3, 0.25, 0.2]


@pytest.mark.parametrize("estimator", [None, "adaboost", "bagging", "svm", "xgboost"])
def test_it_learns_over_each_estimator_of_the_paper(estimator):
    X, y = islands([10, 22, 40], 6)
    assert DBSRF(estimator=estimator, random_state=0).fit(X, y).predict(X).tolist() == y.tolist()


def test_an_estimator_for_two_classes_is_refused():
    with pytest.raises(ParameterError, match="more than two classes"):
        DBSRF(estimator="dec_svm").check_parameters()
