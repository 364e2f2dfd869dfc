"""One camera's tracks on one timeline, and the files that they came from."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from tracepoints.errors import InputError
from tracepoints.readers.continuity import holes
from tracepoints.stitch import stitched
from tracepoints.tracks import METRES_IN, Floats, Tracks

#: Clocks in names are rounded, so a file may seem to start this much before the last one ended.
CLOCK_SLACK = timedelta(seconds=2)


@dataclass(frozen=True)
class Source:
    """A stretch of the timeline that was watched without a break: a file, or one connection to a camera."""

    start_s: float
    end_s: float
    path: Path | None = None
    is_video: bool = False
    shift_s: float = 0.0
    """The timeline's seconds less the source's own."""
    clock: datetime | None = None
    """The wall-clock time of the source's own second 0. It has no zone if the input gave none."""
    offset: tuple[float, float] = (0.0, 0.0)
    """How far its picture has shifted from the scene's, in pixels."""
    suspended: tuple[tuple[float, float], ...] = ()
    """From when to when it showed another view, or has a hole."""
    fps: float | None = None
    """The rate at which a video with no timestamps was read. The store does not keep it."""

    def wall_clock(self, time_s: float) -> datetime | None:
        return self.clock and self.clock + timedelta(seconds=time_s - self.shift_s)

    def later(self, by_s: float) -> Source:
        suspended = tuple((start + by_s, end + by_s) for start, end in self.suspended)
        times = {name: getattr(self, name) + by_s for name in ("start_s", "end_s", "shift_s")}
        return replace(self, **times, suspended=suspended)

    def between(self, start_s: float, end_s: float) -> Source:
        spans = ((max(start, start_s), min(end, end_s)) for start, end in self.suspended)
        return replace(self, start_s=start_s, end_s=end_s, suspended=tuple((a, b) for a, b in spans if a < b))

    def carrying_on(self, previous: Source) -> Source:
        """With the clock of the source that ran on into it. Files that were cut apart all claim one start."""
        due = previous.wall_clock(self.shift_s)
        if (
            due
            and self.clock
            and bool(due.tzinfo) == bool(self.clock.tzinfo)
            and self.clock >= due - CLOCK_SLACK
        ):
            return self
        return replace(self, clock=due or self.clock)

    @property
    def watched(self) -> list[tuple[float, float]]:
        """From when to when it showed the scene."""
        edges = [self.start_s, *(time for span in self.suspended for time in span), self.end_s]
        spans = zip(edges[::2], edges[1::2], strict=True)
        return [(start, end) for start, end in spans if end > start or not self.suspended]


