"""`imbench fetch`: bring the catalog's data sets."""

from collections import Counter
from pathlib import Path

import click

from imbench.errors import InputError


@click.command("fetch")
@click.argument("collection", type=click.Choice(["keel", "uci"]))
@click.argument("names", metavar="[NAME]...", nargs=-1)
@click.option("--from", "origin", metavar="PATH_OR_URL", help="Use only this folder, zip, wheel or base URL.")
@click.option(
    "--dest",
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder to write to.  [default: datasets/keel or datasets/uci]",
)
def command(collection: str, names: tuple[str, ...], origin: str | None, dest: Path | None) -> None:
    """Download KEEL or UCI data sets.

    A NAME is a set or a suite: all, and for KEEL also low, high and multi. `fetch keel` brings the 100 sets of two
    classes by default, and `fetch keel multi` the 15 of more, each with its 5-fold partitions.
    """
    from imbench.data.catalog import entries as catalog
    from imbench.data.catalog.fetching import choose, fetch
    from imbench.data.catalog.origins import Origins

    if collection == "uci" and not names:
        raise InputError("Name the UCI sets to fetch, or say `all`. `imbench list datasets` shows them.")
    entries = choose(collection, names or ["all"])
    origins = Origins(origin)
    folder = dest or catalog.fetch_folder(collection)
    states: Counter[str] = Counter()
    without_partitions = 0
    for number, entry in enumerate(entries, 1):
        click.echo(f"[{number}/{len(entries)}] {entry.name}: ", err=True, nl=False)
        outcome = fetch(entry, origins, folder)
        click.echo(" ".join([f"{outcome.state}.", *outcome.remarks]), err=True)
        states[outcome.state] += 1
        without_partitions += outcome.lacks_partitions
    counts = ", ".join(f"{count} {state}" for state, count in states.items())
    click.echo(f"{folder}: {counts}{f', {without_partitions} without partitions' if without_partitions else ''}.")
    if folder.resolve() not in [known.resolve() for known in catalog.folders(collection)]:
        click.echo(f"To use these sets by name, set IMBENCH_DATA to {folder.resolve()}.", err=True)
    if states["failed"]:
        click.echo("Run the command again to retry, or give a copy of the files with --from.", err=True)
        raise SystemExit(1)
