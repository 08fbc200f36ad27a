"""What a run was made from, so that a folder knows its config and can tell when it is out of date."""

from typing import Literal

from pydantic import BaseModel


class Stamp(BaseModel):
    """A file as a run found it."""

    digest: str
    size: int
    modified_ns: int


class Origin(BaseModel):
    """No path is absolute: see `experiment/paths.py`."""

    kind: Literal["file", "shipped", "dict"]
    config: str
    """The way from the run's folder to a file or a study's folder, a shipped config's name, or a dict's hash."""
    text: str = ""
    """A hash of the config as it is written, without comments and overrides."""
    overridden: list[str] = []
    """The keys that `--set` changed."""
    quick: bool = False
    data: dict[str, Stamp] = {}
    """By the way from the config's folder, or else from the run's."""
    started: float = 0.0
    """Seconds since 1970. Of two runs at once, the folder shows the later."""
