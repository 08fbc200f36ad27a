"""Whatever was edited, run and interrupted before, a number that is shown as current is that of a fresh folder."""

import contextlib
import io
import multiprocessing
import sys
import tempfile
from functools import cache
from itertools import count
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

import pandas as pd
import pytest
from click.testing import CliRunner
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from imbench.cli.main import main
from imbench.experiment.running.processes import process
from imbench.results.store import Store

CONFIG = """datasets: [d.csv]
classifiers: [./mine.py:Cut, {{use: knn, n_neighbors: {}}}]
metrics: [gmean, accuracy]
cv: {{folds: 2, repeats: 2}}
"""
CODE = """import importlib

class Cut:
    def fit(self, X, y):
        self.cut = X[:, 0].mean() + {} + importlib.import_module("hel" + "per").SHIFT

    def predict(self, X):
        return (X[:, 0] > self.cut).astype(int)
"""


def table(step):
    return "x,y\n" + "".join(f"{row * step % 41 + 15 * (row % 3 == 0)}.5,{row % 3 == 0}\n" for row in range(60))


VERSIONS = {
    "study.yaml": [CONFIG.format(1), CONFIG.format(5)],
    "d.csv": [table(7), table(11)],
    "mine.py": [CODE.format(0.0), CODE.format(0.1)],
    "helper.py": ["SHIFT = 0.0\n", "SHIFT = 0.2\n"],
}
PLACES = st.sampled_from("ab")
FILES = st.integers(0, len(VERSIONS) - 1)
CELLS = st.sampled_from([None, None, 0, 1, 3])


def invoke(*words):
    return CliRunner().invoke(main, words, catch_exceptions=False)


def write(place, state):
    Path(place).mkdir(exist_ok=True)
    for name, version in zip(VERSIONS, state, strict=True):
        Path(place, name).write_text(VERSIONS[name][version])


def numbers(csv):
    rows = pd.read_csv(io.StringIO(csv)).dropna(subset="mean")
    return set(rows.itertuples(index=False, name=None))


@cache
def fresh_numbers(state):
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        write(".", state)
        assert invoke("run", "study.yaml", "-j1").exit_code == 0
        return numbers(Path("results/study/summary.csv").read_text())


class Project(RuleBasedStateMachine):
    """a/study.yaml and b/study.yaml, each with data, code and a helper that is imported late."""

    def __init__(self):
        super().__init__()
        self.stack = contextlib.ExitStack()
        self.stack.enter_context(contextlib.chdir(self.stack.enter_context(tempfile.TemporaryDirectory())))
        self.states = {"a": (0, 0, 0, 0), "b": (0, 0, 0, 1)}
        self.last_runs, self.folders = {}, {}
        for place, state in self.states.items():
            write(place, state)

    def teardown(self):
        self.stack.close()

    @initialize(cells=st.sampled_from([None, 3]))
    def first_run(self, cells):
        self.run("a", fresh=False, cells=cells)

    @rule(place=PLACES, file=FILES)
    def edit(self, place, file):
        self.states[place] = tuple(1 - old if i == file else old for i, old in enumerate(self.states[place]))
        write(place, self.states[place])

    @rule(place=PLACES, fresh=st.sampled_from([False, False, True]), cells=CELLS)
    def run(self, place, fresh, cells):
        """It is interrupted once it has stored that many `cells`."""
        store_cell, stored = Store.write_cell, count()

        def store_until_interrupted(*given):
            if next(stored) == cells:
                raise KeyboardInterrupt
            store_cell(*given)

        with patch.object(Store, "write_cell", store_until_interrupted):
            result = invoke("run", f"{place}/study.yaml", "-j1", *(["--fresh"] if fresh else []))
        assert result.exit_code in (0, 130), result.output
        folder = Path(result.stderr.partition(" reused, in ")[2].splitlines()[0])
        assert self.folders.setdefault(place, folder) == folder
        self.last_runs[place] = self.states[place], result.exit_code == 0

    @rule(place=PLACES, file=FILES, cells=CELLS)
    def edit_look_and_run(self, place, file, cells):
        self.edit(place, file)
        self.a_report_is_current_or_says_that_it_is_not()
        self.run(place, fresh=False, cells=cells)

    @invariant()
    def a_report_is_current_or_says_that_it_is_not(self):
        for place, state in self.states.items():
            report = invoke("report", f"{place}/study.yaml", "to", "csv")
            assert report.exit_code == (0 if place in self.last_runs else 2)
            if self.last_runs.get(place) == (state, True):
                assert "out of date" not in report.stderr and numbers(report.stdout) == fresh_numbers(state)
            elif place in self.last_runs and "out of date" not in report.stderr:
                assert numbers(report.stdout) <= fresh_numbers(state)

    @invariant()
    def the_files_hold_the_numbers_of_the_last_run_or_none(self):
        for place, (state, has_ended) in self.last_runs.items():
            summary, report = self.folders[place] / "summary.csv", self.folders[place] / "report.md"
            if has_ended:
                assert numbers(summary.read_text()) == fresh_numbers(state)
            else:
                assert not summary.exists() and not (report.exists() and "±" in report.read_text(encoding="utf-8"))


@pytest.mark.skipif(sys.platform != "linux", reason="it forks")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_every_number_shown_as_current_is_that_of_a_fresh_folder(monkeypatch):
    # Workers are forked, since a hundred new interpreters would take minutes.
    fork = multiprocessing.get_context("fork")
    forking = SimpleNamespace(Pipe=fork.Pipe, Process=lambda env, **given: fork.Process(**given))
    monkeypatch.setattr(process, "get_context", lambda _: forking)
    run_state_machine_as_test(Project, settings=settings(max_examples=6, stateful_step_count=10))
    assert len({frozenset(fresh_numbers(tuple(int(i == file) for i in range(4)))) for file in range(5)}) == 5
