"""Dates as people write them, as days since 1970."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime

import numpy as np

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_ENDINGS = "uary|ruary|ch|il|e|y|ust|t|tember|ober|ember"
_MONTH = rf"(?P<month>{'|'.join(_MONTHS)})(?:{_ENDINGS})?\.?"
_CLOCK = (
    r"(?:,?[T ]\s*(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d(?:[.,]\d+)?))?\s?(?P<half>[ap]m)?"
    r"\s?(?:Z|UTC|GMT|(?P<sign>[-+])(?P<zone_hours>\d\d):?(?P<zone_minutes>\d\d)?)?)?"
)
_YEAR = r"(?P<year>\d{4}|\d\d)"
_FULL_YEAR = r"(?P<year>(?:19|20)\d\d)"
_FORMS = [
    re.compile(form + _CLOCK, re.IGNORECASE)
    for form in (
        r"(?P<year>\d{4})[-/.年](?P<month>\d\d?)[-/.月](?P<day>\d\d?)日?",
        rf"{_FULL_YEAR}[-/M年](?P<month>0?\d|1[012])月?",
        rf"(?P<month>0?\d|1[012])[-/]{_FULL_YEAR}",
        rf"(?P<day>\d\d?)\.(?P<month>\d\d?)\.{_YEAR}",
        rf"(?P<first>\d\d?)[-/](?P<other>\d\d?)[-/]{_YEAR}",
        rf"(?P<day>\d\d?)\.?[- ]?{_MONTH}[- ]?{_YEAR}",
        rf"{_MONTH}[- ](?P<day>\d\d?)(?:,? |-){_YEAR}",
        rf"{_MONTH}(?:[-/]|,? )?{_FULL_YEAR}",
        rf"{_MONTH}-(?P<year>\d\d)",
        rf"{_FULL_YEAR}[-/ ]?{_MONTH}(?:[-/ ](?P<day>\d\d?))?",
        rf"{_FULL_YEAR}(?P<month>\d\d)(?P<day>\d\d)(?=[T ])",
    )
]
_PLAIN_ISO = re.compile(r"[12]\d{3}-\d\d-\d\d([T ]\d\d:\d\d(:\d\d)?)?", re.ASCII)
_EITHER_ORDER = re.compile(r"\d\d?[-/]\d\d?[-/]")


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
        moment = datetime(year, month_number, int(parts.get("day") or 1), hour, int(parts["minute"] or 0), tzinfo=UTC)
    except ValueError:
        return None
    zone = 3600 * int(parts["zone_hours"] or 0) + 60 * int(parts["zone_minutes"] or 0)
    seconds = float((parts["second"] or "0").replace(",", ".")) + (zone if parts["sign"] == "-" else -zone)
    return (moment.timestamp() + seconds) / 86_400


def is_date(text: str) -> bool:
    return read_date(text, True) is not None or read_date(text, False) is not None


def text_readings(values: Sequence[str]) -> list[np.ndarray]:
    """The values as days with the day first, and with the month first where that can differ. NaN is no date."""
    if all(map(_PLAIN_ISO.fullmatch, values)):
        with suppress(ValueError):  # a day that does not exist, which the slow way finds
            return [np.array(values, "datetime64[s]").astype(np.int64) / 86_400]
    orders = (True, False) if any(map(_EITHER_ORDER.match, values)) else (True,)
    return [np.array([read_date(value, day_first) for value in values], np.float64) for day_first in orders]
