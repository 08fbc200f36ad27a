"""On Linux, a worker forks a copy of itself for a user's code, which spares a new start for each of the user's files.

The worker waits meanwhile and stays clean. It adopts the copy's orphans, so that no subprocess outlives the copy.
"""

import ctypes
import mmap
import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn

import psutil

CAN_BRANCH = sys.platform == "linux"
_PR_SET_PDEATHSIG, _PR_SET_CHILD_SUBREAPER = 1, 36


def die_with_parent(by: int | None = None) -> None:
    """This also ends a fit that holds the GIL, which a thread cannot."""
    ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, by or signal.SIGKILL)


def branch_off(serve: Callable[[], bool]) -> None:
    """Call `serve` in a copy. Unless it returns True there, this process dies as the copy did."""
    ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1)
    has_finished = mmap.mmap(-1, 1)
    signal.signal(signal.SIGTERM, lambda *_: _die(-signal.SIGKILL))
    die_with_parent(signal.SIGTERM)
    if not (copy := os.fork()):
        try:
            signal.signal(signal.SIGTERM, signal.SIG_DFL)
            die_with_parent()
            has_finished[0] = serve()
        except BaseException as error:
            sys.excepthook(type(error), error, error.__traceback__)
        finally:
            os._exit(1)
    while (ended := os.wait())[0] != copy:
        pass
    if not has_finished[0]:
        _die(os.waitstatus_to_exitcode(ended[1]))
    kill_descendants()
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    die_with_parent()


def kill_descendants(pid: int | None = None) -> None:
    members = []
    with suppress(psutil.Error):
        members = psutil.Process(pid).children(recursive=True)
    for member in members:
        with suppress(psutil.Error):
            member.kill()


def _die(code: int) -> NoReturn:
    kill_descendants()
    if code < 0:
        with suppress(OSError):  # SIGKILL has no handler to reset
            signal.signal(-code, signal.SIG_DFL)
        os.kill(os.getpid(), -code)
    os._exit(code)
