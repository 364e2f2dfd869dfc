"""Match tracepoints to a scene, online. Every rule works from what this finds."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from patterns.matching.centring import CAR
from patterns.matching.following import follow_lanes, following_state, place_in_lanes
from patterns.matching.journeys import Journey, Journeys, LaneCrossing
from patterns.matching.motion import follow_motion, motion_state
from patterns.matching.slots import Records, Slots, TrackState, record
from patterns.matching.surroundings import look_around, surroundings_state
from patterns.road.layout import Road
from patterns.scene.model import Scene
from patterns.scene.polygons import in_zones
from tracepoints.tracks import Bools, Floats, Ints, Tracks

#: One matched tracepoint. Patterns are positions in `Road`, or -1; `_lanes` are lane widths; speeds are those a second.
ROW = record(
    time=float, x=float, y=float, size=complex, on_foot=bool, cycling=bool,
    slot=int, fresh=bool,  # fresh: the first point of a track, or of another vehicle that the tracker took for it
    origin=complex, place=complex, heading=complex, step=float, travelled=float, speed=float, seen_s=float,
    slack=float,  # how far it may have moved, beyond `travelled`, and still be taken for jitter
    reshaped=bool,  # its box changed size by nearly as much as it moved, as when it is being hidden
    turning=bool,
    nearest=int, nearest_station=int, nearest_lanes=float, with_lanes=float,
    opposed=int, opposed_station=int, opposed_lanes=float, opposed_offset=float,
    lane=int, station=int, lane_lanes=float, exits=bool, strayed=float,
    joins=bool, left=int, left_time=float, left_station=int, crossed=complex,
    slow_s=float, held_up=bool, slow_near=int, passed=int,
)  # fmt: skip
#: The free speed of a drawn pattern, in lane widths a second: about 35 km/h.
DEFAULT_LANES_PER_S = 3.0
#: A "person" faster than this (28 km/h), and than this share of the traffic's speed, has an engine.
RIDER_LANES_PER_S, RIDER_SHARE = 2.3, 0.45
#: So has one with no bicycle who is among the traffic, and faster than a runner (16 km/h).
RUNNING_LANES_PER_S = 1.3
#: Tracepoints matched at once, which bounds the memory that a long file needs.
BATCH_POINTS = 10_000


@dataclass(frozen=True)
class Matched:
    """A batch of matched tracepoints in time order, of any length."""

    track_id: NDArray[Any]
    rows: Records
    """Records of type `ROW`."""
    lane_changes: list[LaneCrossing]
    """Those completed in this batch."""
    journeys: list[Journey]
    """The vehicles that took an exit in this batch."""

    def xy(self, rows: Ints | Bools) -> Floats:
        return np.column_stack((self.rows["x"][rows], self.rows["y"][rows]))


class Matcher:
    """Remembers the live tracks, so that batches of any length give the same result."""

    def __init__(self, scene: Scene) -> None:
        self.scene, self.road = scene, Road(scene.patterns, scene.ground)
        self._headings = self.road.headings @ (1, 1j)
        speeds = np.array([pattern.lanes_per_s or DEFAULT_LANES_PER_S for pattern in scene.patterns])
        self._free_speeds = (speeds * self.road.arms.same_movement).max(axis=1, initial=0)
        self._ignores, self._was_ignored = (
            any(zone.kind == "ignore" for zone in scene.zones),
            TrackState(inside=bool),
        )
        self._slots, self._journeys = Slots(), Journeys(self.road)
        self._motion, self._following, self._around = motion_state(), following_state(), surroundings_state()

    def match(self, tracks: Tracks) -> Iterator[Matched]:
        """Match tracepoints that are no earlier than those before, in batches."""
        for order in self._batches(tracks):
            rows = self._rows(tracks, order)
            if self._ignores:
                seen = _skip_ignored(rows, self._was_ignored.covering(rows["slot"]), self._ignored(rows))
                order, rows = order[seen], rows[seen]
            if len(rows):
                yield self._match(tracks.track_id[order], self._move(rows))

    def vehicles(self, tracks: Tracks) -> tuple[Bools, Bools]:
        """Which rows are outside the ignored zones; and of those, which begin another vehicle."""
        kept, fresh = np.zeros((2, len(tracks)), bool)
        for order in self._batches(tracks):
            rows = self._move(self._rows(tracks, order))
            kept[order], fresh[order] = ~self._ignored(rows), rows["fresh"]
        return kept, np.diff(np.cumsum(fresh)[kept], prepend=0) > 0

    def _batches(self, tracks: Tracks) -> list[Ints]:
        order = np.argsort(tracks.time, kind="stable")
        return [order[start : start + BATCH_POINTS] for start in range(0, len(order), BATCH_POINTS)]

    def _ignored(self, rows: Records) -> Bools:
        return in_zones(self.scene, "ignore", np.column_stack((rows["x"], rows["y"])))

    def _match(self, ids: NDArray[Any], rows: Records) -> Matched:
        road = self.road
        slots = rows["slot"]
        index, offset = road.coordinates(np.column_stack((rows["place"].real, rows["place"].imag)))
        place_in_lanes(
            rows, index, offset, self._headings, road.allowed, road.trusted, road.directed, road.scatter
        )
        # A detector often takes a motorcyclist for a person.
        riding = np.maximum(RIDER_LANES_PER_S, RIDER_SHARE * self._free_speeds[rows["nearest"]])
        filtering = ~rows["cycling"] & (rows["nearest_lanes"] < 0.7) & (rows["speed"] > RUNNING_LANES_PER_S)
        rows["on_foot"] &= (rows["speed"] < riding) & ~filtering
        following = self._following.covering(slots)
        follow_lanes(
            rows,
            following,
            index,
            offset,
            self._headings,
            road.arms.committed,
            road.neighbours,
            road.thin,
            road.scatter,
        )
        look_around(rows, self._around.covering(slots), self._headings, road.widths, self._free_speeds)
        return Matched(ids, rows, *self._journeys.update(rows))

    def _rows(self, tracks: Tracks, order: Ints) -> Records:
        rows, xy = np.zeros(len(order), ROW), tracks.xy[order]
        rows["time"], rows["place"] = tracks.time[order], self.road.ground.of(xy) @ (1, 1j)
        rows["x"], rows["y"] = xy.T
        track = tracks.track_of(order)
        rows["on_foot"], rows["cycling"] = tracks.on_foot[track], tracks.cycling[track]
        rows["size"] = self._usual_size(xy) if tracks.box is None else tracks.box[order, 2:] @ (1, 1j)
        rows["slot"], rows["fresh"] = self._slots.take(tracks.track_id[order], rows["time"])
        return rows

    def _usual_size(self, xy: Floats) -> Floats | float:
        """In place of a box, where there is a perspective: far away, a pixel of jitter is much road."""
        if not self.scene.perspective:
            return 0
        return CAR[1] * self.road.unit / self.road.ground.least_scale(xy) * (1 + 1j)

    def _move(self, rows: Records) -> Records:
        road, lift = self.road, np.nan if self.scene.box_lift is None else self.scene.box_lift
        coarse = road.lines[:, ::3].reshape(-1, 2).copy(), road.widths[:, ::3].flatten()
        follow_motion(rows, self._motion.covering(rows["slot"]), *coarse, road.unit, road.ground.matrix, lift)
        return rows


def _skip_ignored(rows: Records, states: Records, ignored: Bools) -> Bools:
    """Which rows to keep. A track that leaves an ignored zone starts afresh, so nothing done in it counts."""
    by_slot = np.argsort(rows["slot"], kind="stable")
    slots, inside = rows["slot"][by_slot], ignored[by_slot]
    before = np.where(np.diff(slots, prepend=-1) == 0, np.roll(inside, 1), states["inside"][slots])
    rows["fresh"][by_slot] |= before
    states["inside"][slots] = inside
    return ~ignored
