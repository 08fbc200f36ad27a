import io
import json
import shlex
from pathlib import Path

import openpyxl
import pandas as pd
import pytest

import imbench
from tests.experiment.support import HELPERS, JITTER
from tests.experiment.test_docs import blocks

STUDY = """
datasets: [haberman]
samplers: [none, ros]
classifier: cart
cv: {folds: 3, repeats: 2}
claims: [{says: Oversampling reaches 0.7, method: ros+cart, metric: gmean, at_least: 0.7}]
"""
PLACE = Path("results/study/audit")


@pytest.fixture
def study(project):
    project.write("study.yaml", STUDY)
    return project


@pytest.fixture
def audit(study, no_figures):
    return lambda *options, status=0: study.imbench("audit", "study.yaml", "-j1", *options, status=status)


def read(result):
    return pd.read_csv(io.StringIO(result.stdout))


def test_the_audit_opens_with_its_answer_and_has_a_figure(study):
    printed = " ".join(study.imbench("audit", "study.yaml", "-j1").stdout.split())
    means = pd.read_csv(PLACE / "audit.csv").set_index(["method", "metric", "protocol"])["mean"]
    flawed, real = (means["ros+cart", "gmean", protocol] for protocol in ("resampled_first", "sound"))
    answer = (
        f"G-mean {flawed:.3f} for ros+cart on haberman is what resampling before the split gives; "
        f"the real score is {real:.3f}."
    )
    page = (PLACE / "audit.md").read_text(encoding="utf-8")
    assert page.startswith(f"# Audit of study\n\n- {answer}") and answer in printed
    assert "does not show that the authors leaked" in page and "does not show that the authors leaked" in printed
    assert "](figures/gaps.png)" in page and (PLACE / "figures/gaps.png").read_bytes().startswith(b"\x89PNG")


def test_the_sound_rows_are_the_runs_own(study, audit):
    rows = read(audit("--to", "csv"))
    assert list(rows.columns) == ["dataset", "method", "metric", "protocol", "mean"]
    assert (
        rows[rows.protocol == "sound"]["mean"].tolist() == read(study.imbench("report", "to", "csv"))["mean"].tolist()
    )


def test_each_claim_is_judged_under_each_protocol(audit):
    claims = json.loads(audit("--to", "json", "--set", "cv.repeats=10").stdout)["claims"]
    assert {claim["protocol"]: claim["result"] for claim in claims} == {
        "sound": "does not hold",
        "resampled_first": "holds",
        "auc_from_labels": "does not hold",
    }


def test_a_claims_other_readings_are_judged_too(study, audit):
    study.edit("study.yaml", "at_least: 0.7", "at_least: 0.7, readings: {plain: {ros+cart: cart}}")
    lines = audit("--quick").stdout.splitlines()
    (claim,), (reading,) = ([line for line in lines if start in line] for start in ("reaches 0.7", "reading: plain"))
    assert (claim.count("does not hold"), reading.count("does not hold")) == (2, 3)


def test_an_audit_leaves_the_runs_cells_report_and_summary_unchanged(study, audit):
    def files():
        run = Path("results/study")
        return {path: path.read_bytes() for path in [run / "report.md", run / "summary.csv", *run.glob("cells/*")]}

    study.run("-j1")
    before, report = files(), study.imbench("report", "to", "json").stdout
    assert "0 fits to do, 12 reused" in audit().stderr
    assert files() == before and study.imbench("report", "to", "json").stdout == report
    assert not {path.name for path in PLACE.glob("cells/*")} & {path.name for path in before}


def test_an_audit_continues_where_it_stopped_and_fresh_starts_again(audit):
    first = audit("--to", "csv")
    assert "6 flawed fits to do, 0 reused" in first.stderr
    next(PLACE.glob("cells/*.cell")).unlink()
    second = audit("--to", "csv")
    assert "3 flawed fits to do, 3 reused" in second.stderr and second.stdout == first.stdout
    assert "6 flawed fits to do, 0 reused" in audit("--fresh").stderr


def test_an_interrupted_audit_leaves_no_old_page_and_keeps_an_edited_one(audit, monkeypatch):
    def interrupt(*arguments):
        raise KeyboardInterrupt

    audit()
    (PLACE / "audit.csv").write_text("mine")
    monkeypatch.setattr("imbench.auditing.runner.fit_plan", interrupt)
    audit("--set", "seed=1", status=130)
    assert [path.read_text() for path in PLACE.glob("audit*")] == ["mine"]


