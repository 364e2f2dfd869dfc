"""Driving or reversing against a lane."""

import numpy as np
from numba import njit

from detectors.core.events import Event
from detectors.core.rule import WELL_KNOWN_COUNT, Incidents
from patterns.matching.matcher import Matched
from patterns.matching.motion import LEASH_LANES
from patterns.matching.slots import Records, TrackState
from patterns.road.lanes import CARRIAGEWAY_LANES
from patterns.road.layout import Road
from patterns.scene.model import TRUSTED_COUNT, Scene
from tracepoints.tracks import Bools, Floats

#: The alarm fires this many lane widths on, taking at least this long. The leash's slack counts towards it.
AGAINST_LANES, AGAINST_S = 1.5, 0.3
#: Far away, where the slack is long, it takes this share of the slack again.
SLACK_SHARE = 0.6
#: A move of under this many slacks (about half the box) may be the box's own fault. It counts only if it was
#: seen to go on at this many moments, this far apart, while the box kept its shape.
SURE_SLACKS, MOMENTS, MOMENT_S = 3.4, 3, 0.3
#: Far away, a box whose proportions have changed by this factor since the move began has not kept its shape.
#: It must go further by that factor, up to the second figure.
RESHAPED, MOST_BENT = 1.25, 1.6
#: It must also be faster than this (2 km/h), or this many slacks a second: a far vehicle's box creeps.
CREEP_LANES_PER_S = 0.17
#: Against a lane with this many vehicles it takes twice as far, since less is known of what else is normal.
THIN_COUNT = 5
#: But never more than this share of the lane's length in view.
LENGTH_SHARE = 0.35
#: Travel inside a junction counts for this much, since a rare turn may briefly oppose another.
JUNCTION_WEIGHT = 0.7
#: A wrong-way driver keeps to the lane, and crossing traffic cuts through it. Travel counts in full up to the
#: first slope across the lane, and not at all from the second. The slope is that of the last lane width or so.
KEEPING_SLOPE, CROSSING_SLOPE, SLOPE_LANES = 0.1, 0.3, 1.0
#: In lane widths from a centre line: the lane itself; and with its outer shoulder, once the road is so well known
#: that an oncoming lane there would have been learned.
LANE_REACH, SHOULDER_REACH = 0.6, 1.3
#: A box this many times as tall as wide is a rider or a walker. Beside the lanes, they have paths of their own.
UPRIGHT = 1.7
#: A lane going the vehicle's way excuses it within this many lane widths, or if nearly as near as the other.
EXCUSED_LANES, EXCUSED_MARGIN = 0.45, 0.25
#: So does the lane that it has been following, within this many: a long vehicle swings wide.
OWN_LANES = 0.85


class WrongWay:
    def __init__(self, scene: Scene, road: Road) -> None:
        self._in_junction = road.junction.inside
        known = np.array([pattern.count for pattern in road.patterns]) >= WELL_KNOWN_COUNT
        oncoming = road.oncoming(CARRIAGEWAY_LANES)
        median = np.stack(
            [(oncoming & (side * road.gap > 0)).mean(axis=2).max(axis=1) > 0.5 for side in (-1, 1)], 1
        )
        self._reach = np.where(known[:, None] & ~median, SHOULDER_REACH, LANE_REACH)
        thin = 1 + THIN_COUNT / np.maximum([pattern.count for pattern in road.patterns], TRUSTED_COUNT)
        self._needed = np.minimum(AGAINST_LANES * thin, LENGTH_SHARE * road.along[:, -1])
        self._state = TrackState(
            time=float,
            moments=int,
            moment=float,
            shape=float,
            last_shape=float,
            lanes=float,
            since=float,
            pattern=int,
            offset=float,
            across=float,
            along=float,
        )
        self._incidents = Incidents(road, "wrong_way", "critical")

    def update(self, points: Matched) -> list[Event]:
        states = self._state.covering(points.rows["slot"])
        since = _against_since(points.rows, states, self._reach, self._needed, self._in_junction)
        return self._incidents.update(points, since, points.rows["opposed"])


@njit(cache=True)
def _against_since(
    rows: Records, states: Records, reach: Floats, needed_lanes: Floats, in_junction: Bools
) -> Floats:
    since = np.full(len(rows), np.nan)
    for i, row in enumerate(rows):
        me = states[row.slot]
        if row.fresh:
            me.lanes, me.pattern, me.across, me.along = 0, -1, 0, 0
        shape = row.size.real / row.size.imag if min(row.size.real, row.size.imag) > 0 else 1.0
        if me.lanes == 0:
            me.shape = shape if row.fresh else me.last_shape
            me.since, me.moments, me.moment = row.time if row.fresh else me.time, 0, -np.inf
        me.time, me.last_shape = row.time, shape
        if row.on_foot or row.step == 0:
            continue
        if row.opposed >= 0 and row.opposed == me.pattern:
            fade = np.exp(-row.step / SLOPE_LANES)
            me.across, me.along = (
                me.across * fade + row.opposed_offset - me.offset,
                me.along * fade + row.step,
            )
        me.pattern, me.offset = row.opposed, row.opposed_offset

        upright = row.size.imag > UPRIGHT * row.size.real
        widest = LANE_REACH if upright else reach[row.opposed, int(row.opposed_offset > 0)]
        in_lane = row.opposed >= 0 and row.opposed_lanes < widest
        excused = row.with_lanes < max(EXCUSED_LANES, row.opposed_lanes + EXCUSED_MARGIN)
        if not in_lane or excused or max(row.lane_lanes, row.with_lanes / 2) < OWN_LANES:
            me.lanes = max(me.lanes - row.step, 0.0)
            continue
        slope = abs(me.across) / (me.along + row.slack)
        weight = min(max((CROSSING_SLOPE - slope) / (CROSSING_SLOPE - KEEPING_SLOPE), -1.0), 1.0)
        weight *= JUNCTION_WEIGHT if in_junction[row.opposed, row.opposed_station] else 1.0
        if not row.reshaped and row.time - me.moment >= MOMENT_S:
            me.moments, me.moment = me.moments + 1, row.time
        needed = max(needed_lanes[row.opposed] - row.slack, SLACK_SHARE * row.slack)
        sure = max(needed, SURE_SLACKS * (row.slack - LEASH_LANES / 2))
        me.lanes = min(max(me.lanes + row.step * weight, 0.0), 2 * sure)
        brisk = me.lanes > CREEP_LANES_PER_S * max(row.slack, 1) * (row.time - me.since)
        bent = min(max(shape / me.shape, me.shape / shape), MOST_BENT) if row.slack > 1 else 1.0
        steady = brisk and me.moments >= MOMENTS and bent < RESHAPED
        if me.lanes >= (needed if steady else sure * bent) and row.time - me.since >= AGAINST_S:
            since[i] = me.since
    return since
