"""How numbers are written, and how many methods stand side by side."""

import math
from collections.abc import Sequence

from imbench.report.notation import SCORE_STYLE
from imbench.report.scores import Scores, Standing

WIDEST = 7
"""So many methods can be compared at a glance. More get a leaderboard."""
MOST_COLUMNS = 14
"""Methods side by side in one table."""


def number_style(standing: Standing) -> str:
    return ".1f" if standing.metric.is_count else ".4f" if standing.name == "fit_seconds" else SCORE_STYLE


def is_large(scores: Scores) -> bool:
    """Whether the cells are too many to read one by one."""
    return len(scores.datasets) * len(scores.methods) > 300


def in_parts(caption: str, columns: Sequence[int]) -> list[tuple[str, Sequence[int]]]:
    """Even parts of at most MOST_COLUMNS, each with its caption."""
    count = math.ceil(len(columns) / MOST_COLUMNS)
    if count == 1:
        return [(caption, columns)]
    edges = [math.ceil(len(columns) * part / count) for part in range(count + 1)]
    return [(f"{caption}, part {i + 1} of {count}", columns[edges[i] : edges[i + 1]]) for i in range(count)]
