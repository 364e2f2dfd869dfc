"""Which lane each vehicle is in, and when it moves to another."""

import numpy as np
from numba import njit

from patterns.matching.slots import Records, TrackState
from patterns.road.beside import STATIONS
from patterns.road.lanes import RUN_ON
from tracepoints.tracks import Bools, Floats

#: A vehicle is settled in a lane this many widths from its centre: 0.2 past the line that it crossed.
SETTLED_LANES = 0.3
#: It has left a lane when this far from the centre.
LEFT_LANES = 0.6
#: It must stay settled in the next one this long, and for this many lane widths of travel.
SETTLE_S, SETTLE_LANES = 0.25, 0.7
#: It has taken an exit after this many lane widths along it.
EXIT_LANES = 1.5
#: Headings agree with a pattern above this cosine, and a settled vehicle's above the next.
WITH, SQUARELY = 0.5, 0.85
#: Where patterns share a lane, a thin one must be this much nearer to be chosen.
THIN_LANES = 0.25
#: A lane's traffic usually strays this far. A lane whose traffic strays further is that much nearer.
USUAL_SCATTER_LANES = 0.45
#: Nobody is against a lane further than this many stations past its ends: there the road may bend.
OPPOSED_RUN_ON = 2
#: Past its end a line is a guess: each station counts as this many lanes against starting in it.
BEYOND_LANES = 0.1
#: A lane that a vehicle crosses is not its own: each unit of cosine short of square counts as this many lanes.
ASKEW_LANES = 5.0


def following_state() -> TrackState:
    return TrackState(
        lane=int, settled_time=float, settled_station=int, crossed=complex,
        candidate=int, candidate_time=float, candidate_travel=float, exit_travel=float, strayed=float, arrived=bool,
    )  # fmt: skip


@njit(cache=True)
def place_in_lanes(
    rows: Records,
    index: Floats,
    offset: Floats,
    headings: Floats,
    allowed: Bools,
    trusted: Bools,
    directed: Bools,
    scatter: Floats,
) -> None:
    """Fill in each row's nearest pattern, nearest allowed one going its way, and nearest going against it."""
    for i, row in enumerate(rows):
        row.nearest = row.opposed = -1
        row.nearest_lanes = row.with_lanes = row.opposed_lanes = np.inf
        for pattern in range(len(headings)):
            if not -RUN_ON < index[pattern, i] < STATIONS - 1 + RUN_ON:
                continue
            station, away = _station(index[pattern, i]), abs(offset[pattern, i])
            agreement = (row.heading * headings[pattern, station].conjugate()).real
            if agreement > WITH and allowed[pattern]:
                askew, wide = (
                    ASKEW_LANES * max(SQUARELY - agreement, 0),
                    max(scatter[pattern] - USUAL_SCATTER_LANES, 0),
                )
                row.with_lanes = min(row.with_lanes, away + askew - wide)
            if trusted[pattern] and away < row.nearest_lanes:
                row.nearest, row.nearest_station, row.nearest_lanes = pattern, station, away
            if (
                agreement < -0.75
                and -OPPOSED_RUN_ON < index[pattern, i] < STATIONS - 1 + OPPOSED_RUN_ON
                and directed[pattern, station]
                and away < row.opposed_lanes
            ):
                row.opposed, row.opposed_station, row.opposed_lanes = pattern, station, away
                row.opposed_offset = offset[pattern, i]


@njit(cache=True)
def follow_lanes(
    rows: Records,
    states: Records,
    index: Floats,
    offset: Floats,
    headings: Floats,
    committed: Bools,
    neighbours: Bools,
    thin: Bools,
    scatter: Floats,
) -> None:
    """Fill in each row's `lane`, and mark the rows where a vehicle has moved to another or taken an exit."""
    for i, row in enumerate(rows):
        me = states[row.slot]
        if row.fresh:
            me.lane = me.candidate = -1
            me.arrived, me.strayed = False, 0
        me.strayed += row.step * (me.lane >= 0 and row.with_lanes > LEFT_LANES)
        row.strayed = me.strayed
        best, best_rank, best_away, own_away = -1, np.inf, np.inf, np.inf
        for pattern in range(len(headings) * (not row.on_foot)):
            if -RUN_ON < index[pattern, i] < STATIONS - 1 + RUN_ON:
                agreement = (row.heading * headings[pattern, _station(index[pattern, i])].conjugate()).real
                away = abs(offset[pattern, i])
                if pattern == me.lane and agreement > WITH:
                    own_away = away
                away += (
                    BEYOND_LANES
                    * max(-index[pattern, i], index[pattern, i] - STATIONS + 1, 0)
                    * (me.lane < 0)
                )
                if agreement > SQUARELY and away + THIN_LANES * thin[pattern] < best_rank:
                    best, best_rank, best_away = pattern, away + THIN_LANES * thin[pattern], away

        row.left = -1
        if own_away < 0.5:
            me.crossed = row.place
        if own_away < SETTLED_LANES + 0.05:
            me.settled_time, me.settled_station = row.time, _station(index[me.lane, i])
        if own_away > max(LEFT_LANES, scatter[me.lane]) and best_away < SETTLED_LANES + 0.1 * (
            me.lane < 0 or me.candidate >= 0
        ):
            if me.candidate < 0:
                me.candidate, me.candidate_time, me.candidate_travel = best, row.time, row.travelled
            first = me.lane < 0
            lasted = (
                row.time - me.candidate_time >= SETTLE_S
                and row.travelled - me.candidate_travel >= SETTLE_LANES
            )
            # A long vehicle swings into the next lane in a turn, and comes back.
            swinging = row.turning and neighbours[me.lane, best, _station(index[me.lane, i])]
            if first or (lasted and not swinging):
                row.left, row.left_time, row.left_station, row.crossed = (
                    me.lane,
                    me.settled_time,
                    me.settled_station,
                    me.crossed,
                )
                row.joins = True
                me.lane, me.candidate, me.exit_travel, own_away = best, -1, row.travelled, best_away
                me.settled_time, me.settled_station, me.crossed = (
                    row.time,
                    _station(index[best, i]),
                    row.place,
                )
                me.arrived = False
        else:
            me.candidate = -1

        row.lane, row.lane_lanes = me.lane, own_away
        if me.lane >= 0:
            row.station = _station(index[me.lane, i])
            if own_away > 0.5 or not committed[me.lane, row.station]:
                me.exit_travel = row.travelled
            row.exits = not me.arrived and row.travelled - me.exit_travel >= EXIT_LANES
            me.arrived |= row.exits


@njit(cache=True)
def _station(index: float) -> int:
    return min(max(int(index + 0.5), 0), STATIONS - 1)
