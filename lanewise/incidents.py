"""Knowing an incident again when the rules start afresh: after an outage, an edit of the scene, or a failure."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from detectors.core.events import Event
from tracepoints.tracks import Floats, Tracks

#: Times this near each other are one moment. Velocity is taken over as long.
SAME_S = 1.5
#: After a longer outage, nothing is known of who is there.
LONGEST_OUTAGE_S = 60.0
#: Perspective changes a speed in the picture, so a vehicle may miss its expected place by this share of the way.
MISSED_SHARE = 0.6


@dataclass(frozen=True)
class Sighting:
    """Where a track begins and where it ends so far."""

    first_s: float
    first_xy: Floats
    last_s: float
    last_xy: Floats
    velocity: Floats

    @classmethod
    def of(cls, track: Tracks) -> Self:
        time, xy = track.time, track.xy
        lately = min(np.searchsorted(time, time[-1] - SAME_S), max(len(time) - 2, 0))
        velocity = (xy[-1] - xy[lately]) / max(time[-1] - time[lately], 1e-3)
        return cls(time[0], xy[0], time[-1], xy[-1], velocity)


@dataclass(frozen=True)
class Incident:
    """An event as it stood at one time. Without a `sighting`, it is known again by its track's id alone."""

    event_id: str
    kind: str
    track_id: int | str
    to_pattern: int | None
    start: float
    end: float
    sighting: Sighting | None = None

    @classmethod
    def of(cls, event_id: str, event: Event, track: Tracks | None = None) -> Self:
        sighting = Sighting.of(track) if track else None
        return cls(event_id, event.kind, event.track_id, event.to_pattern, event.start, event.end, sighting)

    def updated(self, later: "Incident") -> Self:
        """This incident, gone on as `later`. It keeps its id, and its last sighting if `later` has none."""
        kept = {"track_id": later.track_id, "sighting": later.sighting or self.sighting}
        return replace(self, end=max(self.end, later.end), **kept)  # type: ignore[arg-type]

    def is_raised_again_as(self, new: "Incident", lane_width: float) -> bool:
        """In doubt it is not: a second alert is better than none for a second driver."""
        if new.kind != self.kind:
            return False
        if new.track_id == self.track_id:
            overlaps = new.start <= self.end + SAME_S and self.start <= new.end + SAME_S
            return overlaps and new.to_pattern == self.to_pattern
        lost, found = self.sighting, new.sighting
        if not (lost and found and 0 < (gap_s := found.first_s - lost.last_s) < LONGEST_OUTAGE_S):
            return False
        was_cut = self.end > lost.last_s - SAME_S and new.start <= found.first_s + SAME_S
        way = lost.velocity * gap_s
        miss = np.hypot(*found.first_xy - lost.last_xy - way)
        return bool(was_cut and miss <= MISSED_SHARE * np.hypot(*way) + lane_width / 2)
