"""Driving where traffic does not: along the hard shoulder or verge, or a movement never seen or not allowed."""

import numpy as np
from numba import njit

from detectors.core.events import Event
from detectors.core.rule import WELL_KNOWN_COUNT, Incidents, journey_event
from patterns.matching.matcher import Matched
from patterns.matching.slots import Records, TrackState
from patterns.road.layout import Road
from patterns.scene.model import Scene
from tracepoints.tracks import Bools, Floats

#: The shoulder and verge lie between these many lane widths from a lane going the vehicle's way.
SHOULDER_LANES = (0.8, 2.2)
#: The alarm fires after this many lane widths along it, taking at least this long. Pulling over takes less.
ALONG_LANES, ALONG_S = 8.0, 2.0


class OffPattern:
    def __init__(self, scene: Scene, road: Road) -> None:
        self._road = road
        self._state = TrackState(lanes=float, since=float)
        self._incidents = Incidents(road, "off_pattern", "info")

    def update(self, points: Matched) -> list[Event]:
        rows, road = points.rows, self._road
        since = _off_since(rows, self._state.covering(rows["slot"]), road.junction.inside)
        events = self._incidents.update(points, since, rows["nearest"])
        for event in events:
            if road.patterns[list(road.ids).index(event.from_pattern)].count >= WELL_KNOWN_COUNT:
                event.severity = "violation"
        unseen = [journey for journey in points.journeys if journey.verdict == "unseen"]
        return events + [journey_event(points, road, "off_pattern", journey) for journey in unseen]


@njit(cache=True)
def _off_since(rows: Records, states: Records, in_junction: Bools) -> Floats:
    since = np.full(len(rows), np.nan)
    for i, row in enumerate(rows):
        me = states[row.slot]
        beside = SHOULDER_LANES[0] < row.nearest_lanes and row.with_lanes < min(
            SHOULDER_LANES[1], row.nearest_lanes + 0.1
        )
        off = (
            beside
            and row.with_lanes > SHOULDER_LANES[0]
            and row.lane_lanes > SHOULDER_LANES[0]
            and not row.on_foot
        )
        if row.fresh or not off or in_junction[row.nearest, row.nearest_station]:
            me.lanes, me.since = 0, row.time
            continue
        me.lanes += row.step
        if me.lanes >= ALONG_LANES and row.time - me.since >= ALONG_S:
            since[i] = me.since
    return since
