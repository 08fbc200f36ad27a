"""The groups of data sets that `--by` makes. Their bounds are fixed, so that no result can move them."""

from bisect import bisect_right
from typing import Literal

from imbench.results.manifest import DatasetRecord

By = Literal["imbalance", "size", "difficulty"]

KINDS_OF_POSITIVES = ("safe", "borderline", "rare", "outlier")
UNMEASURED = "difficulty not measured"
_NAMES: dict[By, list[str]] = {
    "imbalance": ["IR below 9", "IR 9 to 30", "IR 30 or more"],
    "size": ["below 500 rows", "500 to 2,000 rows", "2,000 to 10,000 rows", "10,000 rows or more"],
    "difficulty": [*(f"chiefly {kind} positives" for kind in KINDS_OF_POSITIVES), UNMEASURED],
}
_BOUNDS = {"imbalance": ("imbalance_ratio", [9, 30]), "size": ("rows", [500, 2_000, 10_000])}


def band_of(dataset: DatasetRecord, by: By) -> str:
    facts = dataset.characteristics
    if by in _BOUNDS:
        key, bounds = _BOUNDS[by]
        return _NAMES[by][bisect_right(bounds, float(facts[key]))]
    if not facts.keys() >= set(KINDS_OF_POSITIVES):
        return UNMEASURED
    shares = [float(facts[kind]) for kind in KINDS_OF_POSITIVES]
    return _NAMES[by][shares.index(max(shares))]


def bands(datasets: list[DatasetRecord], among: list[int], by: By | None) -> dict[str, list[int]]:
    """Positions by band, in rising order, without the empty bands."""
    if by is None:
        return {"": among}
    found = {name: [position for position in among if band_of(datasets[position], by) == name] for name in _NAMES[by]}
    return {name: positions for name, positions in found.items() if positions}
