"""A vehicle seen to stop in a lane or on the shoulder: not in a queue, at a red light or in a parking place."""

import numpy as np
from numba import njit

from detectors.events import Event
from detectors.rule import Incidents
from patterns.matching import Matched
from patterns.polygons import in_polygon
from patterns.road import Road
from patterns.scene import Scene
from patterns.slots import Records, TrackState
from tracepoints.tracks import Floats

#: Standing is staying within this many lane widths, after having been seen to drive the next figure.
STANDING_LANES, DRIVEN_LANES = 0.5, 1.0
#: The alarm fires after standing this long with a clear road ahead.
STANDING_S = 12.0
#: This many vehicles going past show that it is no red light. With none, or before a junction, it takes this long.
PASSED, LONGEST_RED_S = 2, 150.0
#: In a waiting zone it must stand this many times the longest ordinary wait.
WAIT_FACTOR = 1.3
#: The shoulder lies between these many lane widths from a centre line.
SHOULDER_LANES = (0.7, 2.0)


class Stopped:
    def __init__(self, scene: Scene, road: Road) -> None:
        waiting = [zone for zone in scene.zones if zone.kind == "waiting"]
        self._waits = [(np.array(zone.polygon), WAIT_FACTOR * (zone.wait_s or np.inf)) for zone in waiting]
        self._state = TrackState(since=float, clear_since=float, place=complex, travelled=float, passed=int)
        self._incidents = Incidents(road, "stopped", "violation")
        self._widths, self._before_junction = road.widths, road.before_junction

    def update(self, points: Matched) -> list[Event]:
        rows = points.rows
        slow = np.flatnonzero(rows["slow_s"] > 0)
        lane = np.where(
            rows["lane"] < 0, (rows["nearest"], rows["nearest_station"]), (rows["lane"], rows["station"])
        )
        usual_s = self._before_junction[*lane] * LONGEST_RED_S
        for polygon, wait_s in self._waits:
            inside = slow[in_polygon(polygon, points.xy(slow))]
            usual_s[inside] = np.maximum(usual_s[inside], wait_s)
        since = _standing_since(rows, self._state.covering(rows["slot"]), usual_s, self._widths)
        return self._incidents.update(points, since, rows["nearest"])


@njit(cache=True)
def _standing_since(rows: Records, states: Records, usual_s: Floats, widths: Floats) -> Floats:
    since = np.full(len(rows), np.nan)
    for i, row in enumerate(rows):
        me = states[row.slot]
        if row.slow_s == 0 or (
            row.step > 0
            and abs(row.place - me.place)
            > (STANDING_LANES + row.slack) * widths[row.nearest, row.nearest_station]
        ):
            me.since, me.place, me.travelled = row.time, row.place, row.travelled
        if me.since == row.time or (row.held_up and row.nearest_lanes < SHOULDER_LANES[0]):
            me.clear_since, me.passed = row.time, row.passed
        if me.travelled < DRIVEN_LANES or row.nearest_lanes > SHOULDER_LANES[1]:
            continue
        standing_s = row.time - me.clear_since
        singled_out = row.passed - me.passed >= PASSED or row.nearest_lanes > SHOULDER_LANES[0]
        if standing_s >= max(STANDING_S if singled_out else LONGEST_RED_S, usual_s[i]):
            since[i] = me.since
    return since
