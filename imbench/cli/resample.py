"""`imbench resample`: balance a file, and write it out."""

from pathlib import Path
from typing import Any

import click

from imbench.cli.data_options import data_options, given
from imbench.errors import InputError

_PLOT_SUFFIXES = (".png", ".pdf", ".svg")


@click.command("resample")
@click.argument("source", metavar="INPUT")
@click.argument("output", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--sampler", required=True, metavar="NAME", help="From `imbench list samplers`, or ./file.py:Class.")
@click.option("--set", "settings", metavar="KEY=VALUE", multiple=True, help="A parameter, or `scale` or `seed`.")
@click.option("--plot", type=click.Path(dir_okay=False, path_type=Path), help="Draw old and new rows: png, pdf or svg.")
@data_options
def command(
    source: str, output: Path, sampler: str, settings: tuple[str, ...], plot: Path | None, **options: Any
) -> None:
    """Write balanced data, with the input's columns, labels and units.

    OUTPUT's extension sets the format: csv, tsv, data, dat (KEEL), arff, xlsx or parquet. The result is for training
    only. To find out whether a sampler helps, use `imbench run`, which resamples inside each fold.
    """
    from imbench.data.columns.roles import Roles
    from imbench.data.formats.rebuilding import label_codes, rebuild
    from imbench.data.formats.writing import check_format, write_rows
    from imbench.data.loading import load_with_table
    from imbench.data.sources import locate
    from imbench.experiment.resampling import read_request, resample_whole
    from imbench.experiment.scatter import project

    check_format(output)
    if plot and plot.suffix.lower() not in _PLOT_SUFFIXES:
        raise InputError(f"{plot}: a plot's name must end in {', '.join(_PLOT_SUFFIXES)}.")
    located = locate(source, Path())
    if output.exists() and any(output.samefile(path) for path in located.paths):
        raise InputError(f"{output}: is the input, which would be lost. Name another file.")
    request = read_request(sampler, settings)
    encoding, sheet = options.pop("encoding"), options.pop("sheet")
    dataset, table = load_with_table(located, Roles(**given(options)), encoding, sheet, as_text=True)
    whole = resample_whole(dataset, request.step.estimator, request.scale, request.seed)
    kept, donors = whole.resampling.kept, whole.label_donors(label_codes(table, dataset))
    try:
        write_rows(rebuild(table, dataset, kept, whole.added_in_units(), donors), output)
        if plot:
            from imbench.report.figures.scatter import save_scatter

            save_scatter([project(dataset, whole, request.step.label)], plot)
    except OSError as error:
        folder = Path(error.filename or output).parent
        raise InputError(f"{folder}: cannot be written to ({error.strerror}). Name another place.") from None
    for note in (*dataset.notes, *(f"{phrase}." for phrase in whole.notes.fallbacks)):
        click.echo(note, err=True)
    positives = int(dataset.y[kept].sum() + whole.resampling.added_labels.sum())
    rows, counts = len(kept) + len(whole.resampling.added), whole.notes.counts
    click.echo(
        f"{output}: {positives} positive rows ({dataset.positive_label}) and {rows - positives} negative. "
        f"{request.step.label} made {counts['rows_made']} and dropped {counts['rows_dropped']}."
    )
