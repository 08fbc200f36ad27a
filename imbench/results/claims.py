"""What a paper says that its experiment shows."""

import math
from collections.abc import Collection, Mapping
from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from imbench.errors import InputError, did_you_mean
from imbench.results.names import spelt_as

_Names = Annotated[list[str], Field(min_length=1)]
_Tolerance = Annotated[float, Field(ge=0)] | Annotated[str, Field(pattern=r"^\d+(\.\d+)? ?%$")]


class Claim(BaseModel):
    """An item under a config's `claims:`. In its plainest form, `method` beats all others in `metric` on every set.

    Better means lower for a metric such as `fp`, and a tie is no win. Claims with the same `says` are the parts of
    one, which is how an ordering or a claim about two metrics is written::

        - {method: ksmote+c45, metric: gmean, sets: 3}               # the best on at least 3 sets
        - {method: Ours, metric: auc, rivals: [RUSBoost]}            # above RUSBoost on every set
        - {method: Ours, metric: auc, sets: 10, of: 17}              # the best on that share of this run's sets
        - {method: "K[k=4]", metric: auc, by: mean}                  # the best mean over the sets
        - {method: ["D[d=0.6]", "D[d=0.8]"], metric: auc, by: mean, datasets: [yeast3, yeast6]}   # one of these
        - {method: CCRD, metric: fp, within: 0}                      # the fewest false positives, or a shared first
        - {method: Ours, metric: [f1, auc], sets: 3}                 # the best in both at once on 3 sets
        - {method: Ours, metric: auc, readings: {by the prose: {Ours: Ours-prose}}}   # judged for each of the two
        - {method: CCRD, metric: tn, within: 10%}                    # near the best
        - {method: svm, metric: tp, at_most: 0, datasets: [haberman]}
        - {says: A < B < C, method: B, rivals: [A], metric: gmean, by: mean}
        - {says: A < B < C, method: C, rivals: [B], metric: gmean, by: mean}
    """

    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True, allow_inf_nan=False)

    method: str | _Names
    """Of several, the best stands for them all."""
    metric: str | _Names
    """Of several, it must be so in all at once."""
    metrics_needed: Annotated[int, Field(ge=1)] | None = None
    """In how many of several metrics it must be so, if not in all."""
    rivals: _Names | None = None
    """By default, every other method that is not one of the `readings`."""
    datasets: _Names | None = None
    """By default, all."""
    by: Literal["sets", "mean"] = "sets"
    """Judge each data set and count, or judge the mean over the data sets once."""
    sets: Annotated[int, Field(ge=1)] | None = None
    """On how many data sets it must be so; by default, all."""
    of: Annotated[int, Field(ge=1)] | None = None
    """How many data sets the paper had, if this run has another number. The same share is then asked, rounded up."""
    within: _Tolerance | None = None
    """It need not win, only trail the best rival by no more than this: an amount, or a percentage of the rival's."""
    at_least: float | None = None
    """A bound on the value itself, in place of rivals."""
    at_most: float | None = None
    says: str | None = None
    """The claim in the paper's terms."""
    readings: dict[str, dict[str, str]] = {}
    """Other ways to read the paper, by name. Each maps a method, or a whole sweep, to the one that takes its place."""
    not_testable: Annotated[str, Field(min_length=1)] | None = None
    """Why this run cannot test the claim: what had to be made up. What it found is still told."""

    @model_validator(mode="after")
    def _fields_agree(self) -> Self:
        if self.is_bound and (self.rivals or self.within is not None):
            raise ValueError("a claim with `at_least` or `at_most` takes no `rivals` or `within`")
        if self.by == "mean" and self.sets:
            raise ValueError("a claim with `by: mean` takes no `sets`")
        if self.of and not (self.sets and self.sets <= self.of):
            raise ValueError("a claim's `of` needs a `sets` that is no larger")
        if set(self.methods) & set(self.rivals or ()):
            raise ValueError("a claim's method cannot be among its `rivals`")
        if (self.metrics_needed or 0) > len(self.metrics):
            raise ValueError("a claim's `metrics_needed` cannot exceed the number of its metrics")
        return self

    @property
    def metrics(self) -> list[str]:
        return [self.metric] if isinstance(self.metric, str) else list(dict.fromkeys(self.metric))

    @property
    def methods(self) -> list[str]:
        return [self.method] if isinstance(self.method, str) else self.method

    @property
    def is_bound(self) -> bool:
        return self.at_least is not None or self.at_most is not None

    def sides(self, methods: Collection[str], reading: str | None = None) -> tuple[list[str], list[str]]:
        """The claim's own methods and its rivals, in an experiment with these `methods`."""
        stand_ins = {name for swaps in self.readings.values() for name in swaps.values()}
        others = [name for name in methods if name not in self.methods and not {name, _sweep_of(name)} & stand_ins]
        rivals = [] if self.is_bound else self.rivals or others
        swaps = {} if reading is None else self.readings.get(reading, {})
        return [_swapped(name, swaps) for name in self.methods], [_swapped(name, swaps) for name in rivals]

    def sets_needed(self, available: int) -> int:
        """On how many of `available` data sets the claim must be true."""
        if self.sets is None:
            return available
        return math.ceil(self.sets * available / self.of) if self.of else self.sets

    def respell(self, known: Mapping[str, str]) -> None:
        """Put each method's name in place of its other `known` spellings. An unknown word stays."""
        known = {_sweep_of(word): _sweep_of(name) for word, name in known.items()} | dict(known)

        def named(word: str) -> str:
            return spelt_as(word, known) or word

        self.method = named(self.method) if isinstance(self.method, str) else list(map(named, self.method))
        self.rivals = self.rivals and list(map(named, self.rivals))
        self.readings = {
            reading: {named(old): named(new) for old, new in swaps.items()} for reading, swaps in self.readings.items()
        }

    def check_names(self, methods: Collection[str], datasets: Collection[str], metrics: Collection[str]) -> None:
        """Raise InputError, without a place, unless an experiment with these names can judge the claim.

        `metrics` is every metric that exists, since a claim may use one that the config's tables do not show.
        """
        sides = {reading: self.sides(methods, reading) for reading in (None, *self.readings)}
        swapped = [name for swaps in self.readings.values() for pair in swaps.items() for name in pair]
        for kind, named, known in (
            ("method", swapped, dict.fromkeys([*methods, *map(_sweep_of, methods)])),
            ("method", [name for own, rivals in sides.values() for name in own + rivals], methods),
            ("data set", self.datasets or (), datasets),
            ("metric", self.metrics, metrics),
        ):
            for name in named:
                if name not in known:
                    remedy = did_you_mean(name, known) or f" Choose from {', '.join(known)}."
                    raise InputError(f"the claim names an unknown {kind} '{name}'.{remedy}")
        available = len(set(self.datasets or datasets))
        if self.sets_needed(available) > available:
            raise InputError(
                f"the claim asks for {self.sets} of {available} data sets. "
                "Lower `sets`, or give the paper's total as `of`."
            )
        for reading, (own, rivals) in sides.items():
            if not (self.is_bound or rivals):
                raise InputError("the claim has no rival. Add a method, or give `at_least` or `at_most`.")
            if set(own) & set(rivals):
                raise InputError(f"the reading '{reading}' sets a method against itself. Name another in its place.")


def _sweep_of(name: str) -> str:
    """A method's name without its swept values: K for K[k=3]."""
    return name.partition("[")[0]


def _swapped(name: str, swaps: dict[str, str]) -> str:
    sweep = _sweep_of(name)
    return swaps.get(name, swaps.get(sweep, sweep) + name.removeprefix(sweep))
