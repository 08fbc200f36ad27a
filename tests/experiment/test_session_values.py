"""In a notebook, a value set on a module, a class or a function is used, or the run refuses."""

import sys
from importlib import import_module

import pytest

import imbench

SETTINGS = "k = 1\nedited = 1000\nclass Box:\n    k = 10\n"
CELL = """
import numpy as np, settings
def f(): return f.k
f.k = 100
class Says:
    def fit(self, X, y): ...
    def predict(self, X): return np.zeros(len(X), int)
    def decision_function(self, X): return np.full(len(X), settings.k + settings.Box.k + f() + settings.edited)
"""


@pytest.fixture
def notebook(project, monkeypatch, tmp_path):
    project.write("settings.py", SETTINGS)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", False)
    import_module("settings")
    exec(compile(CELL, "<cell 1>", "exec"), namespace := {"__name__": "__main__"})
    yield namespace
    del sys.modules["settings"]


def run(notebook):
    config = {"name": "n", "datasets": ["haberman"], "classifier": notebook["Says"], "cv": {"folds": 2, "repeats": 1}}
    return set(imbench.run(config, jobs=1).predictions().score)


def test_a_value_that_was_set_is_used_and_so_is_an_edit_without_a_reload(project, notebook):
    notebook["settings"].k = 2
    assert run(notebook) == {1112}
    notebook["f"].k = 200
    assert run(notebook) == {1212}
    notebook["settings"].Box.k = 20
    project.edit("settings.py", "1000", "2000")
    assert run(notebook) == {2222}


def test_a_value_that_may_have_been_set_or_edited_is_refused(project, notebook):
    project.edit("settings.py", "k = 1\n", "k = 15\n")
    with pytest.raises(imbench.InputError, match=r"settings\.k differs between this session and the file"):
        run(notebook)
