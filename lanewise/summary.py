"""A run in a few lines."""

from collections import Counter
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import get_args

from detectors.events import Event, Severity
from lanewise.results import Result
from patterns.scene import Scene
from tracepoints.files import UNIX_TIMES

#: Alarms listed one by one. The rest are in events.csv.
MOST_LISTED = 8


def describe_result(result: Result) -> list[str]:
    footage = result.footage
    seconds = sum(source.end_s - source.start_s for source in footage.sources)
    detector = f", detector {footage.detector}" if footage.detector else ""
    counts = Counter(result.passages["pattern"].to_list())
    heading = f"{result.camera}: {plural(len(result.passages), 'vehicle')} in {clock(seconds)}{detector}"
    return [heading, *describe_scene(result.scene, counts), *describe_events(result.events)]


def describe_scene(scene: Scene, counts: Counter[int] | None = None) -> list[str]:
    """With the vehicles counted in each pattern, or else those that it was learned from."""
    lines = [plural(len(scene.patterns), "pattern")]
    for pattern in scene.patterns:
        remarks = [plural(pattern.count if counts is None else counts[pattern.id], "vehicle")]
        remarks += ["too thin for alarms"] * (not pattern.trusted) + ["not allowed"] * (not pattern.allowed)
        lines.append(f"  {pattern.id:>3}  {pattern.name} ({', '.join(remarks)})")
    return lines


def describe_events(events: Sequence[Event]) -> list[str]:
    kinds = ", ".join(f"{count} {kind}" for kind, count in Counter(e.kind for e in events).most_common())
    alarms = [event for event in events if event.severity != "info"]
    alarms.sort(key=lambda event: (-get_args(Severity).index(event.severity), event.start))
    return [
        plural(len(events), "event") + (f": {kinds}" if events else ""),
        *(f"  {clock(e.start):>7}  {e.kind}, {e.severity}, track {e.track_id}" for e in alarms[:MOST_LISTED]),
        *[f"  and {plural(len(alarms) - MOST_LISTED, 'more alarm')}"] * (len(alarms) > MOST_LISTED),
    ]


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def clock(time_s: float) -> str:
    """
    >>> clock(75.9), clock(3675)
    ('1:15', '1:01:15')
    """
    if time_s > UNIX_TIMES[0]:
        return f"{datetime.fromtimestamp(min(time_s, UNIX_TIMES[1]), UTC):%Y-%m-%d %H:%M:%S} UTC"
    minutes, seconds = divmod(max(int(time_s), 0), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"
