"""A report in any format."""

import io
import os
from pathlib import Path
from typing import BinaryIO

from imbench.errors import InputError
from imbench.files import writing
from imbench.report.figures.gallery import Gallery
from imbench.report.folder import ReportFolder
from imbench.report.formats import html, json, latex, markdown, text
from imbench.report.formats.csv import write_csv
from imbench.report.records import Level
from imbench.report.scores import StoredRun
from imbench.report.sections import full_report
from imbench.report.sources import source_of_run


def export_to_file(run: StoredRun, kind: str, level: Level, output: Path) -> None:
    target, folder = output.resolve(), run.store.folder.resolve()
    if output.is_dir():
        raise InputError(f"{output}: this is a folder. Give --output a file's name.")
    if target == folder / "manifest.json" or target.is_relative_to(folder / "cells"):
        raise InputError(f"{output}: this would overwrite the run itself. Choose another --output.")
    with writing(output) as stream:
        export(run, kind, level, stream, output)
    if target == folder / "report.md":  # still ours, so the next run renews it
        ReportFolder(folder).record(target, target.read_bytes())


def export_workbook(run: StoredRun, level: Level) -> Path:
    """Into the run's folder, since a workbook cannot go to a terminal."""
    folder, stream = ReportFolder(run.store.folder), io.BytesIO()
    path = folder.place("report.xlsx" if level == "summary" else f"report-{level}.xlsx")
    export(run, "xlsx", level, stream, path)
    folder.write(path, stream.getvalue(), source_of_run(run))
    return path


def export(run: StoredRun, kind: str, level: Level, stream: BinaryIO, output: Path | None) -> None:
    """Write the report to `stream`, which is the file `output` or standard output."""
    if kind == "csv":
        wrapper = io.TextIOWrapper(stream, encoding="utf-8", newline="")
        write_csv(run, level, wrapper)
        wrapper.detach()
    elif kind == "xlsx":
        from imbench.report.formats import xlsx, xlsx_rows

        stream.write(xlsx.render(run) if level == "summary" else xlsx_rows.render(run, level))
    else:
        stream.write(_document(run, kind, output).encode())


def _document(run: StoredRun, kind: str, output: Path | None) -> str:
    if kind == "json":
        return json.render(run)
    if kind == "text":
        return text.render(full_report(run))
    # Markdown and LaTeX on a terminal are for their tables, and should not wait for figures.
    draws = (kind == "html" or output is not None) and os.access(run.store.folder, os.W_OK)
    blocks = full_report(run, Gallery(ReportFolder(run.store.folder), "all" if draws else "none").blocks)
    if kind == "html":
        return html.render(blocks)
    return (latex if kind == "latex" else markdown).render(blocks, output.parent if output else Path())
