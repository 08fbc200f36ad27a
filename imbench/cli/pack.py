"""`imbench pack`"""

from pathlib import Path

import click

from imbench.report.prose.words import plural


@click.command("pack")
@click.argument("run")
@click.argument("output", metavar="OUTPUT.zip", type=click.Path(path_type=Path))
@click.option("--no-data", is_flag=True, help="Leave your own data files out.")
def command(run: str, output: Path, no_data: bool) -> None:
    """Zip what a reviewer needs to run a study again.

    RUN is a run's folder, its name, or its config. The zip holds the configs, your own code and data, the versions and
    the report. Unpacked, `imbench run FOLDER` runs it.
    """
    from imbench.cli.stored_runs import find_run
    from imbench.experiment.packing.api import pack

    folder, config = find_run(run)
    packed = pack(folder, output, data=not no_data, config=config)
    click.echo("\n".join(name for name in packed.files if not name.startswith("report/")))
    for lack in packed.lacks:
        click.echo(f"Not packed: {lack}.", err=True)
    click.echo(f"Wrote {output}: {plural(len(packed.files), 'file')}, with the report.", err=True)
