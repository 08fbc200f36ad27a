"""Nodes to YAML that reads back as the same config. A value stays as it was typed, so the label 01 stays 01."""

import math
from collections.abc import Iterator

import yaml

from imbench.experiment.config.node import Node
from imbench.experiment.config.yaml_reader import scalar

_MEAN_MORE_UNQUOTED = ("yes", "no", "on", "off", "none", "<<")


class HoldsObject(Exception):
    """A config from Python has a value that no file can hold."""


def yaml_of(entries: dict[str, Node]) -> str:
    start = yaml.StreamStartEvent(), yaml.DocumentStartEvent()
    end = yaml.DocumentEndEvent(), yaml.StreamEndEvent()
    return str(yaml.emit([*start, *_events(Node(entries, ""), 0), *end], allow_unicode=True, width=120))


def _events(node: Node, depth: int) -> Iterator[yaml.Event]:
    if isinstance(node.value, dict):
        yield yaml.MappingStartEvent(None, None, True, flow_style=depth > 1)
        for name, inner in node.value.items():
            yield _text(name) if isinstance(inner.key, str | None) else _scalar(name)
            yield from _events(inner, depth + 1)
        yield yaml.MappingEndEvent()
    elif isinstance(node.value, list):
        yield yaml.SequenceStartEvent(None, None, True, flow_style=depth > 1)
        for inner in node.value:
            yield from _events(inner, depth + 1)
        yield yaml.SequenceEndEvent()
    elif node.typed or node.value is None:
        yield _scalar(node.typed or "null")
    elif isinstance(node.value, str):
        yield _text(node.value)
    elif type(node.value) in (bool, int, float) and not math.isnan(node.value):
        yield _scalar(repr(node.value).replace("inf", ".inf"))
    else:
        raise HoldsObject


def _text(text: str) -> yaml.Event:
    return _scalar(text, None if scalar(text) == text and text.lower() not in _MEAN_MORE_UNQUOTED else '"')


def _scalar(text: str, style: str | None = None) -> yaml.Event:
    return yaml.ScalarEvent(None, None, (True, True), text, style=style)
