"""tests/fixtures/format-N is a run's folder as that format was first written. Never regenerate one: add the next."""

import io
import shutil
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from imbench.results.cell import Cell
from imbench.results.manifest import FORMAT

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


@given(st.data())
def test_a_cell_that_is_cut_off_or_altered_is_never_read(data):
    content = max(FIXTURES.glob("format-1/cells/*.cell")).read_bytes()
    assert Cell.from_bytes(content).fold_sizes
    place = data.draw(st.integers(0, len(content) - 1))
    for damaged in (content[:place], content[:place] + bytes([content[place] ^ 1]) + content[place + 1 :]):
        with pytest.raises(ValueError):
            Cell.from_bytes(damaged)
