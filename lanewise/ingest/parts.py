"""The files of a camera, and how much of each is wanted."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import pairwise
from pathlib import Path

from lanewise.footage import Footage, Source


@dataclass(frozen=True, eq=False)
class Part:
    path: Path
    clock: datetime | None = None
    """The wall-clock time of the file's second 0."""
    read: Footage | None = None
    """A track file's content. A video has none until it is tracked."""
    from_s: float = 0.0
    to_s: float = math.inf
    """Both are the file's own seconds."""
    shift_s: float = 0.0
    """Where the file's second 0 lies on the timeline. At 0, it follows the file before it."""
    clock_from: str = ""
    """Where `clock` came from."""
    fps: float | None = None
    """The rate that was given or stated for a video that has no timestamps."""

    def cut(self, source: Source, start_s: float, end_s: float) -> Part:
        """Only that much of the timeline, on which the whole file is `source`."""
        from_s = start_s - source.shift_s
        to_s = end_s - source.shift_s if end_s < source.end_s else math.inf
        read = self.read
        if read:
            tracks = read.tracks[(read.tracks.time >= from_s) & (read.tracks.time < to_s)]
            own = read.sources[0].between(from_s, end_s - source.shift_s)
            read = replace(read, tracks=tracks, sources=[own])
        return replace(self, clock=source.clock, read=read, from_s=from_s, to_s=to_s, shift_s=source.shift_s)

    def runs_into(self, following: Part) -> bool:
        """Whether they are videos with nothing cut out between them."""
        return not (self.read or following.read) and self.to_s == math.inf and following.from_s == 0


def laid_out(sources: Sequence[Source]) -> list[Source]:
    """Where whole files would lie on their timeline, known without tracking them."""
    laid = list(sources[:1])
    for before, source in pairwise(sources):
        moved = source.later(max(laid[-1].end_s - source.start_s, 0))
        cut_apart = source.is_video and source.clock is not None and source.clock == before.clock
        laid.append(moved.carrying_on(laid[-1]) if cut_apart else moved)
    return laid


def placed(found: Sequence[tuple[Part, Footage]]) -> list[Footage]:
    """Each part's footage with its clock, and moved past whatever a time range left out before it."""
    moved = []
    for number, (part, footage) in enumerate(found):
        by_s = 0 if number and found[number - 1][0].runs_into(part) else part.shift_s
        source = replace(footage.sources[0], path=part.path.resolve(), clock=part.clock, fps=part.fps).later(
            by_s
        )
        tracks = replace(footage.tracks, time=footage.tracks.time + by_s) if by_s else footage.tracks
        moved.append(replace(footage, tracks=tracks, sources=[source]))
    return moved
