"""Dates and times of day, as people write them."""

import re
from collections.abc import Iterable
from datetime import datetime, timedelta

MONTHS = "january february march april may june july august september october november december"
# Which of the first two numbers is the day, only the rest of the table can tell.
EITHER_WAY = re.compile(r"(?P<first>\d\d?)[-/](?P<second>\d\d?)[-/](?P<year>\d{4}|(?<=/)\d\d)\b")
DAYS = [
    EITHER_WAY,
    re.compile(r"(?P<year>\d{4})[-/.m](?P<month>\d\d?)([-/.](?P<day>\d\d?))?"),  # 2020-01-31
    re.compile(r"(?P<day>\d\d?)\. ?(?P<month>\d\d?)\. ?(?P<year>\d{4}|\d\d)"),  # 31.1.2020
    re.compile(r"(?P<month>\d\d?|[a-z]+)[-/ ](?P<year>\d{4})"),  # Jan 2020
    re.compile(r"(?P<month>[a-z]+)-(?P<year>\d\d)"),  # Jan-20
    re.compile(r"(?P<year>\d{4})[- ]?q(?P<quarter>[1-4])"),
    re.compile(r"(?P<day>\d\d?)[a-z.]{0,2}[-/ ](?P<month>[a-z]+)[-/ ,.]+(?P<year>\d{4}|\d\d)"),
    re.compile(r"(?P<month>[a-z]+)\.? (?P<day>\d\d?)[a-z]{0,2},? (?P<year>\d{4})"),  # Jan 31, 2020
]
WEEKDAY = re.compile(r"^(mon|tue|wed|thu|fri|sat|sun)[a-z]*,? ")
TIME = re.compile(
    r"(^|t|,? )(?P<hour>\d{1,5}):(?P<minute>[0-5]\d)(:(?P<second>[0-5]\d(\.\d+)?))?"
    r" ?(?P<half>[ap]m)? ?(z|utc|(?P<sign>[-+])(?P<hours>\d\d):?(?P<minutes>\d\d))?$"
)


def day_comes_first(cells: Iterable[str]) -> bool | None:
    """What cells such as 31/01/2020 show, or None if no cell tells."""
    found = [match for cell in cells if (match := EITHER_WAY.match(cell))]
    lead = sum((int(match["first"]) > 12) - (int(match["second"]) > 12) for match in found)
    return lead > 0 if lead else None


def is_season(cell: str) -> bool:
    """Such as 2008-09. Alone, that may also be September."""
    return bool(re.fullmatch(r"\d{4}[-/]\d\d", cell)) and (int(cell[:4]) + 1) % 100 == int(cell[5:])


def date(cell: str, day_first: bool) -> datetime | timedelta | None:
    """A date, with any time of day. A time alone is the time since midnight."""
    cell, since_midnight = WEEKDAY.sub("", cell.lower()), timedelta()
    if time := TIME.search(cell):
        cell, since_midnight = cell[: time.start()], _time(time)
        if not cell:
            return since_midnight
    for spelling in DAYS:
        if found := spelling.fullmatch(cell):
            try:
                return _day(found.groupdict(), day_first) + since_midnight
            except (ValueError, OverflowError):  # there is no such day
                return None
    return None


def _time(parts: re.Match[str]) -> timedelta:
    hour = int(parts["hour"])
    if parts["half"]:
        hour = hour % 12 + (12 if parts["half"] == "pm" else 0)
    clock = timedelta(hours=hour, minutes=int(parts["minute"]), seconds=float(parts["second"] or 0))
    zone = timedelta(hours=int(parts["hours"] or 0), minutes=int(parts["minutes"] or 0))
    return clock + zone if parts["sign"] == "-" else clock - zone


def _day(parts: dict[str, str], day_first: bool) -> datetime:
    day, month, year = parts.get("day") or "1", parts.get("month", ""), int(parts["year"])
    if "first" in parts:
        first, second = parts["first"], parts["second"]
        day, month = (first, second) if day_first else (second, first)
    if "quarter" in parts:
        month = str(3 * int(parts["quarter"]) - 2)
    if month.isalpha():
        month = str([name.startswith(month.ljust(3)) for name in MONTHS.split()].index(True) + 1)
    if year < 100:
        year += 2000 if year < 50 else 1900  # as Excel does
    return datetime(year, int(month), int(day))
