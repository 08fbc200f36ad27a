"""The file that marks an audit's folder, whose scores are wrong on purpose."""

import os
from pathlib import Path

from imbench.errors import InputError

AUDIT_MARK = ".imbench-audit"


def refuse_audit_folder(path: Path) -> None:
    """No run may be read from an audit's folder, or written into one."""
    whole = Path(os.path.realpath(path.expanduser()))
    for folder in (whole, *whole.parents):
        if os.path.isfile(folder / AUDIT_MARK):  # noqa: PTH113  # Path.is_file raises in a closed folder
            raise InputError(
                f"{path}: belongs to an audit, whose scores are wrong on purpose and go into no run or report. "
                f"Name the run's own folder, {folder.parent}."
            )
