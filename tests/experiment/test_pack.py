import re
import shutil
import zipfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import imbench
from imbench.experiment.config.node import Node
from imbench.experiment.config.yaml_reader import parse_yaml
from imbench.experiment.config.yaml_writer import yaml_of
from tests.experiment.support import HELPERS, JITTER, assert_same, predictions

ROWS = "a,b,class\n" + "".join(f"{row * 7 % 31}.5,{row * 5 % 17}.25,{'01' if row % 4 else '1a'}\n" for row in range(60))
CV = "cv: {folds: 2, repeats: 1}\n"
READER = """
from pathlib import Path
import numpy as np
from helpers import spread

ABOVE = float((Path(__file__).parent.parent / "shared/above.txt").read_text())

class Reader:
    def __init__(self, table=""):
        self.table = table

    def fit_resample(self, X, y):
        files = [Path(__file__).with_name("beside.txt"), Path("settings.yaml"), Path(self.table)]
        shift = ABOVE + spread() + sum(float(file.read_text()) for file in files)
        return np.vstack([X, X[y == 1] + shift]), np.r_[y, y[y == 1]]
"""


def run_unpacked(project, monkeypatch, archive, originals, place):
    """Return the predictions, after the originals are gone and from a working folder that holds nothing."""
    with zipfile.ZipFile(archive) as opened:
        opened.extractall(place / "pack")
        contents = [*map(str.encode, opened.namelist()), *map(opened.read, opened.namelist())]
    assert not [text for text in contents if re.search(rb"\.\./|private|" + re.escape(bytes(originals)), text)]
    monkeypatch.chdir(place)
    shutil.rmtree(originals)
    assert ", 0 reused" in project.imbench("run", "pack", "-j1", "--out", "again").stderr
    return predictions("again").drop(columns="experiment", errors="ignore")


def test_a_pack_gives_the_same_predictions_without_the_originals(project, monkeypatch, tmp_path, tmp_path_factory):
    project.write("private-data/first.csv", ROWS)
    project.write("private-data/more/second.csv", ROWS.replace(".25", ".75"))
    project.write("private-data/table.txt", "0.01")
    project.write("private-lib/methods/mine.py", READER)
    project.write("private-lib/methods/beside.txt", "0.02")
    project.write("private-lib/methods/unread.txt", "private")
    project.write("private-lib/shared/above.txt", "0.04")
    project.write("work/settings.yaml", "0.08")
    project.write("work/helpers.py", HELPERS)
    project.write("work/jitter.py", JITTER)
    project.write("work/third.csv", ROWS.replace(".5", ".1"))
    project.write(
        "work/study.yaml",
        f"""
        # From {tmp_path}
        datasets:
          - {{path: {tmp_path}/private-data/first.csv, positive: 01}}
          - ../private-data/more/*.csv
          - third.csv
          - glass1
        samplers:
          - {{use: ../private-lib/methods/mine.py:Reader, table: {tmp_path}/private-data/table.txt}}
          - jitter:Jitter
        classifier: logistic
        """,
    )
    monkeypatch.chdir("work")
    project.run("-j1", "--quick", "--set", "seed=7", "--set", "samplers.1.copies=3", "--set", "vary={label_noise: 0.1}")
    before, archive = predictions("results/study-quick"), tmp_path_factory.mktemp("sent") / "study.zip"
    assert "Not packed" not in project.imbench("pack", "study-quick", archive).stderr
    assert_same(run_unpacked(project, monkeypatch, archive, tmp_path, archive.parent), before)
    assert "Reader+logistic" in Path("pack/report/report.md").read_text(encoding="utf-8")
    assert "numpy==" in Path("pack/requirements.txt").read_text(encoding="utf-8")


def test_a_dict_of_plain_values_is_packed_from_python(project, monkeypatch, tmp_path, tmp_path_factory):
    project.write("rows.csv", ROWS)
    weighted = {"use": "logistic", "class_weight": {1: 3.0}, "label": "no"}
    config = {"datasets": [{"path": tmp_path / "rows.csv", "positive": "01"}], "classifier": weighted}
    results = imbench.run(config, jobs=1, quick=True)
    before, place = predictions(results.folder), tmp_path_factory.mktemp("sent")
    packed = imbench.pack(results.folder, place / "study.zip")
    assert_same(run_unpacked(project, monkeypatch, packed.path, tmp_path, place), before)


