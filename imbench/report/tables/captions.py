"""What a table needs to stand alone in a paper: a name that stays, a full caption, and the sources."""

from dataclasses import replace

from imbench.report.document import Cited, Table
from imbench.report.prose.words import plural
from imbench.report.scores import Scores


def for_paper(table: Table, scores: Scores, name: str, subject: str, *more: str) -> Table:
    """The caption reads "`subject` of 10 methods with c45 on 25 data sets", and then `more`."""
    methods, datasets, scope = scores.experiment.methods, scores.experiment.datasets, scores.scope
    who = plural(len(methods), "method") if len(methods) > 1 else scores.labels[0]
    where = plural(len(datasets), "data set") if len(datasets) > 1 else datasets[0].name
    caption = [
        f"{subject} of {who}",
        scope.methods if scope.classifier else "",
        Cited(f"on {where}", (dataset.collection for dataset in datasets if dataset.collection)),
        scope.part and f"({scope.part})",
        *more,
    ]
    short = {dataset.name: dataset.name.rpartition("[")[0] for dataset in datasets if scope.level}
    short |= dict(zip(scores.labels, short_labels(scores), strict=True))
    name = " ".join([name, *scope.words])
    return replace(table, name=name, full_caption=list(filter(None, caption)), short_names=short)


def sources_of(scores: Scores) -> list[Cited]:
    """What sets each method apart, and then what they all use."""
    methods = scores.experiment.methods
    shared = [used for used in methods[0].uses if all(used in method.uses for method in methods)]
    own = {label: set(method.uses) - set(shared) for label, method in zip(short_labels(scores), methods, strict=True)}
    return [*map(Cited, own, own.values()), *(Cited(used, [used]) for used in shared)]


def short_labels(scores: Scores) -> list[str]:
    """Where the caption names the classifier, a method of the grid goes by its sampler."""
    if not scores.scope.classifier:
        return scores.labels
    return [(method.typed_grid or method.grid or (method.label,))[0] for method in scores.experiment.methods]
