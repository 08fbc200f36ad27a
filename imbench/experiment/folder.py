"""Taking a folder for a run, without harm to files that imbench did not write."""

import re
import time
from contextlib import suppress

from imbench.errors import InputError
from imbench.results.manifest import Manifest
from imbench.results.store import NewerFormatError, Store

_UNFINISHED = re.compile(r"\.imbench-[0-9a-f]{32}\.tmp")
_OUTPUTS = ("manifest.json", "report.md", "summary.csv")
_ABANDONED_AFTER_SECONDS = 3600


def inspect_folder(store: Store) -> Manifest | None:
    """Return the last run's manifest. Refuse a folder in which a run would overwrite someone's file."""
    folder = store.folder
    try:
        for path in (folder / "cells", folder / "figures", folder, *folder.parents):
            if path.exists() and not path.is_dir():
                raise InputError(f"{path}: is a file, where the run needs a folder. Name another with --out.")
        previous = _previous_manifest(store)
        ours = previous is not None or store.cell_paths()
        taken = [] if ours else [path for path in map(folder.joinpath, _OUTPUTS) if path.exists()]
    except OSError as error:
        raise InputError(f"{folder}: cannot be used ({error.strerror}). Name another folder with --out.") from None
    if taken:
        raise InputError(
            f"{taken[0]}: a run would overwrite it, and this is not a run's folder. Name another with --out."
        )
    return previous


def _previous_manifest(store: Store) -> Manifest | None:
    try:
        return store.read_manifest()
    except NewerFormatError:
        raise
    except InputError:
        return None


def claim_folder(store: Store, manifest: Manifest, fresh: bool) -> None:
    """Write the manifest. `fresh` deletes the stored cells."""
    try:
        store.write_manifest(manifest)
        for cell in store.cell_paths() if fresh else ():
            cell.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(
            f"{store.folder}: cannot be written ({error.strerror}). Free some space, or use --out."
        ) from None
    for path in store.folder.glob("cells/.imbench-*"):
        # A recent one may belong to another run that is writing it now.
        with suppress(OSError):
            if _UNFINISHED.fullmatch(path.name) and time.time() - path.stat().st_mtime > _ABANDONED_AFTER_SECONDS:
                path.unlink()
