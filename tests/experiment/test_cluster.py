"""Every scheduler and worker here listens on loopback only."""

import json
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from imbench.experiment.running.cluster import connection
from tests.experiment.support import HELPERS, JITTER, assert_same, is_gone, predictions, start, wait_until

STUDY = """
datasets: [d.csv]
samplers: [none, ./mine.py:Jitter]
classifier: naive_bayes
cv: {folds: 3, repeats: 4}
"""
LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
STALL = """
        import os, time
        if folder := os.environ.get("STALL_IN"):
            os.mkdir(os.path.join(folder, str(os.getpid())))
            time.sleep(600)
"""
MANY_WORKERS = """
import asyncio, sys, distributed
async def main():
    for _ in range(int(sys.argv[2])):
        await distributed.Worker(sys.argv[1], nthreads=1, host="127.0.0.1", dashboard_address="127.0.0.1:0")
    await asyncio.Event().wait()
asyncio.run(main())
"""


class Dask:
    """A scheduler, and workers on demand, in a folder without the user's files."""

    def __init__(self, folder):
        self.folder, self.card, self.processes = folder, folder / "scheduler.json", []

    def launch(self, *arguments):
        command = [sys.executable, "-m", "dask", *arguments, "--scheduler-file", self.card, *LOOPBACK]
        self.processes.append(psutil.Popen(command, cwd=self.folder, stderr=subprocess.DEVNULL))
        return self.processes[-1]

    def worker(self, monkeypatch, *arguments, **environment):
        with monkeypatch.context() as patch:
            for name, value in environment.items():
                patch.setenv(name, str(value))
            return self.launch("worker", "--local-directory", self.folder, *arguments)

    def with_another_numpy(self):
        (facts := self.folder / "other/numpy-1.0.dist-info").mkdir(parents=True)
        (facts / "METADATA").write_text("Name: numpy\nVersion: 1.0\n")
        return facts.parent

    def end(self):
        for process in reversed(self.processes):
            if process.poll() is None:
                for member in (process, *psutil.Process(process.pid).children(recursive=True)):
                    with suppress(psutil.Error):
                        member.kill()
            process.wait()


@pytest.fixture
def dask(tmp_path_factory):
    cluster = Dask(tmp_path_factory.mktemp("cluster"))
    try:
        cluster.scheduler = cluster.launch("scheduler", "--port", "0")
        wait_until(lambda: cluster.card.exists() and cluster.card.read_text().endswith("}"))
        yield cluster
    finally:
        cluster.end()


def read_until(process, words):
    return next(line for line in process.stderr if words in line)


def test_a_cluster_that_grows_from_nothing_survives_a_wrong_version_and_five_deaths(project, dask, monkeypatch):
    project.write("mine.py", JITTER.replace("        new = np.repeat", f"{STALL}        new = np.repeat"))
    project.write("helpers.py", HELPERS)
    project.write("d.csv", "x,y\n" + "".join(f"{row % 7}.5,{row % 3 == 0}\n" for row in range(30)))
    project.write("study.yaml", STUDY)
    project.run("--out", "calm", "--jobs", 1)
    dask.processes.append(run := start("run", "study.yaml", "--scheduler", dask.card))
    read_until(run, "Waiting for one")
    for file in ("mine.py", "helpers.py", "d.csv"):  # they travel with the tasks
        Path(file).unlink()

    dask.worker(monkeypatch, "--no-nanny", PYTHONPATH=dask.with_another_numpy())
    assert "numpy went from" in read_until(run, "is set aside")

    (stalled := dask.folder / "stalled").mkdir()
    address = json.loads(dask.card.read_text())["address"]
    with monkeypatch.context() as patch:
        patch.setenv("STALL_IN", str(stalled))
        dask.processes.append(five := psutil.Popen([sys.executable, "-c", MANY_WORKERS, address, "5"], cwd=dask.folder))
    wait_until(lambda: len(list(stalled.iterdir())) == 5, seconds=240)  # all are busy at once
    children = [psutil.Process(int(path.name)) for path in stalled.iterdir()]
    five.kill()
    for _ in range(5):
        read_until(run, "was lost")

    dask.worker(monkeypatch, "--nthreads", "1")
    message = run.communicate(timeout=120)[1]
    assert run.returncode == 0, message
    assert_same(predictions(), predictions("calm"))
    assert all(map(is_gone, children))


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a signal")
def test_ctrl_c_ends_a_run_whose_scheduler_is_frozen(project, dask):
    project.write("study.yaml", "datasets: [glass1]")
    dask.processes.append(run := start("run", "study.yaml", "--scheduler", dask.card))
    read_until(run, "Waiting for one")
    dask.scheduler.suspend()
    time.sleep(0.5)  # until a roll call hangs
    run.send_signal(signal.SIGINT)
    message = run.communicate(timeout=25)[1]
    assert run.returncode == 130 and message.endswith("to continue.\n"), message


@pytest.mark.filterwarnings("ignore:Mismatched versions")
def test_a_cluster_whose_workers_all_differ_is_refused(project, dask, monkeypatch):
    from distributed import Client

    dask.worker(monkeypatch, "--no-nanny", PYTHONPATH=dask.with_another_numpy())
    with Client(scheduler_file=str(dask.card), timeout=60, set_as_default=False) as client:
        client.wait_for_workers(1, timeout=90)
        assert "to 1.0" in project.refusal("datasets: [pima]", "--scheduler", client.scheduler.address)


@pytest.fixture
def silent(monkeypatch):
    """A port of ours on which nothing listens."""
    monkeypatch.setattr(connection, "_CONNECT_SECONDS", 0.3)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        yield f"127.0.0.1:{ours.getsockname()[1]}"


@pytest.mark.parametrize(
    ("scheduler", "words"),
    [
        ("tcp://{}", "no dask scheduler answers"),
        ("tls://{}", "needs certificates"),
        ("absent.json", "no such file"),
        ("ended.json", "may be an ended one's"),
        ("notes.txt", "holds no scheduler's address"),
    ],
)
def test_a_scheduler_that_cannot_be_reached_is_refused(project, silent, scheduler, words):
    Path("ended.json").write_text(json.dumps({"address": f"tcp://{silent}"}))
    Path("notes.txt").write_text("[]")
    assert words in project.refusal("datasets: [pima]", "--scheduler", scheduler.format(silent))


def test_a_missing_certificate_is_named(project, silent):
    import dask.config

    with dask.config.set({"distributed.comm.tls.ca-file": "ca.pem", "distributed.comm.tls.client.cert": "my.pem"}):
        assert "certificates cannot be read" in project.refusal("datasets: [pima]", "--scheduler", f"tls://{silent}")


def test_a_missing_extra_is_named(project, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "imbench[cluster]" in project.refusal("datasets: [pima]", "--scheduler", "unused")
