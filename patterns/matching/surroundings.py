"""What the traffic around a slow vehicle is doing."""

import numpy as np
from numba import njit

from patterns.matching.slots import Records, TrackState
from tracepoints.tracks import Floats

#: A vehicle is slow below this share of its lane's free speed.
SLOW_SHARE = 0.25
#: A slow vehicle looks around this often, at those seen within the next figure.
LOOK_EVERY_S, STALE_S = 0.25, 1.5
#: In lane widths: a slow vehicle this far ahead holds one up; a queue is counted this far each way;
#: traffic passes within this far to the side.
AHEAD_LANES, QUEUE_LANES, BESIDE_LANES = 5.0, 10.0, 2.6
#: No camera sees this many at once. Such a file has no common clock, so nothing is known of surroundings.
MOST_AT_ONCE = 400


def surroundings_state() -> TrackState:
    return TrackState(
        time=float, place=complex, heading=complex, slow=bool, speed=float, looked=float, slow_since=float,
        passed_slot=int, held_up=bool, slow_near=int, passed=int, on_road=bool,
    )  # fmt: skip


@njit(cache=True)
def look_around(
    rows: Records, states: Records, headings: Floats, widths: Floats, free_speeds: Floats
) -> None:
    """Fill in each row's `slow_s`, `held_up`, `slow_near` and `passed`."""
    crowded_until = -np.inf
    for row in rows:
        me = states[row.slot]
        slow = (
            row.nearest >= 0
            and not row.on_foot
            and row.seen_s > 1
            and row.speed < SLOW_SHARE * free_speeds[row.nearest]
        )
        if row.fresh or not (slow and me.slow):
            me.slow_since, me.looked, me.held_up, me.slow_near, me.passed = row.time, -np.inf, False, 0, 0
        if row.fresh:
            me.passed_slot = -1
        me.time, me.place, me.slow, me.speed, me.on_road = (
            row.time,
            row.place,
            slow,
            row.speed,
            row.nearest_lanes < 0.7,
        )
        me.heading = 0j if row.on_foot else row.heading
        if slow:
            pattern, station = (
                (row.lane, row.station) if row.lane_lanes < 2 else (row.nearest, row.nearest_station)
            )
            me.heading = headings[pattern, station]
            if row.time - me.looked >= LOOK_EVERY_S and row.time > crowded_until:
                me.looked = row.time
                if _look(states, row.slot, widths[pattern, station]) > MOST_AT_ONCE:
                    me.slow_near, me.passed, me.held_up, crowded_until = 0, 0, True, row.time + STALE_S
        row.slow_s, row.held_up, row.slow_near, row.passed = (
            row.time - me.slow_since,
            me.held_up,
            me.slow_near,
            me.passed,
        )


@njit(cache=True)
def _look(states: Records, slot: int, lane: float) -> int:
    """Update one vehicle's view of the others. Returns how many are in view."""
    me, in_view = states[slot], 0
    me.held_up, me.slow_near = False, 0
    for other_slot, other in enumerate(states):
        if other_slot == slot or me.time - other.time > STALE_S or other.heading == 0:
            continue
        in_view += 1
        if (other.heading * me.heading.conjugate()).real < 0.6:
            continue
        relative = (other.place - me.place) / me.heading / lane
        ahead, aside = relative.real, abs(relative.imag)
        if other.slow and other.on_road:
            me.held_up |= 0 < ahead < AHEAD_LANES and aside < 0.55 + 0.1 * ahead
            me.slow_near += abs(ahead) < QUEUE_LANES and aside < BESIDE_LANES
        elif not other.slow and 0 < ahead < 3 and aside < BESIDE_LANES and other.passed_slot != slot:
            other.passed_slot = slot
            me.passed += 1
    return in_view
