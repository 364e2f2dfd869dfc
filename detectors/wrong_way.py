"""Driving or reversing against a lane."""

import numpy as np
from numba import njit

from detectors.events import Event
from detectors.rule import WELL_KNOWN_COUNT, Incidents
from patterns.matching import Matched
from patterns.road import Road
from patterns.scene import Scene
from patterns.slots import Records, TrackState
from tracepoints.tracks import Bools, Floats

#: The alarm fires after this many lane widths of travel against the lane, taking at least this long.
AGAINST_LANES, AGAINST_S = 1.4, 0.4
#: Travel inside a junction counts for this much, since a rare turn may briefly oppose another.
JUNCTION_WEIGHT = 0.5
#: In lane widths from a centre line: the lane itself; and with its shoulder, once the road is so well known
#: that an oncoming lane there would have been learned.
LANE_REACH, SHOULDER_REACH = 0.6, 1.5
#: A lane going the vehicle's way excuses it within this many lane widths, or if nearly as near as the other.
EXCUSED_LANES, EXCUSED_MARGIN = 0.45, 0.25


class WrongWay:
    def __init__(self, scene: Scene, road: Road) -> None:
        self._in_junction = road.in_junction
        self._reach = np.array(
            [SHOULDER_REACH if p.count >= WELL_KNOWN_COUNT else LANE_REACH for p in road.patterns]
        )
        self._state = TrackState(lanes=float, since=float)
        self._incidents = Incidents(road, "wrong_way", "critical")

    def update(self, points: Matched) -> list[Event]:
        states = self._state.covering(points.rows["slot"])
        since = _against_since(points.rows, states, self._reach, self._in_junction)
        return self._incidents.update(points, since, points.rows["opposed"])


@njit(cache=True)
def _against_since(rows: Records, states: Records, reach: Floats, in_junction: Bools) -> Floats:
    since = np.full(len(rows), np.nan)
    for i, row in enumerate(rows):
        me = states[row.slot]
        if row.fresh:
            me.lanes = 0
        if me.lanes == 0:
            me.since = row.time
        if row.on_foot or row.step == 0:
            continue
        in_lane = row.opposed >= 0 and row.opposed_lanes < reach[row.opposed]
        if in_lane and row.with_lanes > max(EXCUSED_LANES, row.opposed_lanes + EXCUSED_MARGIN):
            weight = JUNCTION_WEIGHT if in_junction[row.opposed, row.opposed_station] else 1.0
            me.lanes = min(me.lanes + row.step * weight, 2 * AGAINST_LANES)
            if me.lanes >= AGAINST_LANES and row.time - me.since >= AGAINST_S:
                since[i] = me.since
        else:
            me.lanes = max(me.lanes - row.step, 0.0)
    return since
