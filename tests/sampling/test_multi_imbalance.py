"""The samplers made for many classes, beside multi-imbalance's recorded answers."""

import json

import numpy as np
import pytest
from scipy.spatial.distance import cdist

from imbench.methods.registry import SAMPLERS, method_class
from tests.sampling import record_multi_imbalance as record
from tests.sampling.support import resample, several_classes

ANSWERS = json.loads(record.ANSWERS.read_text())


def same_copies(name, fold, expected):
    return record.copies(fold, resample(name, fold)[0].apply(fold).X) == expected


def same_sizes_by_new_rows(name, fold, expected):
    done = resample(name, fold)[0]
    return len(done.kept) == len(fold) and done.apply(fold).class_counts.tolist() == expected


def same_spread(name, fold, expected):
    if not hasattr(method_class(name), "factor"):
        return False
    grown = resample(name, fold, ratio={int(code): 5000 for code in expected})[0].apply(fold)
    made = {code: record.new_rows(fold, grown.X, grown.y, int(code)) for code in expected}
    return all(len(made[c]) > 99 and np.allclose(record.spread(made[c]), expected[c], atol=4) for c in expected)


CHECKS = {"soup": same_copies, "global_cs": same_copies, "static_smote": same_sizes_by_new_rows, "mdo": same_spread}


@pytest.mark.parametrize("name", CHECKS)
def test_the_oracle_is_matched_by_its_own_sampler_and_by_no_other(name):
    def matches(ours):
        return all(CHECKS[name](ours, record.fold(case), ANSWERS[case][name]) for case in ANSWERS)

    assert list(filter(matches, SAMPLERS)) == [name]


def test_mdo_keeps_a_seeds_mahalanobis_distance_in_many_columns():
    fold = several_classes([80, 30], columns=8)
    added = resample("mdo", fold, min_alike=0)[0].added
    centre, inverse = fold.positives.mean(axis=0, keepdims=True), np.linalg.inv(np.cov(fold.positives.T))
    old, new = (cdist(rows, centre, "mahalanobis", VI=inverse) for rows in (fold.positives, added))
    assert np.abs(new - old.T).min(axis=1).max() < 1e-9
    assert cdist(added, fold.positives).min() > 0.1


def test_mdo_falls_back_for_a_class_without_seeds():
    done, notes = resample("mdo", fold := several_classes([40, 20, 2]))
    assert done.apply(fold).class_counts.tolist() == [40, 40, 40]
    assert notes.fallbacks == ["MDO fell back to SMOTE"]
