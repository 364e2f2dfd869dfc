"""A time as someone typed it, with every meaning that it can have."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta, tzinfo

from tracepoints.errors import InputError

TimeLike = str | float | timedelta | date | time
DAY_S = 86_400
#: Older dates are slips of the finger, and would overflow the calendar.
YEARS = range(1970, 2200)

_NUMBER = r"(\d{1,10}(?:\.\d+|,\d\d?)?)"  # 1,500 could be either of two numbers
_LENGTH = re.compile(
    rf"\+?(?:{_NUMBER} ?h(?:ours?|rs?)?)? ?(?:{_NUMBER} ?m(?:in(?:ute)?s?)?)? ?(?:{_NUMBER} ?s(?:ec(?:ond)?s?)?)?"
)
_COUNTER = re.compile(r"\+?(?:(\d{1,5}):(?=[0-5]\d:))?(\d{1,5}):([0-5]\d(?:\.\d+)?)")
_CLOCK = re.compile(
    r"(?:(?P<day>.+?)(?:,? at |,? |[t_])|t)?(?P<hour>\d\d?)(?=[:h.-]?\d\d| ?[ap])"
    r"(?:[:h.-]?(?P<minute>[0-5]\d)(?:[:.-]?(?P<second>[0-5]\d(?:\.\d+)?))??)?"
    r" ?(?:(?P<half>[ap])\.?m\.?)? ?(?P<zone>z|utc|(?:\+|(?<=:\d\d)-|(?<=\.\d{3})-|(?<= )-)\d\d(?::?\d\d)?)?"
)
_PLAIN_DAYS = ("%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%d.%m.%Y", "%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y")
_DAY_FIRST, _MONTH_FIRST = ("%d/%m/%Y", "%d-%m-%Y"), ("%m/%d/%Y", "%m-%d-%Y")


@dataclass(frozen=True)
class TypedTime:
    text: str
    """With its option, for messages."""
    offset_s: float | None = None
    """If it can be a second of the timeline."""
    clock_s: float | None = None
    """If it can be a time of day: the seconds since midnight."""
    zone: tzinfo | None = None
    days: tuple[date | None, date | None] | None = None
    """Its date if days are written first, and if months are."""


def typed_time(value: TimeLike, option: str, ends: bool = False) -> TypedTime:
    """A date alone is that day's start, or its end if the range `ends` there.

    >>> typed_time("7:30", "--from")
    TypedTime(text='--from 7:30', offset_s=450.0, clock_s=27000.0, zone=None, days=None)
    """
    said = f"{option} {value}"
    if isinstance(value, timedelta):
        value = value.total_seconds()
    text = f"{value:f}" if isinstance(value, float) else "t" * isinstance(value, time) + str(value)
    text = " ".join(text.lower().split())
    if re.fullmatch(rf"\+?(?!0\d\d\d$){_NUMBER}", text):  # 0730 is a time of day
        text += "s"
    if days := _days(text):
        return TypedTime(said, clock_s=DAY_S * ends, days=days)
    counted = _LENGTH.fullmatch(text) or _COUNTER.fullmatch(text)
    offset_s = _seconds(*counted.groups()) if counted and any(counted.groups()) else None
    with suppress(ValueError):
        return TypedTime(said, offset_s, *_wall_clock(text))
    if offset_s is None:
        raise InputError(f"{said} is not a time like 90, 1m30s, 0:01:30, 7:30pm or 2026-05-04T19:30")
    return TypedTime(said, offset_s)


def _seconds(hours: str | None, minutes: str | None, seconds: str | None) -> float:
    units = zip((hours, minutes, seconds), (3600, 60, 1), strict=True)
    return sum(float((count or "0").replace(",", ".")) * unit_s for count, unit_s in units)


def _wall_clock(text: str) -> tuple[float, tzinfo | None, tuple[date | None, date | None] | None]:
    """Raises ValueError if it is none."""
    if not (match := _CLOCK.fullmatch(text)):
        raise ValueError(text)
    hour, days = int(match["hour"]), _days(match["day"], "%Y%m%d") if match["day"] else None
    if (match["day"] and not days) or (match["half"] and not 1 <= hour <= 12):
        raise ValueError(text)
    if match["half"]:
        hour = hour % 12 + 12 * (match["half"] == "p")
    if (clock_s := _seconds(str(hour), match["minute"], match["second"])) > DAY_S:
        raise ValueError(text)
    zone = time.fromisoformat("00:00" + (match["zone"] or "").replace("utc", "z").upper()).tzinfo
    return clock_s, zone, days


def _days(text: str, *more_formats: str) -> tuple[date | None, date | None] | None:
    plain = (*_PLAIN_DAYS, *more_formats)
    days = _day(text, plain + _DAY_FIRST), _day(text, plain + _MONTH_FIRST)
    return days if any(days) else None


def _day(text: str, formats: tuple[str, ...]) -> date | None:
    for form in formats:
        with suppress(ValueError):
            if (day := datetime.strptime(text.replace(",", ""), form).date()).year in YEARS:
                return day
    return None
