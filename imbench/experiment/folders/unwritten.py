"""What a run's config holds and no file says: the keys that `--set` and `--quick` changed, or all of a dict."""

import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from imbench.experiment.config import Configs
from imbench.experiment.config.node import Node
from imbench.experiment.config.yaml_reader import parse_yaml
from imbench.experiment.config.yaml_writer import HoldsObject, yaml_of
from imbench.experiment.folders import paths
from imbench.experiment.folders.config_paths import with_paths, with_texts

_STORED = re.compile("^<file (.*)>", re.DOTALL)
_PLURALS = {"sampler": "samplers", "classifier": "classifiers"}


def unwritten_of(configs: Configs, base: Path) -> dict[str, str]:
    """YAML for each experiment, with its paths as a run's folder stores them. Nothing for a dict with objects."""
    tops = [key.partition(".")[0] for key in configs.overridden] + (["cv"] if configs.quick else [])
    keys, found = [_PLURALS.get(key, key) for key in tops], {}

    def stored(path: Path) -> str:
        return f"<file {paths.stored(path, base)}>"

    for config in configs.experiments if keys or not configs.path else ():
        changed = {key: config.entries[key] for key in keys if key in config.entries}
        entries = with_paths(changed if configs.path else config.entries, stored, stored)
        with suppress(HoldsObject):
            found[config.name] = yaml_of(dict.fromkeys(keys, Node(None, "")) | entries)
    return found


def with_unwritten(entries: dict[str, Node], text: str, folder: Path, find: Callable[[str], Path]) -> dict[str, Node]:
    """A file's entries as the run had them. `find` follows a stored path."""

    def whole(node: Node) -> str | None:
        return _STORED.sub(lambda found: str(find(found[1])), node.value) if _STORED.match(node.value) else None

    changes = with_texts(parse_yaml(text.encode(), lambda _: "the run's config", (folder,)), whole).mapping()
    return {key: node for key, node in (entries | changes).items() if node.value is not None}
