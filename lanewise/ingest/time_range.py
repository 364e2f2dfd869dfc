"""`--from` and `--to`: which of their meanings fits the footage, and what of each file lies between them."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from itertools import product
from zoneinfo import ZoneInfo

from lanewise.footage import CLOCK_SLACK, Source
from lanewise.times.typed_time import TimeLike, TypedTime, typed_time
from lanewise.times.wall_clock import clock, in_zone
from tracepoints.errors import InputError
from tracepoints.files import UNIX_TIMES

#: A second of the timeline, or a wall-clock time. One without a zone is read off each file's own clock.
Edge = float | datetime
#: One camera's whole files.
Timeline = Sequence[Source]
#: A file that reaches less far than this into the range has next to no frame in it.
SLIVER_S = 0.1
_DAY = timedelta(days=1)


@dataclass(frozen=True)
class Span:
    """One meaning of a range."""

    since: Edge
    until: Edge

    def __str__(self) -> str:
        edges = ("--from", self.since), ("--to", self.until)
        return " ".join(f"{option} {_spelled(edge)}" for option, edge in edges if _is_given(edge))

    def edges_s(self, source: Source, first: Source) -> tuple[float, float] | None:
        """On the timeline that begins with `first`. None if the source's clock cannot place them."""
        since_s, until_s = _second(self.since, source, first), _second(self.until, source, first)
        return None if since_s is None or until_s is None else (since_s, until_s)

    def covered(self, timeline: Timeline) -> list[tuple[float, float] | None]:
        """From when to when each source lies inside, if it does."""
        return [_overlap(source, self.edges_s(source, timeline[0])) for source in timeline]

    def has_an_edge_in(self, timeline: Timeline) -> bool:
        slack_s = CLOCK_SLACK.total_seconds()
        return any(
            source.start_s - slack_s <= edge_s <= source.end_s + slack_s
            for source in timeline
            for edge_s in self.edges_s(source, timeline[0]) or ()
        )


