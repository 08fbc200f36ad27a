"""Dates as people write them, as days since 1970."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime

import numpy as np

from imbench.data.columns.numbers import NOT_A_NUMBER

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"(?P<month>{'|'.join(_MONTHS)})[a-z]*\.?"
_CLOCK = (
    r"(?:,?[T ]\s*(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d(?:[.,]\d+)?))?\s?(?P<half>[ap]m)?"
    r"\s?(?:Z|UTC|GMT|(?P<sign>[-+])(?P<zone_hours>\d\d):?(?P<zone_minutes>\d\d)?)?)?"
)
_YEAR = r"(?P<year>\d{4}|\d\d)"
_FORMS = [
    re.compile(form + _CLOCK, re.IGNORECASE)
    for form in (
        r"(?P<year>\d{4})[-/.年](?P<month>\d\d?)[-/.月](?P<day>\d\d?)日?",
        r"(?P<year>(?:19|20)\d\d)-(?P<month>0\d|1[012])",
        rf"(?P<day>\d\d?)\.(?P<month>\d\d?)\.{_YEAR}",
        rf"(?P<first>\d\d?)[-/](?P<other>\d\d?)[-/]{_YEAR}",
        rf"(?P<day>\d\d?)\.?[- ]?{_MONTH}[- ]?{_YEAR}",
        rf"{_MONTH} (?P<day>\d\d?),? {_YEAR}",
    )
]


def read_date(text: str, day_first: bool) -> float | None:
    """`day_first` decides only forms such as 01/02/2024. A time without a zone counts as UTC."""
    match = next(filter(None, (form.fullmatch(text) for form in _FORMS)), None)
    if match is None:
        return None
    parts = match.groupdict()
    if "first" in parts:
        parts["day"], parts["month"] = (match["first"], match["other"])[:: 1 if day_first else -1]
    year, month, hour = int(parts["year"]), parts["month"].lower(), int(parts["hour"] or 0)
    if year < 100:
        year += 2000 if year < 69 else 1900
    if parts["half"]:
        hour = hour % 12 + (12 if parts["half"].lower() == "pm" else 0)
    try:
        month_number = _MONTHS.index(month) + 1 if month in _MONTHS else int(month)
        moment = datetime(year, month_number, int(parts.get("day", 1)), hour, int(parts["minute"] or 0), tzinfo=UTC)
    except ValueError:
        return None
    zone = 3600 * int(parts["zone_hours"] or 0) + 60 * int(parts["zone_minutes"] or 0)
    seconds = float((parts["second"] or "0").replace(",", ".")) + (zone if parts["sign"] == "-" else -zone)
    return (moment.timestamp() + seconds) / 86_400


def is_date(text: str) -> bool:
    return read_date(text, True) is not None or read_date(text, False) is not None


def read_dates(values: Sequence[str], day_first: bool) -> np.ndarray | None:
    """All the values as days, with NaN for missing ones, or None if one is neither."""
    days = [np.nan if value in NOT_A_NUMBER else read_date(value, day_first) for value in values]
    return None if None in days else np.array(days)
