"""Telling a user's files from those of Python, imbench and the installed libraries."""

import os
import site
import sys
import sysconfig
from functools import cache
from pathlib import Path


@cache
def is_installed(file: str) -> bool:
    path = Path(file)
    return "site-packages" in path.parts or any(path.is_relative_to(folder) for folder in _library_folders())


def is_users_code(file: str) -> bool:
    """Of a frame's file name, which for a notebook's cell is no file."""
    return file.endswith((".py", ">")) and not file.startswith(("<frozen", "<string")) and not is_installed(file)


def is_local_module(name: str) -> bool:
    """Whether this is an imported module or package of the user's."""
    spec = getattr(sys.modules.get(name), "__dict__", {}).get("__spec__")
    if spec is None:
        return False
    places = [spec.origin] if spec.has_location else spec.submodule_search_locations or ()
    return any(not is_installed(place) for place in places)


def is_standard(entry: str) -> bool:
    """Whether this entry of `sys.path` holds Python's own modules."""
    return str(entry).endswith((str(Path(os.__file__).parent), "lib-dynload", "DLLs"))


@cache
def _library_folders() -> list[str]:
    packages = [folder for folder in site.getsitepackages() if folder != sys.prefix]
    extensions = [entry for entry in sys.path if str(entry).endswith("DLLs")]
    return [sysconfig.get_path("stdlib"), str(Path(__file__).parents[2]), *packages, *extensions]
