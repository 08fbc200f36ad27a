"""What a run prints, and how it spells its methods."""

import json

import pytest

import imbench
from imbench.cli import progress
from imbench.report.scores import StoredRun
from imbench.report.screen import screen
from tests.report.runs import dataset, experiment, method, write_run

BAD = """
class Bad:
    def fit(self, X, y): 1 / 0
    def predict(self, X): ...
"""
TYPED = {
    "datasets": ["glass1"],
    "samplers": ["none", "SMOTE"],
    "classifiers": ["C4.5", "naive_bayes"],
    "cv": {"folds": 2, "repeats": 1},
    "metrics": ["auc"],
}


@pytest.mark.parametrize("classifiers", [1, 2, 10])
def test_the_screen_keeps_to_its_lines_and_has_the_verdict_and_the_first_places(tmp_path, classifiers):
    sets = [dataset(f"set{i}", rows=20, folds=2, repeats=1, family=str(i % 3), notes=[f"Note {i}."]) for i in range(6)]
    grid = [
        (f"a_long_sampler_name_{s}", f"classifier{c}") for c in range(classifiers) for s in range(50 // classifiers)
    ]
    methods = [method("+".join(steps), grid=steps) for steps in grid]
    run = StoredRun(write_run(tmp_path, experiment(sets, methods, metrics=["gmean", "auc", "f1", "mcc", "tp"])))
    (scores,) = run.experiments
    first = scores.comparisons[0]
    for lines in (14, 25, 38):
        text = screen(run, lines)
        assert text.count("\n") <= lines and "- G-mean" in text
        assert first.labels[first.standings[0].order[0]] in text.split("Leaderboard")[1]


def test_a_run_with_many_files_and_failures_prints_one_screen(project):
    project.write("bad.py", BAD)
    for number in range(12):
        project.write(
            f"d{number}.csv",
            "id,x,y\n" + "".join(f"{i},{i * 7 % (13 + number)}.5,{int(i % 3 == 0)}\n" for i in range(60)),
        )
    config = TYPED | {
        "datasets": [f"d{number}.csv" for number in range(12)],
        "methods": {"Bad": {"classifier": "./bad.py:Bad"}},
    }
    project.write("study.yaml", json.dumps(config))
    result = project.run("-j", 1, status=1)
    assert (result.stdout + result.stderr).count("\n") <= 45
    assert "12 failed" in " ".join(result.stdout.split()) and "Leaderboard" in result.stdout


def test_a_long_run_into_a_log_says_little(monkeypatch, capsys):
    shown = progress.Progress()
    for second in range(1, 10_000):
        monkeypatch.setattr(progress.time, "monotonic", lambda second=second: second)
        shown.progress(second, 10_000, second / 10_000, None)
    assert capsys.readouterr().err.count("\n") == 4


@pytest.mark.parametrize(("control", "own"), [("smote", "SMOTE+C4.5"), ("SMOTE+C4.5", "smote+c45")])
def test_tables_spell_methods_as_typed_and_either_spelling_names_them(project, control, own):
    claims = [{"method": own, "rivals": ["C4.5"], "metric": "auc"}]
    results = imbench.run(TYPED | {"control": control, "claims": claims}, jobs=1)
    text = results.report()
    assert "AUC with C4.5 on glass1, against SMOTE+C4.5" in text and "against SMOTE+naive_bayes" in text
    assert "SMOTE+C4.5 beats C4.5" in text and "smote+" not in text + repr(results)
    assert list(results.summary().method) == ["c45", "smote+c45", "naive_bayes", "smote+naive_bayes"]
    assert list(json.loads(results.report("json"))["statistics_by_classifier"]) == ["c45", "naive_bayes"]
    assert results.refit(own) is not None
