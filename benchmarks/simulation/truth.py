"""The incidents in the trips, read from the simulator's lanes."""

from collections.abc import Iterator

import numpy as np

from benchmarks.simulation.case import Incident, Vehicle
from benchmarks.simulation.layouts import Layout
from benchmarks.simulation.trips import HALT_MPS, STEP_S, Trip, lane_index, runs, travelled_m
from tracepoints.tracks import Floats

#: A lane change is observable if it is in view this far either side of the line.
EITHER_SIDE_LANES = 1 / 3
#: The product's promise: a wrong-way alarm within 2 s at 20 km/h or more, else within three lane widths.
FAST_MPS, DUE_S, DUE_LANES = 20 / 3.6, 2.0, 3.0
#: A queue is this many vehicles in view at a walking pace, for this long. A shorter one is optional.
QUEUE_VEHICLES, QUEUE_MPS, QUEUE_S = 4, 2.0, 30.0


def describe(trip: Trip) -> Vehicle:
    edge = trip.edge
    has_movement = trip.body.label != "person" and trip.role not in ("fast", "slow", "u-turn")
    movement = f"{edge[0]}>{edge[-1]}" if has_movement else None
    return Vehicle(trip.body.label, trip.role, str(trip.lane[edge == edge[0]][-1]), str(edge[-1]), movement)


def incidents(vehicle: int, trip: Trip, layout: Layout, tracked_s: Floats) -> Iterator[Incident]:
    """Whatever one road user did at least partly in view. `tracked_s` holds the times of its tracepoints."""

    def incident(
        kind: str, rows: slice, observable: bool, variant: str = "", due: float | None = None
    ) -> Incident:
        start, end = trip.time[rows][[0, -1]].tolist()
        speed_mps = float(np.abs(trip.speed_mps[rows]).mean())
        return Incident(kind, vehicle, start, end, bool(observable), variant, speed_mps, due)

    if not trip.seen.any():
        return
    if trip.body.label == "person":
        if trip.role == "trespass":
            yield incident("pedestrian", _span(trip.seen), trip.seen.sum() * STEP_S >= DUE_S)
        return
    if (against := trip.seen & (trip.speed_mps < -HALT_MPS)).any():
        due = _wrong_way_due(trip, _span(against), layout, tracked_s)
        yield incident("wrong_way", _span(against), due is not None, trip.role, due)
        return

    on_shoulder = np.isin(trip.lane, layout.shoulders)
    for rows, before, after, observable in _lane_changes(trip, layout):
        if on_shoulder[rows].any():
            on_shoulder[rows] = True
        elif trip.seen[rows].any():
            edge = trip.edge[rows.start]
            guided = layout.exits(edge, before) != layout.exits(edge, after)
            yield incident(
                "guide_lane" if guided else "lane_change", rows, observable, "late change" * guided
            )
    if (on_shoulder & trip.seen).any():
        driven_m = trip.speed_mps[np.isin(trip.lane, layout.shoulders) & trip.seen].sum() * STEP_S
        yield incident(
            "off_pattern", _span(on_shoulder & trip.seen), driven_m >= DUE_LANES * layout.lane_width_m
        )

    edge = trip.edge
    entering, leaving = edge == edge[0], edge == edge[-1]
    served = layout.exits(edge[0], lane_index(trip.lane[entering][-1]))
    if served and edge[-1] not in served and (trip.seen & ~entering).any():
        rows, observable = (
            _span(trip.seen & ~entering),
            trip.seen[entering].any() and trip.seen[leaving].any(),
        )
        kind, variant = ("u_turn", "") if trip.role == "u-turn" else ("guide_lane", "wrong exit")
        yield incident(kind, rows, observable, variant)

    if trip.stop_lane:
        rows = max(runs((trip.speed_mps < HALT_MPS) & (trip.lane == trip.stop_lane)), key=_length)
        if trip.seen[rows].any():
            place = "shoulder" if on_shoulder[rows.start] else "lane"
            yield incident(
                "stopped", rows, trip.seen[rows.start - round(DUE_S / STEP_S) : rows.stop].all(), place
            )


def queues(trips: list[Trip]) -> Iterator[Incident]:
    """Spells of slow traffic; those less than `QUEUE_S` apart are one."""
    slow_s = np.concatenate([trip.time[trip.seen & (np.abs(trip.speed_mps) < QUEUE_MPS)] for trip in trips])
    queued_s = np.flatnonzero(np.bincount(np.rint(slow_s / STEP_S).astype(int)) >= QUEUE_VEHICLES) * STEP_S
    for spell in np.split(queued_s, np.flatnonzero(np.diff(queued_s) > QUEUE_S) + 1):
        if len(spell):
            yield Incident("queue", -1, float(spell[0]), float(spell[-1]), len(spell) * STEP_S >= QUEUE_S)


def _lane_changes(trip: Trip, layout: Layout) -> Iterator[tuple[slice, int, int, bool]]:
    """Each change's rows, its two lane indices, and whether it is observable.

    The offset is measured from the current lane, so it jumps by a lane width as the index changes.
    """
    away_m, edge = np.abs(trip.offset_m), trip.edge
    for row in np.flatnonzero(np.abs(np.diff(trip.offset_m)) > layout.lane_width_m / 2):
        first, last = row, row + 1
        while first > 0 and 0 < away_m[first] >= away_m[first - 1]:
            first -= 1
        while last < len(edge) - 1 and 0 < away_m[last] >= away_m[last + 1]:
            last += 1
        rows, before = slice(first, last + 1), lane_index(trip.lane[first])
        crossing = away_m[rows] >= (0.5 - EITHER_SIDE_LANES) * layout.lane_width_m
        yield rows, before, before + int(np.sign(trip.offset_m[row])), trip.seen[rows][crossing].all()


def _wrong_way_due(trip: Trip, rows: slice, layout: Layout, tracked_s: Floats) -> float | None:
    """When the alarm is due, unless the vehicle has left the view by then."""
    time = trip.time[rows]
    tracked_s = tracked_s[(tracked_s >= time[0] - STEP_S) & (tracked_s <= time[-1])]
    if not len(tracked_s):
        return None
    if trip.role != "reversing" and -trip.speed_mps[rows].mean() >= FAST_MPS:
        due_s = tracked_s[0] + DUE_S
        return float(due_s) if due_s <= tracked_s[-1] else None
    along_m = np.interp(tracked_s, time, travelled_m(trip.xy_m[rows]))
    far_enough = along_m - along_m[0] >= DUE_LANES * layout.lane_width_m
    return float(tracked_s[far_enough][0]) if far_enough.any() else None


def _span(mask: np.ndarray) -> slice:
    rows = np.flatnonzero(mask)
    return slice(rows[0], rows[-1] + 1)


def _length(rows: slice) -> int:
    return rows.stop - rows.start
