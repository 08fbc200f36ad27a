"""`sweep:` turns one step into several, one for each combination of values."""

from dataclasses import replace
from itertools import product
from math import prod

from imbench.experiment.config.node import Node

MAX_METHODS = 2_000

Variant = tuple[Node, list[tuple[str, Node]]]
"""A node without sweeps, and the parameter and value of each choice that was made in it."""


def variants(node: Node) -> list[Variant]:
    """Sweeps in steps inside the step count too."""
    if not isinstance(node.value, dict) or "use" not in node.value:
        return [(node, [])]
    entries = node.mapping()
    sweep = entries.pop("sweep", None)
    options = {key: variants(inner) for key, inner in entries.items()}
    for key, values in sweep.mapping().items() if sweep else ():
        if key in entries:
            values.refuse(f"'{key}' is both set and swept. Keep one.")
        options[key] = [
            (variant, [(key, value), *chosen]) for value in values.some_items() for variant, chosen in variants(value)
        ]
    check_count(node, prod(map(len, options.values())))
    return [
        (
            node.holding({key: replace(inner, key=key) for key, (inner, _) in zip(options, combination, strict=True)}),
            [choice for _, chosen in combination for choice in chosen],
        )
        for combination in product(*options.values())
    ]


def check_count(node: Node, methods: int) -> None:
    if methods > MAX_METHODS:
        node.refuse(f"this makes {methods:,} methods, over the limit of {MAX_METHODS:,}. Use fewer values, or `tune`.")


def shown(value: Node) -> str:
    """A swept value as it stands in a method's name."""
    if isinstance(value.value, dict) and "use" in value.value:
        return shown(value.value.get("label") or value.value["use"])
    return value.typed or str(value.value if isinstance(value.value, str) else value.plain())
