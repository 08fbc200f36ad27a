"""The figures that a config may ask for, beyond those that every report has."""

from collections.abc import Collection
from typing import Literal

from pydantic import BaseModel, ConfigDict

from imbench.errors import InputError, did_you_mean


class FigureRequest(BaseModel):
    """An item under a config's `figures:`. `imbench run` draws these, and a line plot for each sweep, at once::

    - {kind: bars, metric: gmean}          # a group of bars per data set
    - {kind: robustness, metric: gmean}    # each method's score over the best one, summed over the sets; also a table
    - {kind: scatter}                      # the rows that each sampler adds and drops, per data set
    """

    model_config = ConfigDict(extra="forbid")

    kind: Literal["bars", "robustness", "scatter"]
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
