"""Standard output and error that may be closed, full, or a pipe whose reader has gone."""

import io
import os
import sys
from typing import Any, TextIO


class OutputError(Exception):
    """Standard output cannot be written. It is no OSError, which a command would blame on its own files."""


class _Redirected(io.FileIO):
    """Drops what cannot be written, so that a lost note stops no run."""

    def write(self, content: Any) -> int:
        try:
            return super().write(content)
        except OSError as error:
            self.failed(error.strerror)
            return len(content)

    def failed(self, cause: str | None) -> None:
        pass


class _Output(_Redirected):
    _has_failed = False

    def failed(self, cause: str | None) -> None:
        if not self._has_failed:  # or flushing at the exit would say it again
            self._has_failed = True
            raise OutputError(f"Standard output cannot be written ({cause}), so what was printed is incomplete.")


class _ClosedOutput(_Output):
    def write(self, content: Any) -> int:
        self.failed("it is closed")
        return len(content)


def guard_streams() -> None:
    """Call this before any file is opened."""
    sys.stdout = _guarded(sys.stdout, 1, _Output if sys.stdout else _ClosedOutput)
    sys.stderr = _guarded(sys.stderr, 2, _Redirected)


def _guarded(stream: TextIO | None, number: int, kind: type[_Redirected]) -> TextIO:
    if stream is None:
        # The next file to be opened would get the free number, and with it whatever a library prints.
        os.dup2(os.open(os.devnull, os.O_RDWR), number)
        os.set_inheritable(number, True)
    elif stream is not (sys.__stdout__, sys.__stderr__)[number - 1]:
        return stream
    elif isinstance(stream, io.TextIOWrapper) and stream.isatty():
        stream.reconfigure(errors="backslashreplace")
        return stream
    # On Windows a redirected stream has a code page such as cp1252, which cannot hold every label or path.
    buffer = io.BufferedWriter(kind(number, "w", closefd=False))
    return io.TextIOWrapper(buffer, "utf-8", "backslashreplace", line_buffering=True)
