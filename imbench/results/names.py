"""The words by which a user may name a method: as the tables spell it, or as the CSV does."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, TypeVar

from imbench.errors import as_known

if TYPE_CHECKING:  # the manifest holds claims, which use this
    from imbench.results.manifest import MethodRecord

Meaning = TypeVar("Meaning")


def spelt_as(word: str, known: Mapping[str, Meaning]) -> Meaning | None:
    """What `word` stands for, also in another case or as papers write it. None if that is nothing, or unclear."""
    if word in known:
        return known[word]
    meanings = [meaning for name, meaning in known.items() if as_known(word, [name]) == name]
    return meanings[0] if meanings and all(each == meanings[0] for each in meanings) else None


def method_names(methods: Sequence["MethodRecord"]) -> dict[str, str]:
    """Each spelling to the method's name."""
    return {method.label: method.name for method in methods} | {method.name: method.name for method in methods}


def control_names(methods: Sequence["MethodRecord"]) -> dict[str, str]:
    """As `method_names`, and each sampler of the grid to its first method, which stands for the others."""
    samplers = {
        grid[0]: method.name for method in reversed(methods) for grid in (method.grid, method.typed_grid) if grid
    }
    return samplers | method_names(methods)
