"""Reads the dates that an LMS writes for people: with an English month, or as 2025-03-01."""

import re
from datetime import datetime

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
# Brightspace leaves the colon out, so 110 PM is ten past one.
_MOMENT = re.compile(
    r"(?P<date>.*?\d{4}(?:-\d\d-\d\d)?),? (?P<hour>\d\d?):?(?P<minute>\d\d)"
    r"(?:\s?(?P<half>[ap])\.?m\.?)?"
)


def iso(text: str) -> str:
    """The moment in ISO 8601, or "" if it cannot be read for certain."""
    found = _MOMENT.fullmatch(text.strip().lower())
    day = _day(found["date"]) if found else None
    if not (found and day):
        return ""
    hour = int(found["hour"])
    if found["half"]:
        hour = hour % 12 + (12 if found["half"] == "p" else 0)
    try:
        return datetime(*day, hour, int(found["minute"])).isoformat()
    except ValueError:
        return ""


def _day(date: str) -> tuple[int, int, int] | None:
    """The year, month and day."""
    if found := re.fullmatch(r"(\d{4})-(\d\d)-(\d\d)", date):
        return int(found[1]), int(found[2]), int(found[3])
    numbers = re.findall(r"\d{1,4}", date)
    # A weekday can look like a month, as the Spanish "martes" does, but never touches the day.
    beside_the_day = re.findall(r"[^\W\d]+(?=\.? \d\d?\b)|(?<=\d )[^\W\d]+", date)
    months = [_MONTHS.index(word[:3]) + 1 for word in beside_the_day if word[:3] in _MONTHS]
    if len(months) != 1 or len(numbers) != 2:
        return None
    return int(numbers[1]), months[0], int(numbers[0])
