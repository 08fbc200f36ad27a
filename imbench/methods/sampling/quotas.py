"""How many rows to make or keep, in whole numbers that add up exactly."""

from typing import Annotated, Any

import numpy as np
from pydantic import Field

from imbench.methods.fold import Fold

Ratio = Annotated[float, Field(gt=0, le=1)] | dict[Any, Annotated[int, Field(ge=1, le=10_000_000)]]
"""The size of the rarest class over that of the commonest after resampling, or else a number of rows for each label."""


def whole(amount: float) -> int:
    """Round down, but not for a rounding error: 0.58 * 50 is 29."""
    return int(amount * (1 + 1e-12))


def raised_sizes(fold: Fold, ratio: Ratio) -> dict[int, int]:
    """The size of each class after oversampling, by code. One that is large enough stays as it is."""
    sizes = fold.sizes
    if isinstance(ratio, dict):
        asked = fold.classes.parameter_by_code("ratio", ratio)
        return {code: max(size, asked.get(code, size)) for code, size in sizes.items()}
    least = whole(ratio * max(sizes.values()))
    return {code: max(size, least) for code, size in sizes.items()}


def lowered_sizes(fold: Fold, ratio: Ratio) -> dict[int, int]:
    """The size of each class after undersampling, by code. One that is small enough stays as it is."""
    sizes = fold.sizes
    if isinstance(ratio, dict):
        asked = fold.classes.parameter_by_code("ratio", ratio)
        return {code: min(size, asked.get(code, size)) for code, size in sizes.items()}
    most = min(sizes.values()) / ratio
    return {code: whole(min(size, most)) for code, size in sizes.items()}


def shortfall(fold: Fold, ratio: Any) -> int:
    """Of two classes, the positives to add to reach a `ratio` that is a number; 0 where it is met."""
    negatives, positives = fold.class_counts.tolist()
    return max(whole(ratio * negatives) - positives, 0)


def negatives_to_keep(fold: Fold, ratio: Any) -> int:
    """Of two classes, the negatives that may stay at a `ratio` that is a number; all of them where it is met."""
    negatives, positives = fold.class_counts.tolist()
    return whole(min(positives / ratio, negatives))


def apportion(total: int, weights: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """Share out `total` by largest remainder, the first on a tie. `sizes` stand in for zero or non-finite weights."""
    weights = np.asarray(weights, np.float64)
    if not 0 < weights.sum() < np.inf:
        weights = np.asarray(sizes, np.float64)
    exact = weights / weights.sum() * total
    quotas = exact.astype(np.int64)
    shortage = (quotas - exact).round(9)  # so that rounding errors break no tie
    quotas[shortage.argsort(kind="stable")[: total - quotas.sum()]] += 1
    return quotas
