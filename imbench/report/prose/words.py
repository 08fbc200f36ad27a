"""Small helpers for English."""

from collections.abc import Sequence


def plural(count: float, noun: str) -> str:
    return f"{count:,.15g} {noun}{'' if count == 1 else 's'}"


def listing(names: Sequence[str], most: int = 5) -> str:
    """Write "a, b and c", or "a, b and 7 others" for more than `most` names."""
    if len(names) > most:
        names = [*names[: most - 1], f"{len(names) - most + 1} others"]
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def p_value(p: float) -> str:
    if p < 0.001:
        return "< 0.001"
    # 0.0496 must not read as 0.050 beside the word "significant".
    return f"{min(p, 0.0499):.4f}" if 0.0495 <= p < 0.05 else f"{p:.3f}"


def p_equals(p: float) -> str:
    return "p < 0.001" if p < 0.001 else f"p = {p_value(p)}"
