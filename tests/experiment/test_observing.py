"""Whatever a user's method reads is part of its result: an edit refits it, and nothing else does."""

import os
import py_compile
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from imbench.experiment.building.methods import build_methods
from imbench.experiment.config import read_configs
from imbench.experiment.running.ledger import Ledger
from imbench.experiment.study import _identity
from tests.experiment.support import cells_of

HEAD = "datasets: [haberman]\ncv: {folds: 2, repeats: 2}\nmethods:\n"
SAYS = """
import functools, glob, importlib, os, sys
from pathlib import Path
import numpy as np
HERE = Path(__file__).parent
{top}
class Says:
    'Its score is the number that it found.'
    def __init__(self, **given): self.given = given
    def fit(self, X, y): self.found = float({found})
    def predict(self, X): return np.zeros(len(X), int)
    def decision_function(self, X): return np.full(len(X), self.found)
"""
WAYS = {
    "late": ("def late():\n    sys.path.insert(0, str(HERE / 'lib'))\n    import h\n    return h.k", "late()"),
    "computed": ("", "importlib.import_module('plug' + 'in').k"),
    "variable": ("", "os.getenv('KK')"),
    "at_import": ("K = (HERE / 'top.txt').read_text()", "K"),
    "cached": ("read = functools.cache(lambda: np.loadtxt('once.txt'))", "read()"),
    "elsewhere": ("", "open(HERE.parent / 'far.txt').read()"),
    "listing": ("", "len(glob.glob(str(HERE / 'parts/*')))"),
    "absent": ("def k():\n    try: return open('new.txt').read()\n    except OSError: return 1", "k()"),
}
LOGS = """
import subprocess, tempfile
def k():
    with open('log.txt', 'a') as log: log.write(str(dict(os.environ))[:1])
    tempfile.TemporaryFile().close()
    subprocess.run([sys.executable, '-Sc', 'import os; open("out.txt", "w").write(str(os.getpid()))'])
    return bool(open('log.txt').read() and open('out.txt').read()) * float(open('steady.txt').read())
"""
EDITOR = """
def edit(file, text):
    'As from outside: the watch does not see it.'
    os.waitpid(os.posix_spawnp('sh', ['sh', '-c', f'echo {text} > {file}'], os.environ), 0)
"""
COMPILED = """#include <Python.h>
static PyObject *k(PyObject *self, PyObject *none) { return PyLong_FromLong(K); }
static PyMethodDef calls[] = {{"k", k, METH_NOARGS, 0}, {0}};
static struct PyModuleDef module = {PyModuleDef_HEAD_INIT, "fastk", 0, -1, calls};
PyMODINIT_FUNC PyInit_fastk(void) { return PyModule_Create(&module); }
"""


def study(project, ways):
    for name, (top, found) in ways.items():
        project.write(f"{name}.py", SAYS.format(top=top, found=found))
    project.write("study.yaml", HEAD + "".join(f"  {name}: {{classifier: ./{name}.py:Says}}\n" for name in ways))


def said(method):
    return [cell and (cell.error or cell.score[0]) for cell in cells_of("results/study", method)]


def test_every_kind_of_edit_is_refitted_and_no_old_cell_stays_current(project, monkeypatch, tmp_path):
    def set_to(k):
        for file in ("lib/h.py", "plugin.py"):
            project.write(file, f"k = {k}")
            os.utime(file, (1e9, 1e9))  # the same size and second, so that __pycache__ seems to hold
        for file in ("top.txt", "once.txt", "../far.txt", f"parts/{k}"):
            project.write(file, str(k))
        monkeypatch.setenv("KK", str(k))

    (tmp_path / "work").mkdir()
    monkeypatch.chdir("work")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    study(project, WAYS | {"logs": (LOGS, "k()")})
    project.write("steady.txt", "1")
    set_to(1)
    py_compile.compile("plugin.py")
    project.run("--jobs", 1)
    assert all(said(name) == [1, 1] for name in (*WAYS, "logs"))
    assert "the file ./steady.txt" in cells_of("results/study", "logs")[1].observed
    stored = [path.read_bytes() for path in Path("results").rglob("*") if path.is_file()]
    assert not any(tmp_path.name.encode() in content for content in stored)

    set_to(2)
    project.write("new.txt", "2")
    monkeypatch.setenv("UNREAD", "2")
    reasons = project.plan()
    with monkeypatch.context() as patch:
        patch.setattr(Ledger, "__init__", interrupt)
        message = project.run("--jobs", 1, status=130).stderr
    assert "32 fits to do, 4 reused" in message
    assert "the file lib/h.py changed" in reasons and "the variable KK changed" in reasons
    assert all(said(name) == [None, None] for name in WAYS)
    project.run("--jobs", 1)
    assert all(said(name) == [2, 2] for name in WAYS)

    project.edit("lib/h.py", "k = 2", '"""Reworded."""\nk = 2  # a comment')
    monkeypatch.setenv("KK", "1")  # its first cells were not overwritten
    assert "0 fits to do, 36 reused" in project.run("--jobs", 1).stderr
    assert said("variable") == [1, 1]


def interrupt(*_):
    raise KeyboardInterrupt


@pytest.mark.skipif(not shutil.which("gcc") or sys.platform != "linux", reason="it compiles a module")
def test_a_compiled_module_beside_the_file_is_imported_and_counts(project):
    def compile_with(k):
        include = f"-I{sysconfig.get_path('include')}"
        command = ["gcc", "-shared", "-fPIC", include, f"-DK={k}", "-xc", "-", "-o", "fastk.so"]
        subprocess.run(command, input=COMPILED.encode(), check=True)

    study(project, {"early": ("import fastk", "fastk.k()"), "late": ("", "__import__('fast' + 'k').k()")})
    compile_with(1)
    project.run("--jobs", 1)
    compile_with(2)
    assert "Refitting early, late on haberman: stale, since the file fastk.so changed" in project.run("-j1").stderr
    assert said("early") == said("late") == [2, 2]


def test_an_edit_in_mid_run_waits_for_the_next_run_or_fails_the_cell(project):
    code = f"{EDITOR}\ndef k():\n    edit('named.py', 'k=22')\n    import named\n    return named.k"
    data = f"{EDITOR}\ndef k():\n    found = open('k.txt').read()\n    edit('k.txt', 22)\n    return found"
    study(project, {"source": (code, "k()"), "data": (data, "k()")})
    project.write("named.py", "k = 1")
    project.write("k.txt", "1")
    message = project.run("--jobs", 1, status=1).stderr
    assert "data failed on haberman: the file ./k.txt changed during the run" in message
    assert said("source") == [1, 1] and Path("named.py").read_text() == "k=22\n"


def identity(classifier):
    [method] = build_methods(read_configs({"datasets": "pima", "classifier": classifier}).experiments[0])
    return _identity(method, {})


def test_the_order_and_the_key_types_of_a_mapping_count_where_they_can_matter(project):
    project.write("mine.py", SAYS.format(top="", found=1))
    mappings = [{"a": 1, "b": 2}, {"b": 2, "a": 1}, {1: 5}, {"1": 5}, {1.0: 5}, {True: 5}]
    assert len({identity({"use": "./mine.py:Says", "w": mapping}) for mapping in mappings}) == len(mappings)
    assert identity({"use": "./mine.py:Says", "a": 1, "b": 2}) != identity({"use": "./mine.py:Says", "b": 2, "a": 1})
    weights = [{0: 1, 1: 5}, {1: 5, 0: 1}, {"0": 1, "1": 5}]
    first, reordered, as_text = (identity({"use": "svm", "class_weight": each}) for each in weights)
    assert first == reordered != as_text
