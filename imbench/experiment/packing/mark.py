"""The file by which an unpacked pack is known, and the two things that it changes in a run."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

PACK_MARK = "imbench-pack.json"


def not_configs(folder: Path) -> list[str]:
    """The YAML files in a pack that its code reads."""
    return list(_read(folder).get("not_configs", ()))


def working_folder(code_folder: Path) -> Path:
    """Code in a pack opens relative paths within the pack, wherever the run is started."""
    for folder in (code_folder, *code_folder.parents):
        if way := _read(folder).get("working_folder"):
            return folder / way
    return Path()


def _read(folder: Path) -> dict[str, Any]:
    with suppress(OSError, ValueError, TypeError):
        return dict(json.loads((folder / PACK_MARK).read_bytes()))
    return {}
