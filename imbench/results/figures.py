"""The figures that a config may ask for, beyond those that every report has."""

from collections.abc import Collection, Iterable
from itertools import groupby
from typing import Literal

from pydantic import BaseModel, ConfigDict

from imbench.errors import InputError, did_you_mean

SIDE = 160
"""A plane is predicted at so many points across, and as many up."""


class FigureRequest(BaseModel):
    """An item under a config's `figures:`. `imbench run` draws these, and a line plot for each sweep, at once::

    - {kind: bars, metric: gmean}          # a group of bars per data set
    - {kind: robustness, metric: gmean}    # each method's score over the best one, summed over the sets; also a table
    - {kind: scatter}                      # the rows that each sampler adds and drops, per data set
    - {kind: boundary}                     # where each method predicts each class, per data set of two columns
    """

    model_config = ConfigDict(extra="forbid")

    kind: Literal["bars", "robustness", "scatter", "boundary"]
    metric: str = "gmean"

    def check_names(self, metrics: Collection[str]) -> None:
        """Raise InputError, without a place, unless the metric is one of `metrics`."""
        if self.metric not in metrics:
            remedy = did_you_mean(self.metric, metrics) or " `imbench list metrics` shows them all."
            raise InputError(f"the figure names an unknown metric '{self.metric}'.{remedy}")


class ClassPoints(BaseModel):
    """One of more than two classes in a scatter."""

    label: str
    kept: list[tuple[float, float]]
    added: list[tuple[float, float]]


class Scatter(BaseModel):
    """What one method's sampler made of a whole data set, in two dimensions. It is drawn and never scored."""

    dataset: str
    method: str
    axes: tuple[str, str]
    negatives: list[tuple[float, float]] = []
    positives: list[tuple[float, float]] = []
    dropped: list[tuple[float, float]]
    added: list[tuple[float, float]] = []
    classes: list[ClassPoints] = []
    """Of more than two classes, in place of `negatives`, `positives` and `added`."""


class Plane(BaseModel):
    """A data set of two columns, and what each method predicts there once fitted on all rows. It is never scored."""

    dataset: str
    axes: tuple[str, str]
    extent: tuple[float, float, float, float]
    """Left, right, bottom and top."""
    labels: list[str]
    points: list[list[tuple[float, float]]]
    """By class."""
    regions: dict[str, str] = {}
    """By method, `as_runs` of the predicted classes, from the bottom row up."""


def as_runs(codes: Iterable[int]) -> str:
    """0, 0, 0, 1 is "3x0 1x1"."""
    return " ".join(f"{len(list(run))}x{code}" for code, run in groupby(codes))


def from_runs(runs: str) -> list[int]:
    return [int(code) for length, code in (run.split("x") for run in runs.split()) for _ in range(int(length))]
