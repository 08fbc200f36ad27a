"""What a run was made from, so that a folder knows its config and can tell when it is out of date."""

from typing import Literal

from pydantic import BaseModel


class Stamp(BaseModel):
    """A file as a run found it."""

    digest: str
    size: int
    modified_ns: int


class OwnCode(BaseModel):
    """Where a user's method lay. Its paths start where those of the data do."""

    folder: str
    working_folder: str
    imported: list[tuple[str, str, str]]
    """The kind, the path and the hash of each file or folder that its import read."""


class Origin(BaseModel):
    """No path is absolute: see `experiment/paths.py`."""

    kind: Literal["file", "shipped", "dict"]
    config: str
    """The way from the run's folder to a file or a study's folder, or a shipped config's name. A dict has none."""
    text: str = ""
    """A hash of the config as it is written, without comments and overrides."""
    overridden: list[str] = []
    """The keys that `--set` changed."""
    quick: bool = False
    unwritten: dict[str, str] = {}
    """By experiment, as YAML: the keys that options changed, or all of a dict that holds no objects."""
    working_folder: str = "."
    """Its path starts where those of the data do."""
    data: dict[str, Stamp] = {}
    """By the way from the config's folder, or else from the run's."""
    code: dict[str, dict[str, OwnCode]] = {}
    """By experiment and method."""
    started: float = 0.0
    """Seconds since 1970. Of two runs at once, the folder shows the later."""
