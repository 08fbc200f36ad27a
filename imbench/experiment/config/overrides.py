"""`--set` and `--quick`: changes to a config before it is checked."""

import os
from dataclasses import replace
from pathlib import Path

from imbench.errors import InputError
from imbench.experiment.config.node import MAX_DEPTH, Node
from imbench.experiment.config.yaml_reader import parse_yaml

_OTHER_SPELLING = {
    "sampler": "samplers",
    "samplers": "sampler",
    "classifier": "classifiers",
    "classifiers": "classifier",
}


def made_quick(config: Node) -> Node:
    """One repeat of three folds, which keep the config's `time` and `copies`."""
    entries = config.mapping()
    cv = Node.of({"folds": 3, "repeats": 1}, "--quick", "cv")
    if "cv" in entries and isinstance(entries["cv"].value, dict):
        cv.value.update({key: node for key, node in entries["cv"].value.items() if key in ("time", "copies")})
        if "time" in cv.value and (folds := entries["cv"].value.get("folds")) and folds.value in (1, 2):
            cv.value["folds"] = folds  # more periods might lack a class
    return config.holding(entries | {"cv": cv})


def overridden(config: Node, setting: str) -> Node:
    """Apply `KEY=VALUE`, where the key is a dotted path and the value is YAML."""
    key, equals, text = setting.partition("=")
    path = key.strip().split(".")
    where = f"--set {key}"
    if not equals or not all(path) or len(path) > MAX_DEPTH:
        raise InputError(f"--set {setting}: write KEY=VALUE, as in --set cv.repeats=2.")
    value = parse_yaml(os.fsencode(text), lambda _: where, (Path(), *config.folders))
    entries = config.mapping()
    if (other := _OTHER_SPELLING.get(path[0])) in entries and path[0] not in entries:
        entries[path[0]] = entries.pop(str(other))
    return _with(config.holding(entries), path, value)


def _with(node: Node, path: list[str], value: Node) -> Node:
    """A copy with `value` at `path`. Nothing is changed in place, since aliases share nodes."""
    if not path:
        return replace(value, key=node.key)
    if isinstance(node.value, list):
        items = node.items()
        if len(items) == 1 and not path[0].isdecimal():
            path = ["0", *path]
        if not path[0].isdecimal() or int(path[0]) >= len(items):
            value.refuse(f"`{node.key}` is a list, so '{path[0]}' should be a position below {len(items)}.")
        items[int(path[0])] = _with(items[int(path[0])], path[1:], value)
        return node.holding(items)
    if isinstance(node.value, dict):
        entries = node.mapping()
    else:  # a bare name is short for a mapping
        entries = {} if node.value is None else {"path" if node.key == "datasets" else "use": node}
    # The name of a method, or a key of a search space, may itself hold dots.
    lengths = (length for length in range(len(path), 0, -1) if ".".join(path[:length]) in entries)
    length = next(lengths, len(path) if node.key == "space" else 1)
    key = ".".join(path[:length])
    entries[key] = _with(entries.get(key) or replace(value.holding(None), key=key), path[length:], value)
    return node.holding(entries)
