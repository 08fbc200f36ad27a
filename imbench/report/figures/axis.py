"""An axis for the values that a parameter was given."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from imbench.report.figures.canvas import wrap

_MOST_TICKS = 10
_LETTER = 0.085  # inches
_WIDE_RANGE = 15


def are_numbers(steps: Sequence[Any]) -> bool:
    return all(type(step) in (int, float) for step in steps)


def step_label(step: Any) -> str:
    return f"{step:g}" if are_numbers([step]) else wrap(str(step), 14)


def place_steps(panel: Axes, steps: Sequence[Any], inches: float) -> np.ndarray:
    """Where each step lies on an axis of that length. Numbers are drawn to scale, and anything else evenly spaced."""
    if not are_numbers(steps):
        label_evenly(panel, steps, inches)
        return np.arange(len(steps))
    x = np.array(steps, dtype=float)
    ticks = np.unique(x)
    if _grow_by_factors(ticks):
        if ticks[0] > 0:
            panel.set_xscale("log")
        else:
            panel.set_xscale("symlog", linthresh=ticks[1], linscale=0.9)
        panel.minorticks_off()
    along = panel.xaxis.get_transform().transform(ticks)
    along = inches * (along - along[0]) / (np.ptp(along) or 1)
    labels, free_from = [], -math.inf
    for tick, middle in zip(ticks.tolist(), along, strict=True):
        half = _LETTER * (len(step_label(tick)) + 0.5) / 2
        has_room = middle - half >= free_from
        labels.append(step_label(tick) if has_room else "")
        free_from = middle + half if has_room else free_from
    panel.set_xticks(ticks, labels)
    return x


def label_evenly(panel: Axes, steps: Sequence[Any], inches: float) -> None:
    places = range(0, len(steps), math.ceil(len(steps) / _MOST_TICKS))
    labels = [step_label(steps[place]) for place in places]
    longest = max(len(line) for label in labels for line in label.split("\n"))
    panel.set_xticks(places, labels, rotation=90 if len(labels) * (longest + 0.5) * _LETTER > inches else 0)


def _grow_by_factors(ticks: np.ndarray) -> bool:
    """As 1, 10, 100 do, with or without a 0 before them."""
    positive = ticks[ticks > 0]
    if ticks[0] < 0 or len(positive) < 3 or positive[-1] < _WIDE_RANGE * positive[0]:
        return False
    linear, logarithmic = (np.diff(each).min() / np.ptp(each) for each in (positive, np.log(positive)))
    return bool(logarithmic > linear)
