"""tests/fixtures/format-N is a run's folder as that format was first written. Never regenerate one: add the next."""

import io
import json
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import imbench
from imbench.experiment.code import fingerprint
from imbench.experiment.folders.migration import still_holds
from imbench.results.cell import Cell, columns_of
from imbench.results.manifest import FORMAT
from tests.experiment.support import CASES, assert_same, predictions

FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.fixture(params=range(1, FORMAT + 1))
def old_run(project, request):
    return shutil.copytree(FIXTURES / f"format-{request.param}", Path("old"))


def test_a_run_of_every_format_reports_the_numbers_that_it_had(project, old_run):
    summary = pd.read_csv(io.StringIO(project.imbench("report", old_run, "to", "csv").stdout))
    pd.testing.assert_frame_equal(summary, pd.read_csv(old_run / "summary.csv"), rtol=1e-12)
    assert summary["mean"].count() == 2 * 5 * 3


@pytest.mark.parametrize("kind", ["text", "markdown", "latex"])
def test_a_run_of_every_format_still_shows_its_methods_and_its_failure(project, old_run, kind):
    report = project.imbench("report", old_run, "to", kind).stdout
    assert "Tuned" in report and "on purpose" in " ".join(report.split())


def test_a_run_of_format_1_is_continued_with_the_cells_that_still_hold(project, monkeypatch):
    shutil.copytree(FIXTURES / "format-1", "old")
    for file in (FIXTURES / "study.yaml", CASES / "seven-positives.csv", CASES / "missing-cells.csv"):
        shutil.copy(file, file.name)
    project.write("broken.py", "class Broken:\n    def fit_resample(self, X, y):\n        return X, y")
    written_with = json.loads(Path("old/manifest.json").read_text())["versions"]
    monkeypatch.setattr(fingerprint, "version_of", lambda name: written_with.get(name, "1"))
    before = predictions("old", ["K[n_neighbors=3]"])
    message = project.run("--out", "old", "--jobs", 1).stderr
    assert "Refitting c45, smote+c45, Broken+c45 on" in message and "36 fits to do, 36 reused" in message
    assert_same(predictions("old", ["K[n_neighbors=3]"]), before)
    project.run("--out", "new", "--jobs", 1)
    pd.testing.assert_frame_equal(predictions("old"), predictions("new"), atol=1e-6)
    assert "\n0 fits to do" in project.plan("--out", "old")


def test_a_cell_of_format_1_is_not_reused_where_scaling_could_overflow():
    cell = Cell({"imbench's code": "0" * 32, "numpy": "2.4.6"})
    today = {"protocol": "revision 2", "knn": "revision 1", "numpy": "2.4"}
    data = imbench.load_dataset("glass1")
    holds = [still_holds(cell, today, replace(data, X=data.X * unit)) for unit in (1, 1e200, 1e-170)]
    assert holds == [True, False, False]


@given(st.sampled_from([2, 3, 200]), st.integers(1, 9))
def test_a_cell_gives_back_a_score_for_each_row_and_class(n_classes, n_rows):
    scores = np.random.default_rng(0).dirichlet(np.ones(n_classes), n_rows)
    labels = np.full(n_rows, n_classes - 1)
    read = Cell.from_bytes(Cell({}, [n_rows], columns_of(scores), np.arange(n_rows), labels, labels).to_bytes())
    np.testing.assert_allclose(read.scores, scores, atol=1e-15)
    assert read.y_pred.tolist() == read.y_true.tolist() == labels.tolist()


@given(st.data())
def test_a_cell_that_is_cut_off_or_altered_is_never_read(data):
    content = max(FIXTURES.glob("format-1/cells/*.cell")).read_bytes()
    assert Cell.from_bytes(content).fold_sizes
    place = data.draw(st.integers(0, len(content) - 1))
    for damaged in (content[:place], content[:place] + bytes([content[place] ^ 1]) + content[place + 1 :]):
        with pytest.raises(ValueError):
            Cell.from_bytes(damaged)