@dataclass(frozen=True, eq=False)
class Footage:
    camera: str
    tracks: Tracks
    sources: list[Source]
    """In time order."""
    picture: NDArray[np.uint8] | None = None
    """The view without its traffic, as BGR."""
    detector: str = ""
    notices: list[str] = field(default_factory=list)
    assumptions: list[str] = field(default_factory=list)
    """For the summary: where its start time came from, and which way y was taken."""

    @classmethod
    def of_tracks(cls, tracks: Tracks, camera: str = "camera") -> Footage:
        span = (float(tracks.time.min()), float(tracks.time.max())) if len(tracks) else (0.0, 0.0)
        return cls(camera, tracks, [Source(*span, suspended=tuple(holes(tracks)))])

    @classmethod
    def end_to_end(cls, parts: Sequence[Footage], camera: str) -> Footage:
        """One timeline, in the first part's pixels. A part keeps its times and its ids unless they clash."""
        if len(parts) == 1 and not parts[0].sources[0].is_video:
            return replace(parts[0], camera=camera)
        if len(units := {part.tracks.units for part in parts} - {None}) > 1:
            raise InputError(
                f"the files of {camera} differ in their units: {' and '.join(sorted(map(str, units)))}"
            )
        size = next((part.tracks.frame_size for part in parts if part.tracks.frame_size), None)
        sources: list[Source] = []
        tables: list[Tracks] = []
        ends_s = []
        for part, ids in zip(parts, _distinct_ids(parts), strict=True):
            by_s = max(sources[-1].end_s - part.sources[0].start_s, 0) if sources else 0
            moved = [source.later(by_s) for source in part.sources]
            if tables and len(tables[-1]) and tables[-1].time.max() > sources[-1].end_s:
                moved[0] = moved[0].carrying_on(sources[-1])
            sources += moved
            ends_s.append(sources[-1].end_s)
            tables.append(replace(_resized(part.tracks, size), track_id=ids, time=part.tracks.time + by_s))
        return cls(
            camera,
            Tracks.concatenate(stitched(tables, ends_s)),
            sources,
            next((part.picture for part in parts if part.picture is not None), None),
            next((part.detector for part in parts if part.detector), ""),
            list(dict.fromkeys(notice for part in parts for notice in part.notices)),
        )

    @cached_property
    def judged(self) -> Tracks:
        """The tracepoints from times when the camera showed the scene."""
        edges = [time for source in self.sources for span in source.suspended for time in span]
        if not edges:
            return self.tracks
        limits = np.array(edges) + np.tile([0, 1e-6], len(edges) // 2)
        shown = [
            np.searchsorted(limits, batch.time, side="right") % 2 == 0 for batch in self.tracks.batches()
        ]
        return self.tracks if all(map(np.all, shown)) else self.tracks[np.concatenate(shown)]

    @property
    def calibration(self) -> list[dict[str, tuple[float, float]]]:
        """For tracks in metres or feet, the ground points of a scene that scale them to metres; else none."""
        tracks = self.tracks
        if tracks.units not in METRES_IN or not len(tracks):
            return []
        sample, scale = tracks.xy[:: len(tracks) // 1000 + 1], METRES_IN[tracks.units]
        (x, y), north = np.median(sample, axis=0).round().tolist(), scale if tracks.y_runs == "up" else -scale
        corners = [(x + across, y + along) for across, along in ((-50, -50), (50, -50), (50, 50), (-50, 50))]
        return [{"at": (x, y), "metres": (x * scale, y * north)} for x, y in corners]

    @property
    def breaks(self) -> Floats:
        """The times at which watching started or stopped. A join that a track crosses is none."""
        edges = np.sort([time for source in self.sources for span in source.watched for time in span])
        tracks = self.judged
        born, gone = np.sort(tracks.time[tracks.offsets[:-1]]), np.sort(tracks.time[tracks.offsets[1:] - 1])
        return edges[np.searchsorted(born, edges) <= np.searchsorted(gone, edges, side="right")]


def seconds_at(source: Source, unix: float) -> float:
    """The timeline's second at that wall-clock time."""
    assert source.clock
    return source.shift_s + unix - source.clock.timestamp()


def source_at(sources: Sequence[Source], times: Floats) -> NDArray[np.intp]:
    """The position in `sources`, which are in time order, of the one that covers each time."""
    return np.maximum(np.searchsorted([source.start_s for source in sources], times, side="right") - 1, 0)


def _distinct_ids(parts: Sequence[Footage]) -> list[NDArray]:
    """Where ids clash, videos number on from one another, and a track file's ids get its name in front."""
    ids = [part.tracks.track_id for part in parts]
    numbers = all(column.dtype.kind == "i" for column in ids)
    everyone = np.concatenate([part.tracks.ids if numbers else part.tracks.ids.astype(str) for part in parts])
    if len(np.unique(everyone)) == len(everyone):
        return ids if numbers else [column.astype(str) for column in ids]
    if all(part.sources[0].is_video for part in parts):
        before = np.cumsum([0] + [column.max(initial=0) for column in ids[:-1]])
        return [column + first for column, first in zip(ids, before, strict=True)]
    names = [part.camera for part in parts]
    if len(set(names)) < len(names):
        names = [f"{name}-{number}" for number, name in enumerate(names, 1)]
    return [np.char.add(f"{name}:", column.astype(str)) for name, column in zip(names, ids, strict=True)]


def _resized(tracks: Tracks, size: tuple[int, int] | None) -> Tracks:
    if size is None or tracks.frame_size in (None, size):
        return replace(tracks, frame_size=size)
    scale = np.divide(size, tracks.frame_size or size)
    box = None if tracks.box is None else tracks.box * np.tile(scale, 2)
    return replace(tracks, xy=tracks.xy * scale, box=box, frame_size=size)
