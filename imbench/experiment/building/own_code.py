"""The fingerprint of a user's step, from what its import was seen to do."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from imbench.experiment.building.gathering import gather
from imbench.experiment.building.session_values import Values, imported_here, set_in_session, values_of
from imbench.experiment.code.fingerprint import Code
from imbench.experiment.code.objects import Inspection
from imbench.experiment.code.outline import absolute_imports, outline_of
from imbench.experiment.code.own import Recipe
from imbench.experiment.code.sources import Source
from imbench.experiment.code.workspace import Workspace
from imbench.experiment.observing.observations import FILE, labelled
from imbench.experiment.running.processes.entering import seen_at_import


def code_of(recipe: Recipe, inspection: Inspection) -> Code:
    """Import the recipe's modules, and complete its sources with what that showed."""
    held = imported_here(recipe.sources)
    first = replace(recipe.sources, roots=tuple(dict.fromkeys((*recipe.sources.roots, *held))), values=(), seen={})
    found, seen, fresh = replace(recipe, sources=first).ask(partial(_imported, first.modules, first.folders, held))
    sources, own = replace(first, modules=found), dict(inspection.code)
    for name in imported_here(sources):
        if name in fresh:
            carrier, hashes = set_in_session(name, fresh[name])
            sources, own = sources | carrier, own | hashes
    files = {FILE + source.path for source in sources.modules.values()}
    sources.seen = {phrase: state for phrase, state in seen.items() if phrase not in files}
    recipe.sources = sources
    named = {*sources.roots, *inspection.modules}
    for name, source in sources.modules.items():
        named.update(absolute_imports(source.text, name, source.path))
        file = name.replace(".", "/") + ("/__init__.py" if source.path.endswith("__init__.py") else ".py")
        own[file] = outline_of(source.text).digest
    packages = {name.partition(".")[0] for name in named} - sources.modules.keys()
    workspace = Workspace((sources,), frozenset(inspection.code))
    return Code.of_packages(packages) | Code(own=own | labelled(sources.seen), workspace=workspace)


def _imported(
    named: dict[str, Source], folders: Sequence[str], held: list[str]
) -> tuple[dict[str, Source], dict[str, str], dict[str, Values]]:
    """In the worker: the modules, with those of a computed name or another folder; all else read; the values."""
    seen, names = seen_at_import()
    found = gather(names, [Path(folder) for folder in folders]) if set(names) - set(named) else {}
    return found | named, seen, {name: values_of(name) for name in held}
