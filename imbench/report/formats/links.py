"""How a document points at a file."""

import os
import re
from pathlib import Path


def link(target: Path, folder: Path) -> str:
    """The path from `folder`, with forward slashes. Between Windows drives there is only the absolute one."""
    try:
        return Path(os.path.relpath(target.resolve(), folder.resolve())).as_posix()
    except ValueError:
        return target.resolve().as_posix()


def slug(text: str) -> str:
    """What is safe in a file's name on every system, and in a LaTeX label."""
    return re.sub(r"[^a-z0-9_]+", "-", text.lower())[:70].strip("-")
