"""The parameters that CHANGELOG.md gives for the defaults of version 0.1.0, against sums recorded from it."""

import numpy as np
import pytest

from imbench.methods import CCRD, KSMOTE
from tests.svm.support import overlapping


def signature(values):
    return np.sin(np.arange(len(values))) @ values


def test_ksmote_by_its_prose_makes_the_rows_of_the_first_version():
    X, _ = KSMOTE(random_state=0, noise_rule="prose", keep_noise=False).fit_resample(*overlapping())
    assert signature(X.sum(axis=1)) == pytest.approx(11.0373072)


def test_ccrd_by_its_spheres_and_balanced_gives_the_scores_of_the_first_version():
    model = CCRD(overlap="spheres", balance_overlap=True).fit(*overlapping())
    assert signature(model.decision_function(overlapping(seed=1)[0])) == pytest.approx(5.580375, abs=0.01)
