"""What a table needs to stand alone in a paper: a name that stays, a full caption, and the sources."""

from dataclasses import replace

from imbench.report.cuts import plain_name
from imbench.report.document import Cited, Table
from imbench.report.prose.words import plural
from imbench.report.scores import Scores
from imbench.results.manifest import MethodRecord


def for_paper(table: Table, scores: Scores, name: str, subject: str, *more: str) -> Table:
    """The caption reads "`subject` of 10 methods with c45 on 25 data sets", and then `more`."""
    datasets, scope = scores.experiment.datasets, scores.scope
    who, labels = _in_common(scores)
    where = plural(len(datasets), "data set") if len(datasets) > 1 else plain_name(datasets[0])
    caption = [
        f"{subject} of {who}",
        Cited(f"on {where}", (dataset.collection for dataset in datasets if dataset.collection)),
        scope.part and f"({scope.part})",
        *more,
    ]
    short = {dataset.name: plain_name(dataset) for dataset in datasets if scope.level}
    short |= dict(zip(scores.labels, labels, strict=True))
    name = " ".join([name, *scope.words])
    return replace(table, name=name, full_caption=list(filter(None, caption)), short_names=short)


def sources_of(scores: Scores) -> list[Cited]:
    """What sets each method apart, and then what they all use."""
    methods, (_, labels) = scores.experiment.methods, _in_common(scores)
    shared = [used for used in methods[0].uses if all(used in method.uses for method in methods)]
    own = [Cited(label, set(method.uses) - set(shared)) for label, method in zip(labels, methods, strict=True)]
    classifier = methods[0].grid and methods[0].grid[1]
    return own + [Cited(methods[0].classifier_label if used == classifier else used, [used]) for used in shared]


def short_labels(scores: Scores) -> list[str]:
    """For a figure whose caption names the classifier, where the scope has one."""
    return _samplers(scores) if scores.scope.classifier else scores.labels


def sweep_label(method: MethodRecord) -> str:
    """Its label without the swept values."""
    return method.label.rpartition("[")[0] if method.typed else method.sweep_of or method.name


def _in_common(scores: Scores) -> tuple[str, list[str]]:
    """What the methods share, in words, and each one's label without that."""
    methods, first = scores.experiment.methods, scores.experiment.methods[0]
    if len(methods) == 1:
        return first.label, scores.labels
    if first.sweep_of and all(method.sweep_of == first.sweep_of for method in methods):
        values = [", ".join(f"{key}={value}" for key, value in method.swept.items()) for method in methods]
        return f"{len(methods)} settings of {sweep_label(first)}", values
    if scores.scope.classifier or all(each.grid and first.grid and each.grid[1] == first.grid[1] for each in methods):
        return f"{len(methods)} methods with {first.classifier_label}", _samplers(scores)
    return f"{len(methods)} methods", scores.labels


def _samplers(scores: Scores) -> list[str]:
    """A named method keeps its name."""
    return [(method.typed_grid or method.grid or (method.label,))[0] for method in scores.experiment.methods]
