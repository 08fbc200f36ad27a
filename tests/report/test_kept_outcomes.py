import numpy as np
import pytest

from imbench.report import kept_outcomes
from tests.report.runs import noisy_cell, report, write_run


@pytest.fixture
def store(tmp_path, monkeypatch):
    def change(data, name, repeat, cell):
        counts = {"rounds": 1, "rounds_asked": 50}
        cell.notes[0] = {"fallbacks": ["it gave up"], "counts": counts, "tuned": {"C": np.inf}}

    monkeypatch.setattr(kept_outcomes, "WORTH_KEEPING", 1)
    return write_run(tmp_path, change=change)


def afresh(store, *arguments):
    for path in store.folder.glob("cells/*.scores"):
        path.unlink()
    return report(store, *arguments)


def test_a_second_report_scores_nothing_and_says_the_same(store, monkeypatch):
    questions = [("to", "json", "--datasets", "a,c"), ("to", "json"), ()]
    expected = [afresh(store, *arguments) for arguments in questions]
    monkeypatch.delattr(kept_outcomes, "score_cells")
    assert [report(store, *arguments) for arguments in questions] == expected


@pytest.mark.parametrize("arguments", [("--average", "pooled"), ("--metric", "mcc")])
def test_another_question_is_not_answered_from_what_was_kept(store, arguments):
    report(store)
    assert report(store, "to", "csv", *arguments) == afresh(store, "to", "csv", *arguments)


@pytest.mark.parametrize("event", ["refit", "removed", "damaged"])
def test_a_changed_cell_is_noticed(store, event):
    before = report(store, "to", "csv")
    (each,) = store.read_manifest().experiments
    identity = each.identities["b"]["fair"]
    path = store.cell_path(identity, 2, each.methods[1].fingerprint)
    if event == "refit":
        store.write_cell(identity, 2, noisy_cell(each.datasets[1], 0, np.random.default_rng(1)))
    elif event == "removed":
        path.unlink()
    else:
        path.write_bytes(path.read_bytes()[::-1])
    assert before != report(store, "to", "csv") == afresh(store, "to", "csv")


def test_a_damaged_file_of_scores_is_ignored(store):
    before = report(store, "to", "csv")
    (path,) = store.folder.glob("cells/*.scores")
    path.write_bytes(path.read_bytes()[:-300] + bytes(300))
    assert report(store, "to", "csv") == before
