"""The inner steps of our oversamplers beside those of imbalanced-learn."""

import numpy as np
from imblearn import over_sampling
from imblearn.metrics.pairwise import ValueDifferenceMetric
from sklearn.neighbors import NearestNeighbors
from sklearn.svm import SVC

from imbench.methods.context import Context
from imbench.methods.fold import Fold
from imbench.methods.geometry.neighbours import negatives_around_positives, neighbours_among_positives
from imbench.methods.sampling.borderline_smote import positives_in_danger
from imbench.methods.sampling.nominal_smote import positive_shares
from imbench.methods.sampling.smote import seeds_by_weight
from imbench.methods.sampling.svm_smote import support_vectors
from tests.sampling.support import overlapping, resample, squared_distances


def test_smote_has_the_same_neighbours_and_count():
    fold, theirs = overlapping(), over_sampling.SMOTE(sampling_strategy=0.7)
    _, y = theirs.fit_resample(fold.X, fold.y)
    np.testing.assert_array_equal(neighbours_among_positives(fold, 5), theirs.nn_k_.kneighbors()[1][:, :5])
    np.testing.assert_array_equal(resample("smote", fold, ratio=0.7)[0].apply(fold).y, y)


def test_borderline_smote_has_the_same_danger_set():
    fold, theirs = overlapping(), over_sampling.BorderlineSMOTE()
    theirs.fit_resample(fold.X, fold.y)
    np.testing.assert_array_equal(fold.positive_rows[positives_in_danger(fold, 10)], theirs.in_danger_indices[1])


def test_adasyn_has_the_same_quotas_where_they_need_no_rounding():
    fold = overlapping()
    negatives, _ = negatives_around_positives(fold, 5)
    count = 2 * int(negatives.sum())
    X, _ = over_sampling.ADASYN(sampling_strategy={1: 45 + count}, random_state=0).fit_resample(fold.X, fold.y)
    seeds = fold.positives[seeds_by_weight(count, negatives)]
    partners = fold.positives[NearestNeighbors(n_neighbors=6).fit(fold.positives).kneighbors(seeds)[1][:, 1:]]
    # Each of their rows, which come in the order of the seeds, is on a line from our seed to a neighbour.
    ways = (X[len(fold) :] - seeds)[:, None] / (partners - seeds[:, None])
    assert (np.ptp(ways, axis=2) < 1e-6).any(axis=1).all()


def test_svm_smote_has_the_same_support_vectors():
    fold = overlapping()
    ours, theirs = np.flatnonzero(support_vectors(fold, Context(0))), SVC().fit(fold.X, fold.y).support_
    assert len(np.setxor1d(ours, theirs)) <= 2  # rows on the margin, within the solvers' tolerance


def test_smote_n_has_the_same_metric():
    fold = overlapping()
    fold = Fold(np.digitize(fold.X, [-1, 0, 1]).astype(float), fold.y, np.full(4, 4))
    theirs = ValueDifferenceMetric().fit(fold.X.astype(int), fold.y).pairwise(fold.positives.astype(int))
    shares = positive_shares(fold)
    np.testing.assert_allclose(4 * squared_distances(shares, shares, [0] * 4), theirs, atol=1e-12)
