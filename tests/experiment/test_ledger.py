import pytest

from imbench.experiment.config import read_configs
from imbench.experiment.runner import Run
from imbench.experiment.running.evaluate import FoldResult
from imbench.experiment.running.ledger import Ledger


class NoStore:
    def write_cell(self, *_):
        pass


@pytest.fixture
def ledger(project):
    """200 fits."""
    config = {"datasets": ["pima", "glass1"], "classifiers": ["c45", "knn"], "cv": {"folds": 10, "repeats": 5}}
    return Ledger(Run(read_configs(config)).plan, NoStore(), jobs=1)


def fits(batch):
    return [(entry.identity, batch.repeat, fold) for entry in batch.entries for fold in batch.folds]


def time_both_methods(ledger, seconds):
    timed = [fit for _ in range(2) for fit in fits(ledger.lend(threads=1, alone=True))]
    assert len(timed) == 2  # a method of unknown speed goes out a fit at a time
    ledger.settle([FoldResult(*fit, spent_seconds=seconds) for fit in timed])
    return timed


def test_threads_that_join_late_all_get_work_and_no_fit_is_lent_twice(ledger):
    lent = time_both_methods(ledger, 0.01)
    lent += fits(ledger.lend(threads=1, alone=True))
    batches = list(iter(lambda: ledger.lend(threads=128, alone=True), None))
    lent += [fit for batch in batches for fit in fits(batch)]
    assert len(batches) >= 128
    assert len(lent) == len(set(lent)) == 200


@pytest.mark.parametrize(("seconds", "most_fits"), [(0.01, 20), (1, 8), (60, 1)])
def test_one_thread_gets_many_quick_fits_at_once_but_few_slow_ones(ledger, seconds, most_fits):
    time_both_methods(ledger, seconds)
    batches = iter(lambda: ledger.lend(threads=1, alone=True), None)
    assert most_fits / 2 < max(len(fits(batch)) for batch in batches) <= most_fits


def test_a_fourth_death_fails_one_cell_and_only_after_a_fit_ran_alone(ledger):
    time_both_methods(ledger, 0.01)
    while len((batch := ledger.lend(threads=1, alone=False)).entries) == 1:
        pass
    for _ in range(3):
        ledger.give_back(batch)
        ledger.lose(batch := ledger.lend(threads=1, alone=False))
        batch = ledger.lend(threads=1, alone=False)
    assert (batch.deaths, ledger.failures) == (0, [])
    last_try = ledger.lend(threads=1, alone=True)
    assert (last_try.deaths, len(fits(last_try))) == (3, 1)
    ledger.lose(last_try)
    assert len(ledger.failures) == 1 and "4 of the cluster's workers died" in ledger.notes[0]
    assert not ledger.ended.is_set()
    assert ledger.lend(threads=1, alone=True).entries != last_try.entries
