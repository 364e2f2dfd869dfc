"""Knowing an incident again after a short outage, so that one vehicle does not raise it twice."""

from dataclasses import dataclass

import numpy as np

from detectors.core.events import Event
from tracepoints.tracks import Floats, Tracks

#: An incident this near an outage's start or end was cut by it. Velocity is taken over as long.
CUT_S = 1.5
#: After a longer outage, nothing is known of who is there.
LONGEST_OUTAGE_S = 60.0
#: Perspective changes a speed in the picture, so a vehicle may miss its expected place by this share of the way.
MISSED_SHARE = 0.6


@dataclass(frozen=True)
class Sighting:
    """Where the vehicle of an incident that is going on was last seen."""

    event_id: str
    kind: str
    time_s: float
    xy: Floats
    velocity: Floats

    def goes_on_as(self, event: Event, track: Tracks, lane_width: float) -> bool:
        """In doubt it does not: a second alert is better than none for a second driver."""
        gap_s = track.time[0] - self.time_s
        if event.kind != self.kind or not 0 < gap_s < LONGEST_OUTAGE_S or event.start > track.time[0] + CUT_S:
            return False
        way = self.velocity * gap_s
        return bool(np.hypot(*track.xy[0] - self.xy - way) <= MISSED_SHARE * np.hypot(*way) + lane_width / 2)


def sighting_of(event_id: str, event: Event, track: Tracks) -> Sighting:
    time, xy = track.time, track.xy
    first = np.searchsorted(time, time[-1] - CUT_S)
    return Sighting(
        event_id, event.kind, time[-1], xy[-1], (xy[-1] - xy[first]) / max(time[-1] - time[first], 1e-3)
    )
