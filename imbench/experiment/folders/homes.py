"""Which folder under results/ is a config's own: NAME, or NAME.2 and so on where a namesake came first."""

import glob
from contextlib import suppress
from itertools import count
from pathlib import Path

from imbench.errors import InputError
from imbench.experiment.config import Configs
from imbench.experiment.folders import paths
from imbench.experiment.folders.origin import config_path
from imbench.results.origin import Origin
from imbench.results.store import Store
from imbench.results.tenants import Tenant, tenants_of


def is_run_of(configs: Configs, origin: Origin, folder: Path) -> bool:
    """Whether this run came from this file or shipped config, however it was edited since."""
    if configs.shipped or configs.path is None:
        return (origin.kind, origin.config) == ("shipped", configs.shipped)
    if origin.kind != "file":
        return False
    was_moved = origin.text == configs.text and not paths.is_far(origin.config) and not config_path(origin, folder)
    return was_moved or paths.leads_to(origin.config, folder, configs.path)


def continues(configs: Configs, new: Tenant, old: Tenant, folder: Path) -> bool:
    """Whether the new run takes the old one's place. A dict has no path, so it is known by what it holds."""
    if configs.path:
        return is_run_of(configs, old.origin, folder)
    if old.origin.kind != "dict":
        return False
    before, now = ({way: stamp.digest for way, stamp in each.origin.data.items()} for each in (old, new))
    has_edited_data = old.settings == new.settings and before.keys() == now.keys() and before != now
    return old.identities <= new.identities or has_edited_data


def home_of(configs: Configs, new: Tenant | None = None) -> Path:
    """The folder in which the config has run, or else a free one. A dict needs `new`, the run that it would make."""
    tenants = {folder: tenants_of(folder) for folder in _namesakes(configs)}
    own = [(folder, old) for folder in tenants for old in tenants[folder] if _belongs_with(configs, new, old, folder)]
    if own:
        return max(own, key=lambda pair: _closeness(configs, *pair))[0]
    first = configs.default_folder
    if not tenants.get(first) and _is_unnamed_or_called(configs.name, first):
        return first
    return next(folder for n in count(2) if not (folder := first.with_name(f"{first.name}.{n}")).exists())


def lender_of(configs: Configs, new: Tenant) -> Path | None:
    """An edited dict gets a new folder, and starts from a copy of the cells that it shares with an earlier one."""
    shared = {
        folder: len(old.identities & new.identities)
        for folder in _namesakes(configs)
        for old in tenants_of(folder)
        if old.origin.kind == new.origin.kind == "dict" and old.identities & new.identities
    }
    return max(reversed(shared), key=shared.__getitem__, default=None)


def _namesakes(configs: Configs) -> list[Path]:
    first = configs.default_folder
    others = (path for path in first.parent.glob(f"{glob.escape(first.name)}.*") if path.suffix[1:].isdecimal())
    return [first, *sorted((path for path in others if path.stem == first.name), key=lambda p: int(p.suffix[1:]))]


def _belongs_with(configs: Configs, new: Tenant | None, old: Tenant, folder: Path) -> bool:
    if old.name != configs.name:
        return False
    if configs.path:
        return is_run_of(configs, old.origin, folder)
    if "name" in configs.experiments[0].entries:
        return old.origin.kind == "dict"
    return new is not None and continues(configs, new, old, folder)


def _closeness(configs: Configs, folder: Path, old: Tenant) -> tuple[bool, int]:
    """A config's own run comes before that of a moved twin, and a dict continues the largest that it holds."""
    if configs.path:
        return paths.leads_to(old.origin.config, folder, configs.path), 0
    return True, len(old.identities)


def _is_unnamed_or_called(name: str, folder: Path) -> bool:
    """A folder of format 1 knows no config, but it does know a name."""
    with suppress(InputError):
        return Store(folder).read_manifest().name == name
    return True
