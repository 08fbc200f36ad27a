"""Asking about a user's code while a config is checked, in a process where its import can harm nothing."""

import pickle
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import cloudpickle

from imbench.experiment.code.blame import one_line
from imbench.experiment.code.own import examiner
from imbench.experiment.code.workspace import Workspace
from imbench.experiment.running.processes.entering import enter
from imbench.experiment.running.processes.head_start import spare_processes
from imbench.experiment.running.processes.output import MOST_BYTES, print_to
from imbench.experiment.running.processes.process import Process, ProcessDied
from imbench.methods.adapters.calls import MethodError
from imbench.methods.parameters import ParameterError

_TICK_SECONDS = 0.1


@contextmanager
def examining() -> Iterator[None]:
    """Inside the block, `ask` goes to a worker. The worker is a spare one, which the fits can then use."""
    if examiner.get():
        yield
        return
    with spare_processes() as spare, tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        asker = _Asker(spare, Path(folder, "printed"))
        token = examiner.set(asker.ask)
        try:
            yield
            asker.leave()
        except BaseException:
            asker.discard()
            raise
        finally:
            examiner.reset(token)


class _Asker:
    def __init__(self, spare: list[Process], printed: Path) -> None:
        self._spare, self._printed = spare, printed
        self._process: Process | None = None
        self._key = ""

    def ask(self, workspace: Workspace, question: Callable[[], Any]) -> Any:
        """Raises ParameterError as the question does, and MethodError for any other fault."""
        pickled = cloudpickle.dumps(question)
        try:
            if self._process is None or workspace.key != self._key:
                self.leave()
                self._process, self._key = self._spare.pop() if self._spare else Process(), workspace.key
                self._process.branch()
                self._printed.write_bytes(b"")
                self._reply(print_to, self._printed)
                if problem := self._reply(enter, workspace):
                    self.discard()
                    raise MethodError(problem)
            answer = self._reply(_answer, pickled)
        except ProcessDied as death:
            self.discard()
            raise MethodError(f"the process died ({death})") from None
        if isinstance(answer, _Fault):
            raise ParameterError(*answer.parts) if len(answer.parts) == 2 else MethodError(*answer.parts)
        return answer

    def leave(self) -> None:
        if self._process and self._process.rejoin():
            self._spare.append(self._process)
        self._process = None

    def discard(self) -> None:
        if self._process:
            self._process.kill()
        self._process = None

    def _reply(self, function: Callable[..., Iterator[Any]], argument: Any) -> Any:
        assert self._process
        self._process.request(function, argument)
        while self._printed.stat().st_size <= MOST_BYTES:
            with suppress(TimeoutError):
                return self._process.receive(_TICK_SECONDS)
        self.discard()
        raise MethodError(
            f"it printed more than {MOST_BYTES // 10**6} MB. Put such work under `if __name__ == '__main__':`"
        )


class _Fault:
    def __init__(self, *parts: str) -> None:
        self.parts = parts


def _answer(pickled: bytes) -> Iterator[Any]:
    try:
        answer = pickle.loads(pickled)()
    except ParameterError as error:
        answer = _Fault(error.parameter, error.problem)
    except BaseException as error:
        answer = _Fault(one_line(error))
    yield answer
