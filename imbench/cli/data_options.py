"""The options with which describe, init and resample say what a config's `datasets:` entry would."""

from collections.abc import Callable
from typing import Any

import click

_OPTIONS = (
    click.option("--target", metavar="COLUMN", help="The class column: a name, or a position from 0."),
    click.option(
        "--positive", metavar="LABEL", multiple=True, help="The positive class, or none.  [default: the rarer of two]"
    ),
    click.option("--negative", metavar="LABEL", multiple=True, help="The negative class.  [default: all the others]"),
    click.option("--classes", metavar="LABEL", multiple=True, help="A class to tell apart.  [default: all]"),
    click.option(
        "--groups", metavar="COLUMN", help="What ties rows together, such as the patient, or none.  [default: found]"
    ),
    click.option("--drop", metavar="COLUMN", multiple=True, help="Leave this column out."),
    click.option("--keep", metavar="COLUMN", multiple=True, help="Use this column, though it would be left out."),
    click.option("--categorical", metavar="COLUMN", multiple=True, help="This column's numbers are codes."),
    click.option("--missing", metavar="MARKER", multiple=True, help="This marks a missing cell: n/a or -999, say."),
    click.option("--sheet", metavar="NAME", help="Of an xlsx workbook.  [default: the largest]"),
    click.option("--encoding", metavar="NAME", help="Such as cp1252 or gbk.  [default: UTF-8]"),
)


def data_options(function: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(_OPTIONS):
        function = option(function)
    return function


def given(options: dict[str, Any]) -> dict[str, Any]:
    """The options that were used, as `load_dataset` takes them."""
    return {key: value for key, value in options.items() if value not in (None, ())}
