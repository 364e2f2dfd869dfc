"""A vehicle seen to stop in a lane or on the shoulder: not in a queue, at a red light or in a parking place."""

from typing import Any

import numpy as np
from numba import njit

from detectors.core.events import Event
from detectors.core.handover import stands_on
from detectors.core.rule import KNOWN_COUNT, WELL_KNOWN_COUNT, Incidents
from patterns.matching.matcher import Matched
from patterns.matching.slots import Records, TrackState
from patterns.matching.surroundings import MOST_AT_ONCE
from patterns.road.beside import STATIONS
from patterns.road.layout import Road
from patterns.scene.model import Scene
from patterns.scene.polygons import in_polygon
from tracepoints.tracks import Bools, Floats

#: Standing is staying within this many lane widths, after having been seen to drive the next figure.
STANDING_LANES, DRIVEN_LANES = 0.5, 1.0
#: The alarm fires after standing this long with a clear road ahead.
STANDING_S = 12.0
#: This many vehicles going past show that it is no red light. With none, or before a junction, it takes this long.
PASSED, LONGEST_RED_S = 2, 150.0
#: On its own on a main road, or past a junction, that is fairly well known, it takes this long.
ALONE_S = 20.0
#: Those that pass this soon may be running the amber.
AMBER_S = 3.0
#: In a waiting zone it must stand this many times the longest ordinary wait.
WAIT_FACTOR = 1.3
#: The shoulder lies between these many lane widths from a centre line.
SHOULDER_LANES = (0.7, 2.0)


class Stopped:
    def __init__(self, scene: Scene, road: Road) -> None:
        waiting = [zone for zone in scene.zones if zone.kind == "waiting"]
        self._waits = [(np.array(zone.polygon), WAIT_FACTOR * (zone.wait_s or np.inf)) for zone in waiting]
        self._state = TrackState(
            since=float,
            clear_since=float,
            place=complex,
            time=float,
            driven=bool,
            left_place=complex,
            left_time=float,
            passed=int,
        )
        self._incidents = Incidents(road, "stopped", "violation")
        self._road = road
        self._flows = (road.fast | road.junction.inside.any(axis=1)) & (road.carried >= WELL_KNOWN_COUNT / 2)
        # In a street, a short recording may have missed the lights, the bus stop and the loading bay.
        self._well_known = set(road.ids[road.carried >= WELL_KNOWN_COUNT].tolist())
        self._certain = set(road.ids.tolist()) if road.fast else self._well_known

    def update(self, points: Matched) -> list[Event]:
        rows = points.rows
        slow = np.flatnonzero(rows["slow_s"] > 0)
        lane = np.where(
            rows["lane"] < 0, (rows["nearest"], rows["nearest_station"]), (rows["lane"], rows["station"])
        )
        usual_s = self._road.junction.before[*lane] * LONGEST_RED_S
        usual_s[self._road.carried[rows["nearest"]] < KNOWN_COUNT] = np.inf
        for polygon, wait_s in self._waits:
            inside = slow[in_polygon(polygon, points.xy(slow))]
            usual_s[inside] = np.maximum(usual_s[inside], wait_s)
        since = _standing_since(
            rows, self._state.covering(rows["slot"]), usual_s, self._road.widths, self._flows
        )
        events = self._incidents.update(points, since, rows["nearest"])
        for event in events:
            place = np.array([[event.x, event.y]])
            others_wait = any(in_polygon(polygon, place)[0] for polygon, _ in self._waits)
            certain = event.from_pattern in (self._well_known if others_wait else self._certain)
            event.severity = "violation" if certain else "info"
        return events


@njit(cache=True)
def _standing_since(rows: Records, states: Records, usual_s: Floats, widths: Floats, flows: Bools) -> Floats:
    since = np.full(len(rows), np.nan)
    for i, row in enumerate(rows):
        me, lane = states[row.slot], widths[row.nearest, row.nearest_station]
        if row.fresh:
            me.left_place, me.left_time = me.place, me.time if me.driven else np.inf
            me.driven = False  # or it would take itself for the lost one
            me.driven = _renumbered(row, states, lane)
        me.time = row.time
        if row.slow_s == 0 or (
            row.step > 0 and abs(row.place - me.place) > (STANDING_LANES + row.slack) * lane
        ):
            me.since, me.place = row.time, row.place
            me.driven |= row.travelled >= DRIVEN_LANES
        on_shoulder = row.nearest_lanes > SHOULDER_LANES[0]
        if me.since == row.time or (row.held_up and not on_shoulder):
            me.clear_since = row.time
        standing_s = row.time - me.clear_since
        if standing_s < AMBER_S:
            me.passed = row.passed
        if not me.driven or row.nearest_lanes > SHOULDER_LANES[1]:
            continue
        # At the end of the view, its leader cannot be seen.
        jam_beyond = row.nearest_station >= STATIONS - 3 and row.slow_near >= PASSED
        if on_shoulder or (row.passed - me.passed >= PASSED * (1 + 3 * jam_beyond)):
            needed_s = STANDING_S
        else:
            needed_s = ALONE_S if flows[row.nearest] and row.slow_near < PASSED else LONGEST_RED_S
        if standing_s >= max(needed_s, usual_s[i]):
            since[i] = me.since
    return since


@njit(cache=True)
def _renumbered(row: Any, states: Records, lane: float) -> bool:
    """Whether this new track starts where one that had been seen to drive has just been lost, or swapped."""
    for other in states[:MOST_AT_ONCE]:
        lost = other.driven and stands_on(other.place, other.time, row, lane, STANDING_LANES)
        if lost or stands_on(other.left_place, other.left_time, row, lane, STANDING_LANES):
            return True
    return False