def test_the_manuals_examples_run(project, no_figures):
    project.write("study.yaml", blocks("audit.md", "yaml")[0].replace("repeats: 5", "repeats: 1"))
    for command in blocks("audit.md", "sh")[0].splitlines():
        project.imbench(*shlex.split(command, comments=True)[1:], "-j1")
    names = {}
    exec(blocks("audit.md", "python")[0], names)
    assert names["results"].fits_done == 0 and len(names["results"].summary().protocol.unique()) == 4


def test_a_dry_run_counts_the_flawed_fits_and_writes_nothing(audit):
    assert "6 flawed fits to do" in audit("--dry-run").stdout
    assert not Path("results").exists()


@pytest.mark.parametrize(
    "arguments",
    [
        ("report", PLACE),
        ("report", PLACE / "cells"),
        ("run", "study.yaml", "--out", PLACE),
        ("run", "study.yaml", "--out", PLACE / "inner"),
        ("audit", "study.yaml", "--out", PLACE),
    ],
)
def test_the_audits_folder_is_refused_as_a_run(study, audit, arguments):
    audit()
    before = sorted(PLACE.rglob("*"))
    assert "belongs to an audit" in study.imbench(*arguments, status=2).stderr
    assert sorted(PLACE.rglob("*")) == before


def test_a_folder_called_audit_that_is_somebody_elses_is_left_alone(study, audit):
    study.write(PLACE / "notes.txt", "mine")
    assert "something else is there" in audit(status=2).stderr
    assert [path.name for path in PLACE.iterdir()] == ["notes.txt"]


@pytest.mark.parametrize("name", ["report.md", "summary.csv", "manifest.json", "cells/x.csv", "audit/cells/x.csv"])
def test_output_cannot_replace_a_file_of_the_run(audit, name):
    assert "Choose another --output" in audit("--output", f"results/study/{name}", status=2).stderr
    assert not Path("results").exists()


def test_an_unknown_format_is_refused_before_any_fit(audit):
    assert "Did you mean 'latex'?" in audit("--to", "latx", status=2).stderr
    assert not Path("results").exists()


def test_every_format_carries_the_caution_and_keeps_names_as_text(study, audit):
    study.write("study.yaml", STUDY + "methods: {'=<b>_x': {sampler: rus}}")
    for suffix, name in (("txt", "=<b>_x"), ("md", r"=&lt;b>\_x"), ("html", "=&lt;b&gt;_x"), ("tex", r"\_")):
        audit("--output", f"out.{suffix}")
        content = " ".join(Path(f"out.{suffix}").read_text(encoding="utf-8").split())
        assert "does not show that the authors leaked" in content and name in content
    assert "'=<b>_x" in set(read(audit("--to", "csv")).method)
    audit("--to", "xlsx")
    book = openpyxl.load_workbook(PLACE / "audit.xlsx")
    assert book.sheetnames[0] == "Answer"
    assert {cell.data_type for cell in book["Summary"]["B"]} == {"s"}


def test_a_study_names_each_rows_experiment(study, no_figures):
    study.write("paper/one.yaml", STUDY)
    study.write("paper/two.yaml", "datasets: [haberman]\ncv: {folds: 2, repeats: 1}\nmetrics: [f1]")
    results = imbench.audit("paper", jobs=1)
    protocols = results.summary().groupby("experiment").protocol.agg(set).to_dict()
    assert protocols == {"one": {"sound", "resampled_first", "auc_from_labels"}, "two": {"sound"}}
    assert "No flawed protocol concerns these methods" in repr(results)
    assert set(results.claims().experiment) == {"one"}


def test_an_own_sampler_is_audited_in_workers_and_its_failure_is_named(study, audit):
    picky = "\nclass Picky(Jitter):\n    def fit_resample(self, X, y):\n        assert len(y) < 300, 'too many'\n"
    study.write("mine.py", JITTER + picky + "        return X, y\n")
    study.write("helpers.py", HELPERS)
    study.edit("study.yaml", "[none, ros]", "[ros, ./mine.py:Jitter, ./mine.py:Picky]")
    result = audit("--to", "csv", "-j2", status=1)
    assert "Picky+cart (resampled_first) failed on haberman" in result.stderr
    means = read(result).query("metric == 'f1'").set_index(["method", "protocol"])["mean"]
    assert means["Jitter+cart", "resampled_first"] > means["Jitter+cart", "sound"] + 0.2
    assert means["Picky+cart"].isna().to_dict() == {"sound": False, "resampled_first": True}
    assert "too many" in (PLACE / "audit.md").read_text(encoding="utf-8")
    in_parent = read(audit("--to", "csv", "--out", "other", "--set", "samplers=[ros]"))
    assert in_parent["mean"].tolist() == read(result).query("method == 'ros+cart'")["mean"].tolist()
