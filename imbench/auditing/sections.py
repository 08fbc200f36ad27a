"""What an audit's document holds, and in which order."""

import numpy as np

from imbench.auditing.answer import CAUTION, MEANINGS, answer
from imbench.auditing.comparison import Comparison
from imbench.auditing.protocols import SOUND
from imbench.report.document import Block, Bullets, Entry, Heading, Number, Paragraph, Picture, Table
from imbench.report.prose.claims import Finding
from imbench.report.prose.words import plural
from imbench.report.tables.layout import is_large, number_style

_DASH = "A dash: the protocol does not concern the method, or a result is lacking."
_DETAILS = ("What each claim rests on", "Scores by data set")


def document(comparisons: list[Comparison], pictures: dict[str, Picture], short: bool = False) -> list[Block]:
    """`pictures` go by the experiment's name. The `short` form is for a terminal."""
    manifest = comparisons[0].manifest
    blocks: list[Block] = [Heading(f"Audit of {manifest.name}", 1)]
    for comparison in comparisons:
        if manifest.study:
            blocks.append(Heading(comparison.sound.title, 2))
        blocks += opening(comparison)
        if picture := pictures.get(comparison.sound.experiment.name):
            blocks.append(picture)
        for name, part in parts(comparison).items():
            if not (short and name in _DETAILS):
                blocks += [Heading(name, 3 if manifest.study else 2), *part]
    return [*blocks, Heading("The protocols", 2), meanings(comparisons)]


def opening(comparison: Comparison) -> list[Block]:
    return [Bullets(answer(comparison)), Paragraph(CAUTION)]


def meanings(comparisons: list[Comparison]) -> Bullets:
    used = {protocol for comparison in comparisons for protocol in comparison.scores}
    return Bullets([f"{name}: {meaning}" for name, meaning in MEANINGS.items() if name in used])


def parts(comparison: Comparison) -> dict[str, list[Block]]:
    metrics = [metric for metric in comparison.sound.metrics if len(comparison.protocols(metric)) > 1]
    has_claims = bool(comparison.sound.experiment.claims)
    named: dict[str, list[Block]] = {
        "Scores": [_overall(comparison, metric) for metric in metrics],
        "Claims": [_claims(comparison)] if has_claims else [],
        "Failed fits": _failures(comparison),
        _DETAILS[0]: [_grounds(comparison)] if has_claims else [],
        _DETAILS[1]: _by_dataset(comparison, metrics),
    }
    return {name: blocks for name, blocks in named.items() if blocks}


def _overall(comparison: Comparison, metric: str) -> Table:
    sound, protocols = comparison.sound, comparison.protocols(metric)
    standing = sound.standing(metric)
    values = np.column_stack([comparison.overall(protocol, metric) for protocol in protocols])
    rows: list[list[Entry]] = [
        [method, *_numbers(row, number_style(standing))] for method, row in zip(sound.labels, values, strict=True)
    ]
    where = f"on {sound.datasets[0]}" if len(sound.datasets) == 1 else f"over {plural(len(standing.sets), 'data set')}"
    notes = [_DASH] if np.isnan(values).any() else []
    return Table(f"Mean {standing.metric.heading} {where}, and its gap", ["Method", *protocols], rows, notes=notes)


def _numbers(values: np.ndarray, style: str) -> list[Number]:
    """The sound value comes first. Each other one is followed by its gap."""
    gaps = ["" if np.isnan(gap) else f"({gap:+z{style}})" for gap in values[1:] - values[0]]
    return [Number(float(value), style=style, marks=gap) for value, gap in zip(values, ["", *gaps], strict=True)]


def _by_dataset(comparison: Comparison, metrics: list[str]) -> list[Block]:
    sound = comparison.sound
    if len(sound.datasets) == 1 or not metrics:
        return []
    if is_large(sound):
        return [Paragraph("They are too many for a table, and are in audit.csv.")]
    tables: list[Block] = []
    for metric in metrics:
        protocols, standing = comparison.protocols(metric), sound.standing(metric)
        values = np.stack([comparison.means(protocol, metric) for protocol in protocols], axis=-1)
        methods = sorted({m for protocol in protocols[1:] for m in comparison.concerned(protocol, metric)})
        rows: list[list[Entry]] = [
            [dataset, sound.labels[m], *_numbers(values[d, m], number_style(standing))]
            for d, dataset in enumerate(sound.datasets)
            for m in methods
        ]
        tables.append(
            Table(f"Mean {standing.metric.heading}", ["Data set", "Method", *protocols], rows, text_columns=2)
        )
    return tables


def _claims(comparison: Comparison) -> Table:
    rows: list[list[Entry]] = []
    for each in zip(*comparison.findings.values(), strict=True):
        rows.append([each[0].claim, *map(_result, each)])
        for name in each[0].readings:
            rows.append([f"… under the reading: {name}", *(finding.readings[name].result for finding in each)])
    header = ["Claim", *comparison.scores]
    note = "Under a protocol, each method that it concerns is flawed, rivals too, and the others keep their scores."
    return Table("Each claim under each protocol", header, rows, notes=[note], text_columns=len(header))


def _result(finding: Finding) -> str:
    return finding.result if finding.result == finding.as_found else f"{finding.result} ({finding.as_found})"


def _grounds(comparison: Comparison) -> Table:
    rows: list[list[Entry]] = []
    for each in zip(*comparison.findings.values(), strict=True):
        for protocol, finding in zip(comparison.scores, each, strict=True):
            if protocol == SOUND or finding.found != each[0].found:
                rows.append([finding.claim if protocol == SOUND else "", protocol, finding.found])
    note = "A protocol is left out where it found the same as the sound run."
    return Table("What each protocol found", ["Claim", "Protocol", "Found"], rows, notes=[note], text_columns=3)


def _failures(comparison: Comparison) -> list[Block]:
    sound = {(dataset, method) for dataset, method, outcome in comparison.sound.each_outcome() if outcome.gap}
    failures = [
        f"{method} on {dataset}, {protocol}: {outcome.gap.error or outcome.gap.kind}"
        for protocol, scores in comparison.scores.items()
        for dataset, method, outcome in scores.each_outcome()
        if outcome.gap and (protocol == SOUND or (dataset, method) not in sound)
    ]
    return [Bullets(failures)] if failures else []
