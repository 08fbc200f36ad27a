import os
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it needs /dev/full and a POSIX shell")

STUDY = "datasets: [glass1]\nclassifier: knn\ncv: {folds: 3, repeats: 1}\n"


def shell(words, **streams):
    command = ["sh", "-c", f'exec "$0" -m imbench {words}', sys.executable]
    return subprocess.run(command, **{"stderr": subprocess.PIPE} | streams, text=True, check=False)


@pytest.fixture
def broken_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    yield writer
    os.close(writer)


def assert_one_line(result, cause):
    assert result.returncode == 1 and "Traceback" not in result.stderr and "Exception" not in result.stderr
    assert result.stderr.splitlines()[-1].startswith(f"Standard output cannot be written ({cause})")
    assert result.stderr.count("cannot be written") == 1


@pytest.mark.parametrize(
    ("words", "cause"), [("-j1 >/dev/full", "No space left on device"), ("-j2 >&-", "it is closed")]
)
def test_a_run_that_cannot_print_says_so_and_writes_its_report(project, words, cause):
    project.write("study.yaml", STUDY + "timeout: 60")
    result = shell(f"run study.yaml {words}")
    assert_one_line(result, cause)
    assert "The report is in" in result.stderr and "glass1,knn" in Path("results/study/summary.csv").read_text()


def test_a_run_outlives_the_reader_of_its_notes(project, broken_pipe):
    project.write("study.yaml", STUDY)
    shell("run study.yaml -j1", stdout=broken_pipe, stderr=broken_pipe)
    assert "glass1,knn" in Path("results/study/summary.csv").read_text()


def test_a_report_or_a_list_that_cannot_print_says_so(project, broken_pipe):
    project.write("study.yaml", STUDY)
    project.run("--jobs", 1)
    assert_one_line(shell("report study >&-"), "it is closed")
    assert_one_line(shell("report study to csv >/dev/full"), "No space left on device")
    assert_one_line(shell("report study --level predictions", stdout=broken_pipe), "Broken pipe")
    assert_one_line(shell("--help >/dev/full"), "No space left on device")
    assert shell("report study --output out.csv >&-").returncode == 0 and Path("out.csv").exists()
