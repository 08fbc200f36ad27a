import errno
from pathlib import Path

import pytest

from imbench.experiment.config import read_configs
from imbench.experiment.runner import Run
from imbench.experiment.running.batches import make_batches
from imbench.experiment.running.forecast import Forecast


@pytest.fixture
def plan(project):
    config = {"datasets": ["pima", "glass1"], "classifiers": ["c45", "knn"], "cv": {"folds": 2, "repeats": 5}}
    return Run(read_configs(config)).plan


def test_one_repeat_of_everything_comes_first(plan):
    repeats = [batch.repeat for batch in make_batches(plan, jobs=1)]
    assert (repeats[:2], len(repeats)) == ([0, 0], 10)


def test_the_share_of_work_follows_the_measured_seconds_whatever_the_size(plan):
    forecast = Forecast(plan.entries)
    for entry, seconds in zip(plan.entries, [1, 2, 3, 94], strict=True):
        forecast.record(entry, seconds, fits_left=9)
    assert forecast.share() == (pytest.approx(0.1), True)
    for left in reversed(range(9)):
        forecast.record(plan.entries[0], 1, left)
    assert forecast.share().done == pytest.approx(0.109)


def test_no_time_is_promised_until_every_method_has_been_timed(plan):
    forecast = Forecast(plan.entries)
    assert forecast.share() == (0, False)
    forecast.record(plan.entries[0], 1, fits_left=9)
    assert not forecast.share().is_measured
    forecast.record(plan.entries[1], 5, fits_left=9)
    glass_to_pima = (214 * 9 / (768 * 8)) ** 0.5
    assert forecast.share() == (pytest.approx(6 / (60 + 60 * glass_to_pima)), True)


def test_a_file_that_windows_holds_open_is_named(project, monkeypatch):
    def replace(source, target, real=Path.replace):
        if target.name == "summary.csv":
            raise PermissionError(errno.EACCES, "Access is denied", str(source), None, str(target))
        return real(source, target)

    monkeypatch.setattr(Path, "replace", replace)
    project.write("study.yaml", "{datasets: [glass1], classifier: naive_bayes, cv: {folds: 2, repeats: 1}}")
    assert "summary.csv: the run stopped (Access is denied). Close it" in project.run("-j", 1, status=1).stderr
