"""A user's file runs as it does in plain Python, and harms neither the run nor another method."""

from pathlib import Path

import numpy as np
import psutil
import pytest

from imbench.experiment.running.processes import output, process
from tests.experiment.support import assert_same, cells_of, is_gone, predictions, start, wait_until
from tests.experiment.test_observing import HEAD, SAYS, said, study

PROCESSES = """
import multiprocessing, subprocess, joblib
def twice(x): return 2 * x
def pool():
    with multiprocessing.Pool(2) as workers: return sum(workers.map(twice, range(4)))
def k():
    orphan = subprocess.check_output('sleep 600 > /dev/null & echo $!', shell=True, start_new_session=True)
    open('pids', 'ab').write(orphan)
    return pool() + sum(joblib.Parallel(n_jobs=2)(map(joblib.delayed(twice), range(3))))
"""
HANGS = """
import random, subprocess, wave
assert random.seed and wave.open
def k():
    child = subprocess.Popen(['sleep', '600'])
    print(child.pid, file=open('pid', 'w'), flush=True)
    child.wait()
"""
WRAP = """
class Wrap:
    def __init__(self, inner=None): ...
    def fit_resample(self, X, y):
        import utils
        assert utils.K == 1
        return X, y
"""
LAZY_SEED = """
def k():
    import seeding
    return np.random.rand() + seeding.drawn
"""


def test_an_own_method_may_start_processes_and_they_end_with_the_run(project):
    study(project, {"busy": (PROCESSES, "k()"), "cores": ("import joblib", "joblib.cpu_count()")})
    project.run("--jobs", 1)
    assert said("busy") == [18, 18] and said("cores") == [1, 1]
    assert not any(
        psutil.pid_exists(int(pid)) and not is_gone(psutil.Process(int(pid)))
        for pid in Path("pids").read_text().split()
    )


def test_a_killed_run_leaves_no_subprocess_and_a_stray_random_py_harms_nothing(project):
    study(project, {"hangs": (HANGS, "k()")})
    for stray in ("random.py", "wave.py"):
        project.write(stray, "raise RuntimeError('the stray file was imported')")
    with start("run", "study.yaml", "--jobs", "1") as run:
        wait_until(lambda: run.poll() is not None or (Path("pid").exists() and Path("pid").read_text()))
        assert run.poll() is None, run.stderr.read()
        child = psutil.Process(int(Path("pid").read_text()))
        run.kill()
    wait_until(lambda: is_gone(child), 10)


def test_what_an_import_does_stays_with_that_file_and_resuming_changes_no_number(project):
    ways = {
        "moves": ("os.chdir(HERE / 'sub')", "open('k.txt').read()"),
        "stays": ("", "open('k.txt').read()"),
        "strict": ("np.seterr(all='raise')", "np.geterr()['under'] == 'raise'"),
        "lenient": ("", "np.geterr()['under'] == 'raise'"),
        "seeds": (LAZY_SEED, "k()"),
        "chatty": ("", "print('from Python') or os.write(1, b'from C') and 1"),
    }
    study(project, ways)
    project.edit("study.yaml", "strict: {", "strict: {sampler: gmm_smote, ")
    project.write("seeding.py", "import numpy as np\ndrawn = np.random.rand()\nnp.random.seed(42)")
    project.write("sub/k.txt", "2")
    project.write("k.txt", "1")
    before = Path.cwd(), np.geterr()
    message = project.run("--jobs", 1).stderr
    assert (Path.cwd(), np.geterr()) == before and Path("results/study/report.md").exists()
    assert [said(name)[1] for name in ("moves", "stays", "strict", "lenient")] == [2, 1, 1, 0]
    assert f"printed is in {Path('results/study/fits.log')}." in message
    assert Path("results/study/fits.log").read_text() == "from Python\nfrom C" * 4
    whole = predictions()
    assert len(set(said("seeds"))) == 2
    for cell in Path("results/study/cells").glob("*-1-*.cell"):
        cell.unlink()
    assert "12 fits to do" in project.run("--jobs", 1).stderr
    assert_same(predictions(), whole)


@pytest.mark.parametrize(
    ("source", "problem"),
    [
        ("import ctypes\nctypes.string_at(0)", "the process died (SIGSEGV)"),
        ("import os\nos._exit(0)", "the process died (exit status 0)"),
        ("while True: print('x' * 10_000)", "it printed more than 10 MB"),
    ],
)
def test_a_crash_at_import_is_one_refusal(project, source, problem):
    project.write("mine.py", source)
    message = project.refusal("datasets: [pima]\nsampler: ./mine.py:Mine")
    assert message.startswith(f"study.yaml:2: ./mine.py cannot be imported: {problem}")


@pytest.fixture
def two_folders(project):
    project.write("a/mine.py", WRAP)
    project.write("b/mine.py", SAYS.format(top="import utils", found="utils.K"))
    project.write("a/utils.py", "K = 1")
    project.write("b/utils.py", "K = 15")
    return project


def test_steps_from_two_folders_keep_their_helpers_also_where_a_worker_cannot_fork(two_folders, monkeypatch):
    monkeypatch.setattr(process, "CAN_BRANCH", False)
    two_folders.write("earlier/utils.py", "K = 7")
    monkeypatch.syspath_prepend("earlier")
    two_folders.write("study.yaml", f"{HEAD}  both: {{sampler: a/mine.py:Wrap, classifier: b/mine.py:Says}}")
    two_folders.run("--jobs", 1)
    assert said("both") == [15, 15] and not Path("results/study/fits.log").exists()


def test_an_inner_class_never_gets_the_outer_ones_helper(two_folders):
    two_folders.write("b/model.py", Path("b/mine.py").read_text())
    message = two_folders.refusal("datasets: [pima]\nsampler: {use: a/mine.py:Wrap, inner: {use: b/model.py:Says}}")
    assert "each have a module 'utils' of their own" in message


def test_the_report_names_a_tuned_own_class_and_survives_an_undecodable_error(project):
    study(
        project,
        {
            "mine": ("", 1),
            "odd": ("def k(): raise ValueError(f'no {HERE / os.fsdecode(bytes([99, 97, 102, 233]))}')", "k()"),
        },
    )
    space = "{classifier: [{use: ./mine.py:Says, k: 1}, {use: ./mine.py:Says, k: 2}]}"
    project.edit("study.yaml", "mine.py:Says}", f"mine.py:Says, tune: {{folds: 2, space: {space}}}}}")
    assert "odd.py:5: ValueError: no caf\\udce9" in project.run("--jobs", 1, status=1).stderr
    assert cells_of("results/study", "mine")[0].notes[0]["tuned"] == {"classifier": "Says(k=1)"}
    assert str(Path.cwd()) not in Path("results/study/report.md").read_text(encoding="utf-8")


def test_a_log_is_cut_off(tmp_path, monkeypatch):
    monkeypatch.setattr(output, "MOST_BYTES", 10)
    notes = []
    with output.kept_log(tmp_path, notes.append) as log:
        log.write_text("x" * 50)
    assert log.read_text() == "x" * 10 and "cut off" in notes[0]
