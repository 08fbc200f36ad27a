"""An audit in any format, and the files that it leaves in its folder."""

import csv
import io
import json
from pathlib import Path
from typing import Any

from imbench.auditing.answer import CAUTION, answer
from imbench.auditing.comparison import Comparison
from imbench.auditing.pictures import pictures
from imbench.auditing.sections import document, meanings, opening, parts
from imbench.files import as_spreadsheet_text
from imbench.report.document import Block, Heading, Paragraph
from imbench.report.folder import ReportFolder
from imbench.report.formats import html, latex, markdown, text

Records = tuple[list[str], list[tuple[Any, ...]]]
"""The names of the columns, and the rows."""


def score_records(comparisons: list[Comparison]) -> Records:
    rows = [list(comparison.rows()) for comparison in comparisons]
    return _joined(comparisons, ["dataset", "method", "metric", "protocol", "mean"], rows)


def claim_records(comparisons: list[Comparison]) -> Records:
    rows = [
        [
            (finding.claim, protocol, finding.result, finding.found)
            for protocol, findings in comparison.findings.items()
            for finding in findings
        ]
        for comparison in comparisons
    ]
    return _joined(comparisons, ["claim", "protocol", "result", "found"], rows)


def _joined(comparisons: list[Comparison], columns: list[str], rows: list[list[Any]]) -> Records:
    """A study's rows begin with their experiment, as in its report."""
    if not comparisons[0].manifest.study:
        return columns, rows[0]
    names = [comparison.sound.experiment.name for comparison in comparisons]
    return ["experiment", *columns], [(name, *row) for name, own in zip(names, rows, strict=True) for row in own]


def write_audit(comparisons: list[Comparison], place: Path) -> str:
    """Write audit.md, audit.csv and figures/, and return the short form as plain text."""
    blocks = document(comparisons, {}, short=True)
    for name, kind in (("audit.md", "markdown"), ("audit.csv", "csv")):
        path = write_in_place(comparisons, kind, place, name)
        if path.name != name:
            blocks.append(Paragraph(f"{name} is not as imbench wrote it, so it was kept. The new one is {path.name}."))
    return text.render(blocks)


def remove_documents(place: Path) -> None:
    """Ours only. An audit that is interrupted then leaves no numbers of an earlier one."""
    folder = ReportFolder(place)
    for path in place.glob("audit*.*"):
        if folder.source_of(path):
            path.unlink(missing_ok=True)


def write_in_place(comparisons: list[Comparison], kind: str, place: Path, name: str) -> Path:
    content, folder = render(comparisons, kind, place, place), ReportFolder(place)
    path = folder.place(name)
    folder.write(path, content)
    return path


def render(comparisons: list[Comparison], kind: str, place: Path, home: Path) -> bytes:
    """`place` is the audit's folder, and `home` is where the document will lie, for the links to figures."""
    if kind in _PLAIN:
        return _PLAIN[kind](comparisons)
    blocks = document(comparisons, pictures(comparisons, ReportFolder(place)))
    if kind == "html":
        return html.render(blocks).encode()
    return (latex if kind == "latex" else markdown).render(blocks, home).encode()


def _csv(comparisons: list[Comparison]) -> bytes:
    columns, rows = score_records(comparisons)
    stream = io.StringIO()
    spelt = ([*map(as_spreadsheet_text, names), mean] for *names, mean in rows)
    csv.writer(stream, lineterminator="\n").writerows([columns, *spelt])
    return stream.getvalue().encode()


def _json(comparisons: list[Comparison]) -> bytes:
    manifest = comparisons[0].manifest
    answers = {comparison.sound.experiment.name: answer(comparison) for comparison in comparisons}
    content = {
        "name": manifest.name,
        "answer": answers if manifest.study else answer(comparisons[0]),
        "caution": CAUTION,
    }
    for key, (columns, rows) in (("summary", score_records(comparisons)), ("claims", claim_records(comparisons))):
        content[key] = [dict(zip(columns, row, strict=True)) for row in rows]  # type: ignore[misc]
    return (json.dumps(content, ensure_ascii=False, indent=1, allow_nan=False) + "\n").encode()


def _xlsx(comparisons: list[Comparison]) -> bytes:
    from imbench.report.formats.xlsx import workbook

    sheets: dict[str, list[Block]] = {}
    for comparison in comparisons:
        for name, blocks in ({"Answer": opening(comparison)} | parts(comparison)).items():
            sheets.setdefault(name, []).extend([Heading(comparison.sound.title, 1), *blocks])
    return workbook(sheets | {"Protocols": [meanings(comparisons)]}, *score_records(comparisons))


_PLAIN = {
    "csv": _csv,
    "json": _json,
    "xlsx": _xlsx,
    "text": lambda comparisons: text.render(document(comparisons, {})).encode(),
}
"""The formats without figures."""
