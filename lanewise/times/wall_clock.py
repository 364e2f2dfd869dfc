"""When a recording began, by the wall clock, and how a second of it is written."""

import re
from datetime import UTC, datetime, timedelta, timezone
from pathlib import Path
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from tracepoints.errors import InputError
from tracepoints.files import UNIX_TIMES

#: A date and a time. Four bare digits after a date may be a counter, so minutes alone need a T or a separator.
_IN_NAME = re.compile(
    r"(?<!\d)(20\d\d)[-_.]?(\d\d)[-_.]?(\d\d)"
    r"(?:[-_.T ]{0,2}(\d\d)[-_.:h]?(\d\d)[-_.:m]?(\d\d)|T(\d\d)(\d\d)|[-_T ]{1,2}(\d\d)[-_.:h](\d\d))(?!\d)(Z\b)?"
)
#: Zones lie whole quarter hours from UTC, and at most this far. A name agrees with metadata within the last figure.
ZONE_STEP, FARTHEST_ZONE, AGREES_WITHIN = timedelta(minutes=15), timedelta(hours=14), timedelta(seconds=5)


def video_start(path: Path, created: datetime | None) -> datetime | None:
    """The time in the file's name, or else the one in its metadata. Where both agree, their gap is the zone.

    >>> print(video_start(Path("cam3_2026-05-04_07-30-00.mp4"), datetime(2026, 5, 4, 5, 30, 1, tzinfo=UTC)))
    2026-05-04 07:30:00+02:00
    >>> print(video_start(Path("20260504_0001.mp4"), None))
    None
    """
    if not (match := _IN_NAME.search(path.stem)):
        return created
    year, month, day, *clock = (int(part) for part in match.groups()[:-1] if part)
    try:
        named = datetime(year, month, day, clock[0], clock[1], sum(clock[2:]), tzinfo=UTC)
    except ValueError:
        return created
    if match.groups()[-1]:
        return named
    if created and abs(ahead := named - created) <= FARTHEST_ZONE:
        offset = round(ahead / ZONE_STEP) * ZONE_STEP
        if abs(ahead - offset) <= AGREES_WITHIN:
            return named.replace(tzinfo=timezone(offset))
    return named.replace(tzinfo=None)


def start_origin(path: Path, start: datetime | None) -> str:
    """Where `video_start` found it."""
    if start and video_start(path, None):
        return "the file's name"
    return "the file's metadata, which may hold the time of an export (--start corrects it)"


def without_times(name: str) -> str:
    """
    >>> without_times("Site_ch3_main_20241001100001_20241001100034"), without_times("2026-05-04 07.30.00-08.00.00 N")
    ('Site_ch3_main', 'N')
    """
    pieces = re.split(rf"(?:{_IN_NAME.pattern})(?:[-_~ ]+\d\d[-_.:]?\d\d[-_.:]?\d\d(?!\d))?", name)
    return (
        "_".join(filter(None, (piece.strip("-_.~ ") for piece in pieces[:: _IN_NAME.groups + 1])))
        if pieces[1:]
        else name
    )


def zone_named(name: str) -> ZoneInfo:
    try:
        return ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise InputError(f"{name!r} is no time zone; they have names like Europe/Rome") from None


def in_zone(clock: datetime | None, zone: ZoneInfo | None, at_s: float = 0.0) -> datetime | None:
    """With the offset that the zone has `at_s` later, fixed, so that adding seconds to it is safe."""
    if clock is None or zone is None:
        return clock
    instant = (clock if clock.tzinfo else clock.replace(tzinfo=zone)).astimezone(UTC)
    offset = (instant + timedelta(seconds=at_s)).astimezone(zone).utcoffset()
    return instant.astimezone(timezone(offset or timedelta()))


def clock(time_s: float) -> str:
    """
    >>> clock(75.9), clock(3675)
    ('1:15', '1:01:15')
    """
    if time_s > UNIX_TIMES[0]:
        return f"{datetime.fromtimestamp(min(time_s, UNIX_TIMES[1]), UTC):%Y-%m-%d %H:%M:%S} UTC"
    minutes, seconds = divmod(max(int(round(time_s, 3)), 0), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"