def test_a_study_keeps_its_order_and_without_data_says_where_the_files_go(project):
    project.write("paper/rows.csv", ROWS)
    project.write("paper/a.yaml", f"name: zeta\ndatasets: [rows.csv]\n{CV}")
    project.write("paper/b.yaml", f"name: alpha\ndatasets: [glass1]\n{CV}")
    project.imbench("run", "paper", "-j1")
    assert "Not packed: the data file rows.csv." in project.imbench("pack", "paper", "sent.zip", "--no-data").stderr
    shutil.unpack_archive("sent.zip", "sent")
    assert not list(Path("sent").glob("*.csv")) and "rows.csv" in Path("sent/README.md").read_text(encoding="utf-8")
    shutil.copy("paper/rows.csv", "sent")
    project.imbench("run", "sent", "-j1")
    assert Path("results/sent/summary.csv").read_bytes() == Path("sent/report/summary.csv").read_bytes()


def refusal(project, *arguments):
    message = project.imbench("pack", *arguments, status=2).stderr
    assert message.count("\n") == 1 and not Path("sent.zip").exists()
    return message


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda project: project.edit("rows.csv", "7.5", "8.5"), "rows.csv changed. Run it again"),
        (lambda project: project.edit("study.yaml", "folds: 2", "folds: 3"), "study.yaml changed. Run it again"),
        (lambda project: next(Path("results/study/cells").iterdir()).unlink(), "c45 is not finished on rows"),
        (lambda project: project.edit("results/study/manifest.json", '"revision 2"', '"revision 0"'), "c45 is stale"),
        (lambda project: Path("study.yaml").unlink(), "its config, study.yaml, is not here"),
    ],
)
def test_a_run_that_is_not_current_gets_one_line(project, spoil, message):
    project.write("rows.csv", ROWS)
    project.write("study.yaml", f"datasets: [rows.csv]\n{CV}")
    project.run("-j1")
    spoil(project)
    assert message in refusal(project, "results/study", "sent.zip")


def test_a_dict_with_objects_and_an_output_that_is_no_zip_get_one_line(project):
    results = imbench.run({"datasets": [imbench.load_dataset("glass1")]}, jobs=1, quick=True)
    assert "holds Python objects" in refusal(project, results.folder, "sent.zip")
    assert "a pack is a zip file" in refusal(project, results.folder, "study.yaml")


def test_code_that_spells_out_a_path_of_the_machine_is_refused(project, tmp_path):
    project.write("spread.txt", "0.05")
    project.write("helpers.py", f"def spread():\n    return float(open({str(tmp_path / 'spread.txt')!r}).read())")
    project.write("mine.py", JITTER)
    project.write("study.yaml", f"datasets: [glass1]\nsampler: ./mine.py:Jitter\n{CV}")
    project.run("-j1")
    assert "helpers.py:2: holds the path" in refusal(project, "study.yaml", "sent.zip")


TEXTS = st.text("ab01 .:,#'\"-{[\né中", max_size=5) | st.sampled_from(["null", "true", "no", "None", "1e3", "<<", "~"])
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-99, 99) | st.floats(allow_nan=False) | TEXTS,
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["a", "1", 2, "a.b"]), inner, max_size=3)
    ),
)


@given(st.lists(VALUES, min_size=5, max_size=10))
def test_a_written_config_reads_back_as_it_was(values):
    written = yaml_of(Node.of({"values": values}, "").mapping())
    read = parse_yaml(written.encode(), str, ())
    assert repr(read.plain()) == repr({"values": values}) and yaml_of(read.mapping()) == written


def test_a_coauthors_cells_are_reused_once_they_are_copied_in(project, monkeypatch, tmp_path):
    for owner, sampler in (("ours", "smote"), ("theirs", "./mine.py:Jitter")):
        for name, text in {"rows.csv": ROWS, "mine.py": JITTER, "helpers.py": HELPERS}.items():
            project.write(f"{owner}/{name}", text)
        project.write(f"{owner}/study.yaml", f"datasets: [rows.csv]\nsamplers: [none, '{sampler}']\n{CV}")
    for owner in ("theirs", "ours"):
        monkeypatch.chdir(tmp_path / owner)
        project.run("-j1")
    shutil.copytree("../theirs/results/study/cells", "results/study/cells", dirs_exist_ok=True)
    project.edit("study.yaml", "[none, ", "[none, ./mine.py:Jitter, ")
    assert "0 fits to do, 6 reused" in project.run("-j1").stderr
    assert_same(predictions(methods=["Jitter+c45"]), predictions("../theirs/results/study", ["Jitter+c45"]))
    assert "6 fits to do, 0 reused" in project.plan("--set", "seed=1")