class TimeRange:
    def __init__(self, since: TimeLike | None, until: TimeLike | None, zone: ZoneInfo | None = None) -> None:
        """Raises InputError for what is no time."""
        self._since = TypedTime("", -math.inf) if since is None else typed_time(since, "--from")
        self._until = TypedTime("", math.inf) if until is None else typed_time(until, "--to", ends=True)
        self._zone, self._text = zone, f"{self._since.text} {self._until.text}".strip()

    def settled(self, timelines: Sequence[Timeline]) -> Span:
        """The one meaning that fits these cameras. Raises InputError if none does, or several."""
        # A night, or a time in another zone, may begin or end a day beyond the footage.
        spans = list(dict.fromkeys(self._meanings(_days(timelines, beyond=1))))
        if not spans:
            raise InputError(f"{self._text} does not end after it begins")
        likely = (span for span in spans if any(map(span.has_an_edge_in, timelines)))
        # But a time of day on its own never means yesterday's, which would take in everything.
        paired = self._since.clock_s is not None and self._until.clock_s is not None
        others = iter(spans) if paired else self._meanings(_days(timelines, beyond=0))
        if span := self._only(likely, timelines) or self._only(others, timelines):
            return span
        raise InputError(f"{self._text} takes in nothing: {self._describe(timelines)}")

    def _only(self, spans: Iterator[Span], timelines: Sequence[Timeline]) -> Span | None:
        chosen, footage = None, None
        for span in spans:
            covered = [span.covered(timeline) for timeline in timelines]
            if any(map(any, covered)) and covered != footage:
                if chosen:
                    raise InputError(f"{self._text} is ambiguous here; write {chosen}, or {span}")
                chosen, footage = span, covered
        return chosen

    def _meanings(self, days: list[date]) -> Iterator[Span]:
        """What can be an offset or a time of day, such as 7:30, is whichever the other edge is."""
        typed = self._since, self._until
        if all(edge.offset_s is not None for edge in typed):
            yield from self._spans([self._since.offset_s or 0.0], [self._until.offset_s or 0.0])
        counts = any(edge.text and edge.clock_s is None for edge in typed)
        if not counts or any(edge.offset_s is None for edge in typed):
            for order in 0, 1:
                yield from self._spans(*(self._wall_clocks(edge, days, order) for edge in typed))

    def _spans(self, starts: Sequence[Edge], ends: Sequence[Edge]) -> Iterator[Span]:
        longest = timedelta.max if self._since.days and self._until.days else _DAY
        for since, until in product(starts, ends):
            if isinstance(since, datetime) and isinstance(until, datetime):
                start = since.replace(tzinfo=since.tzinfo or until.tzinfo)
                end = until.replace(tzinfo=until.tzinfo or since.tzinfo)
                if timedelta() < end - start <= longest:
                    yield Span(start, end)
            elif isinstance(since, datetime) or isinstance(until, datetime) or since < until:
                yield Span(since, until)

    def _wall_clocks(self, typed: TypedTime, days: list[date], order: int) -> list[Edge]:
        if typed.clock_s is None:
            return [typed.offset_s or 0.0]
        for other in (self._since, self._until):
            if other.days and (day := other.days[order]):
                days = [day - _DAY, day, day + _DAY]
        midnights = [
            datetime.combine(day, time(), typed.zone)
            for day in ([typed.days[order]] if typed.days else days)
            if day
        ]
        # The hour that summer time's end repeats has two folds.
        faces = [
            (midnight + timedelta(seconds=typed.clock_s)).replace(fold=fold)
            for midnight, fold in product(midnights, (0, 1))
        ]
        return list(dict.fromkeys(in_zone(face, self._zone) or face for face in faces))

    def _describe(self, timelines: Sequence[Timeline]) -> str:
        first, last = timelines[0][0], timelines[0][-1]
        runs = f"{'the first camera' if len(timelines) > 1 else 'the input'} runs from "
        runs += f"{clock(first.start_s)} to {clock(last.end_s)}"
        began, ended = first.wall_clock(first.start_s), last.wall_clock(last.end_s)
        if not (began and ended):
            by_clock = self._since.clock_s is not None or self._until.clock_s is not None
            return runs + ", and has no wall clock without --start" * by_clock
        runs += (
            f", which is {_spelled(began.replace(microsecond=0))} to {_spelled(ended.replace(microsecond=0))}"
        )
        zoned = self._since.zone or self._until.zone
        return runs + ("; for another zone, add --time-zone" if zoned or began.tzinfo else "") * (
            not self._zone
        )


def _days(timelines: Sequence[Timeline], beyond: int) -> list[date]:
    """Those on which a time of day may be meant. Some day is, even where no file has a clock."""
    days: set[int] = set()
    for source in (source for timeline in timelines for source in timeline):
        if (began := source.wall_clock(source.start_s)) and (ended := source.wall_clock(source.end_s)):
            days.update(range(began.toordinal() - beyond, ended.toordinal() + 1 + beyond))
    return [date.fromordinal(day) for day in sorted(days)] or [date(2000, 1, 1), date(2000, 1, 2)]


def _second(edge: Edge, source: Source, first: Source) -> float | None:
    if not isinstance(edge, datetime):
        return edge + first.start_s if edge < UNIX_TIMES[0] <= first.start_s else edge
    if source.clock is None or (edge.tzinfo and not source.clock.tzinfo):
        return None
    return (
        source.shift_s
        + (edge.replace(tzinfo=edge.tzinfo or source.clock.tzinfo) - source.clock).total_seconds()
    )


def _overlap(source: Source, edges_s: tuple[float, float] | None) -> tuple[float, float] | None:
    if edges_s is None:
        return None
    start_s, end_s = max(source.start_s, edges_s[0]), min(source.end_s, edges_s[1])
    return (start_s, end_s) if end_s - start_s >= min(SLIVER_S, source.end_s - source.start_s) else None


def _is_given(edge: Edge) -> bool:
    return isinstance(edge, datetime) or math.isfinite(edge)


def _spelled(edge: Edge) -> str:
    """So that it can be typed, and has one meaning."""
    return edge.isoformat() if isinstance(edge, datetime) else f"{round(edge, 3):.13g}s"
