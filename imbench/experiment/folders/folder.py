"""Taking a folder for a run, without harm to other configs' cells or to files that imbench did not write."""

import re
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from imbench.errors import InputError
from imbench.files import replacing
from imbench.results.audit_mark import refuse_audit_folder
from imbench.results.manifest import Manifest
from imbench.results.store import NewerFormatError, Store
from imbench.results.tenants import Tenant, tenants_of

_UNFINISHED = re.compile(r"\.imbench-[0-9a-f]{32}\.tmp")
_OUTPUTS = ("manifest.json", "report.md", "summary.csv")
_ABANDONED_AFTER_SECONDS = 3600


def inspect_folder(store: Store) -> Manifest | None:
    """Return the last run's manifest. Refuse a folder in which a run would overwrite someone's file."""
    folder = store.folder
    refuse_audit_folder(folder)
    try:
        for path in (folder / "cells", folder / "figures", folder, *folder.parents):
            if path.exists() and not path.is_dir():
                raise InputError(f"{path}: is a file, where the run needs a folder. Name another with --out.")
        previous = manifest_in(folder)
        ours = previous is not None or store.cell_paths() or tenants_of(folder)
        taken = [] if ours else [path for path in map(folder.joinpath, _OUTPUTS) if path.exists()]
    except OSError as error:
        raise InputError(f"{folder}: cannot be used ({error.strerror}). Name another folder with --out.") from None
    if taken:
        raise InputError(
            f"{taken[0]}: a run would overwrite it, and this is not a run's folder. Name another with --out."
        )
    return previous


def manifest_in(folder: Path) -> Manifest | None:
    try:
        return Store(folder).read_manifest()
    except NewerFormatError:
        raise
    except InputError:
        return None


@contextmanager
def writing_to(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if isinstance(error, PermissionError) and error.filename and Path(error.filename).is_file():
            raise  # it is one file, which may be open in Excel
        raise InputError(f"{folder}: cannot be written ({error.strerror}). Free some space, or use --out.") from None


def discard_cells(store: Store, own: Tenant, others: list[Tenant]) -> None:
    """All of them; or in a shared folder, those that only this config names."""
    only_ours = own.identities.difference(*(other.identities for other in others))
    for path in store.cell_paths():
        if not others or _identity(path) in only_ours:
            path.unlink(missing_ok=True)


def copy_cells(lender: Store, store: Store, own: Tenant) -> None:
    for path in lender.cell_paths():
        if _identity(path) in own.identities:
            with replacing(store.folder / "cells" / path.name) as temporary:
                shutil.copy2(path, temporary)


def _identity(cell: Path) -> str:
    return cell.name.partition("-")[0]


def remove_abandoned(store: Store) -> None:
    for path in store.folder.glob("cells/.imbench-*"):
        # A recent one may belong to another run that is writing it now.
        with suppress(OSError):
            if _UNFINISHED.fullmatch(path.name) and time.time() - path.stat().st_mtime > _ABANDONED_AFTER_SECONDS:
                path.unlink()
