"""Showing a run on standard error: a bar on a terminal, plain lines elsewhere."""

import sys
import time
from bisect import bisect
from datetime import timedelta
from typing import Any

import click

from imbench.experiment.running.observer import Observer

_SECONDS_BETWEEN_LINES = 10
_LINES_AT = (0.0, 0.1, 0.4, 0.7)
"""The shares of the work from which a plain line is due. They are few, since the results follow on the same screen."""
_LINES_AFTER_THE_RESULTS = 4


class Progress(Observer):
    def __init__(self) -> None:
        self._bar: Any = None
        self._start: float | None = None
        self._last_line, self._lines = 0.0, 0
        self.lines_left -= _LINES_AFTER_THE_RESULTS

    def note(self, sentence: str) -> None:
        self.lines_left -= sentence.count("\n") + 1
        if self._bar:
            self._bar.console.print(sentence, markup=False, highlight=False, emoji=False, soft_wrap=True)
        else:
            click.echo(sentence, err=True)

    def progress(self, fits: int, total: int, share_of_work: float, seconds_left: float | None) -> None:
        now = time.monotonic()
        self._start = self._start or now
        elapsed = now - self._start
        status = f"{fits:,}/{total:,} fits"
        if fits == total:
            self.close()
            self.note(f"{status} in {elapsed:.1f} s")
            self._start, self._last_line, self._lines = None, 0.0, 0  # an audit has a second plan
            return
        if seconds_left is not None and elapsed > 1:
            status += f", about {timedelta(seconds=round(seconds_left))} left"
        if sys.stderr.isatty():
            self._draw(status, share_of_work)
        elif elapsed - self._last_line >= _SECONDS_BETWEEN_LINES and bisect(_LINES_AT, share_of_work) > self._lines:
            self._last_line, self._lines = elapsed, bisect(_LINES_AT, share_of_work)
            self.note(status)

    def close(self) -> None:
        if self._bar:
            self._bar.stop()
            self._bar = None

    def _draw(self, status: str, share: float) -> None:
        if self._bar is None:
            from rich import progress
            from rich.console import Console

            columns = progress.BarColumn(), progress.TaskProgressColumn(), progress.TextColumn("{task.description}")
            self._bar = progress.Progress(*columns, console=Console(stderr=True), transient=True, auto_refresh=False)
            self._bar.add_task(status, total=1)
            self._bar.start()
        self._bar.update(self._bar.task_ids[0], completed=share, description=status, refresh=True)
