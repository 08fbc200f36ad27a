"""The values that a search may give to each parameter."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from pydantic import BaseModel, ConfigDict, ValidationError

from imbench.errors import did_you_mean
from imbench.methods.parameters import ParameterError


@dataclass(frozen=True)
class Choices:
    """A list of values. A point on it is a position in the list, since a value may not be hashable."""

    values: Sequence[Any]

    @property
    def size(self) -> float:
        return len(self.values)

    def points(self) -> list[float]:
        return list(range(len(self.values)))

    def extremes(self) -> list[float]:
        """The points whose values stand for all in a check."""
        return self.points()

    def point_at(self, share: float) -> float:
        return min(int(share * len(self.values)), len(self.values) - 1)

    def value(self, point: float) -> Any:
        return self.values[int(point)]


class Range(BaseModel):
    """The numbers from `low` to `high`, or only every `step` from `low`. A point on it is its value."""

    model_config = ConfigDict(extra="forbid", strict=True, allow_inf_nan=False)

    low: int | float
    high: int | float
    log: bool = False
    step: int | float | None = None

    @property
    def size(self) -> float:
        return math.inf if self.step is None else np.floor((self.high - self.low) / self.step + 1e-9) + 1

    def points(self) -> list[float]:
        return [self._after(steps) for steps in range(int(self.size))]

    def extremes(self) -> list[float]:
        return [self.point_at(0.0), self.point_at(1.0)]

    def point_at(self, share: float) -> float:
        """The value that lies this share of the way along."""
        if self.log:
            value = min(self.low * (self.high / self.low) ** share, float(self.high))
            return value if self.step is None else self._after(round((value - self.low) / self.step))
        if self.step is None:
            return min(self.low + share * (self.high - self.low), float(self.high))
        return self._after(int(share * self.size))

    def value(self, point: float) -> float:
        return point

    def _after(self, steps: int) -> float:
        value = self.low + min(steps, int(self.size) - 1) * (self.step or 0)
        return value if isinstance(value, int) else float(f"{value:.12g}")  # 0.3, not 0.30000000000000004


Dimension = Choices | Range


def read_space(space: Any) -> dict[str, Dimension]:
    """Check the form of a space: a list or a range for each name."""
    if not isinstance(space, Mapping) or not space or not all(isinstance(name, str) for name in space):
        raise ParameterError(
            "space", f"should map parameters to their values, such as {{classifier.C: [1, 10]}}, not {space!r}"
        )
    return {name: _read_dimension(name, given) for name, given in space.items()}


def _read_dimension(name: str, given: Any) -> Dimension:
    if isinstance(given, Mapping):
        return _read_range(name, given)
    if isinstance(given, np.ndarray) and given.ndim == 1:
        given = given.tolist()
    if not isinstance(given, list | tuple | range):
        raise ParameterError("space", f"should give {name} a list or a range ({{low: 1, high: 10}}), not {given!r}")
    if not given:
        raise ParameterError("space", f"gives {name} no values. List at least one")
    return Choices(given)


def _read_range(name: str, given: Mapping[Any, Any]) -> Range:
    def refuse(problem: str) -> ParameterError:
        return ParameterError("space", f"gives {name} a range {problem}")

    for key in given:
        if key not in Range.model_fields:
            hint = did_you_mean(str(key), Range.model_fields) or " It takes low, high, log and step."
            raise refuse(f"with the unknown key '{key}'.{hint}")
    try:
        span = Range(**{key: value.item() if isinstance(value, np.generic) else value for key, value in given.items()})
    except ValidationError as error:
        key = error.errors()[0]["loc"][0]
        raise refuse(f"whose `{key}` should be {'true or false' if key == 'log' else 'a number'}") from None
    if span.low >= span.high:
        raise refuse("whose `low` should be below its `high`")
    if span.log and span.low <= 0:
        raise refuse("with `log`, whose `low` should be above 0")
    if span.step is not None and not (0 < span.step <= span.high - span.low and span.size < math.inf):
        raise refuse("whose `step` should be above 0 and fit between `low` and `high`")
    return span
