"""What the workers print goes to a log, which cannot grow without end."""

import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

LOG_NAME = "fits.log"
MOST_BYTES = 10_000_000
_TICK_SECONDS = 0.1


def print_to(log: Path) -> Iterator[None]:
    """In a worker. It catches what compiled code and subprocesses print too."""
    with suppress(OSError), log.open("ab") as file:
        os.dup2(file.fileno(), 1)
        os.dup2(file.fileno(), 2)
    yield None


@contextmanager
def kept_log(folder: Path, note: Callable[[str], None]) -> Iterator[Path]:
    """Each run appends, since another may be under way. A log that stays empty is removed."""
    log, ended = (folder / LOG_NAME).absolute(), threading.Event()
    start = _size(log)

    def trim() -> None:
        is_last = False
        while not is_last:
            is_last = ended.wait(_TICK_SECONDS)
            with suppress(OSError):
                if _size(log) > start + MOST_BYTES:
                    os.truncate(log, start + MOST_BYTES)

    trimmer = threading.Thread(target=trim, daemon=True)
    trimmer.start()
    try:
        yield log
    finally:
        ended.set()
        trimmer.join()
        if (printed := _size(log) - start) > 0:
            cut = f", cut off at {MOST_BYTES // 10**6} MB" if printed >= MOST_BYTES else ""
            note(f"What the methods printed is in {folder / LOG_NAME}{cut}.")
        elif not start:
            with suppress(OSError):
                log.unlink()


def _size(log: Path) -> int:
    try:
        return log.stat().st_size
    except OSError:
        return 0
