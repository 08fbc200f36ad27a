"""What the catalog adds to a loaded set: the roles in a UCI file, known errors, and the family."""

from dataclasses import replace
from pathlib import Path

from imbench.data.catalog import entries as catalog
from imbench.data.columns.roles import Roles
from imbench.data.dataset import Dataset
from imbench.data.formats.packing import unpacked_path
from imbench.data.formats.table import RawTable, find_column, quoted


def entry_of_file(path: Path) -> catalog.KnownSet | None:
    """The UCI set that has a file of this name. Such a file does not say which column is the class."""
    uci = (entry for entry in catalog.entries().values() if entry.collection == "uci")
    name = unpacked_path(path).name.casefold()
    return next((entry for entry in uci if name in map(str.casefold, entry.files)), None)


def catalog_roles(entry: catalog.KnownSet, table: RawTable, given: Roles, by_name: bool) -> Roles:
    """Fill in what the user left open. Only a set that was asked for by name gets the usual positive class."""
    details = entry.details
    if details.get("rows_from") == "shipped" and table.inputs is None:  # these copies lack KEEL's `@inputs` line
        table.inputs = list(range(len(table.names) - 1))
    if entry.collection != "uci" or table.format == "keel" or len(table.names) != int(details["columns"]):
        return given
    if not by_name and table.format != details["format"]:
        return given
    target = int(details["target"])
    if given.target is not None and find_column(table.names, given.target) != target:
        return given
    claimed = {find_column(table.names, column) for column in (*given.keep, given.groups) if column is not None}
    drop = [int(position) for position in details["drop"].split() if int(position) not in claimed]
    if not by_name:
        left_out = f" Left out: {', '.join(quoted(table.names[position]) for position in drop)}." if drop else ""
        table.notes.append(f"As in UCI's file of this name, the class is {quoted(table.names[target])}.{left_out}")
    roles = replace(
        given,
        target=target,
        drop=[*given.drop, *drop],
        categorical=[*given.categorical, *map(int, details["categorical"].split())],
    )
    if by_name and given.positive is None and given.negative is None and given.classes is None:
        return replace(roles, positive=details["positive"].split())
    return roles


def with_catalog_facts(dataset: Dataset, entry: catalog.KnownSet | None, given: Roles) -> Dataset:
    """A file of the user's is known too, if it holds the very rows of a catalog set."""
    if entry is None:
        alike = (each for each in catalog.entries().values() if (each.rows, each.features) == dataset.X.shape)
        same = [each for each in alike if dataset.fingerprint.startswith(each.fingerprint)]
        if not same:
            return dataset
        entry = next((each for each in same if each.name == dataset.name), same[0])
    elif given == Roles() and not dataset.fingerprint.startswith(entry.fingerprint):
        note = f"{dataset.source} is not the published {entry.name}. Delete it, and run `{entry.fetch_command}`."
        return replace(dataset, notes=(*dataset.notes, note))
    notes = (entry.note, *dataset.notes) if entry.note else dataset.notes
    return replace(dataset, notes=notes, family=entry.family, collection=entry.collection)
