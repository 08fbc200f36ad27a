"""Where the shipped files are, and how a file is written safely."""

import uuid
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import BinaryIO

_PACKAGE = Path(__file__).parent


def shipped(folder: str) -> Path:
    """Return the shipped `configs` or `datasets` folder: inside a wheel's package, or at the top of a checkout."""
    in_wheel = _PACKAGE / "shipped" / folder
    return in_wheel if in_wheel.is_dir() else _PACKAGE.parent / folder


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a temporary path that takes the place of `path` if the block succeeds, and vanishes if not."""
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".imbench-{uuid.uuid4().hex}.tmp")
    try:
        yield temporary
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)


@contextmanager
def writing(output: Path) -> Iterator[BinaryIO]:
    """Open what a user named for output: a file, which appears whole or not at all, or a pipe."""
    is_pipe = output.exists() and not output.is_file()
    with nullcontext(output) if is_pipe else replacing(output.resolve()) as path, path.open("wb") as stream:
        yield stream


def as_spreadsheet_text(text: str) -> str:
    """Put an apostrophe before a CSV cell that a spreadsheet would run as a formula. A bare sign is none."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) and text.strip("+-") else text
