"""What a vehicle's moves between patterns amount to: a lane change, or an entry and an exit."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from patterns.bundle import STATIONS
from patterns.road import Road
from patterns.slots import Records

#: A lane change crosses at most this many lane widths without settling between.
WIDEST_CHANGE_LANES = 2.6
#: Lines nearer than this are still forking.
NARROWEST_CHANGE_LANES = 0.7
#: A change out of a thin pattern counts after this many lane widths in it.
THIN_LANES = 10.0
#: An exit opposite to the entry by this cosine, and this many lane widths to its side at most, is a U-turn.
TURNED_BACK, U_TURN_LANES = -0.8, 8.0
#: No vehicle turns round faster. A track that does has been swapped for an oncoming one.
QUICKEST_U_TURN_S = 1.5

Verdict = Literal["usual", "wrong_lane", "u_turn", "unseen"]


@dataclass(frozen=True)
class LaneChange:
    row: int
    origin: int
    target: int
    start: float
    xy: tuple[float, float]
    """Where it crossed the line."""


@dataclass(frozen=True)
class Journey:
    row: int
    entry: int
    """The pattern whose lane it came in by."""
    exit: int
    start: float
    """When it left that lane."""
    verdict: Verdict
    """"wrong_lane": only another lane of its approach serves that exit. "unseen": none does."""
    forbidden: bool
    """Whether the user has marked this movement as not allowed."""
    lane_count: int
    """The vehicles that the entry lane has been seen to carry."""


@dataclass
class _Entry:
    pattern: int
    station: int
    travelled: float
    left_time: float = np.inf
    judged: bool = False


class Journeys:
    def __init__(self, road: Road) -> None:
        self._road = road
        self._stop_line = (
            np.where(road.at_junction.any(axis=1), road.at_junction.argmax(axis=1), STATIONS) - 1
        )
        self._entries: dict[int, _Entry | None] = {}

    def update(self, rows: Records) -> tuple[list[LaneChange], list[Journey]]:
        changes, journeys = [], []
        for number in np.flatnonzero(rows["fresh"] | rows["joins"] | rows["exits"]).tolist():
            row = rows[number]
            slot, lane, left = int(row["slot"]), int(row["lane"]), int(row["left"])
            if row["fresh"]:
                self._entries[slot] = None
            entry = self._entries[slot]
            if row["joins"]:
                sideways = left >= 0 and self._is_sideways(left, row["left_station"], lane, row["station"])
                # A thin pattern's line is rough, so a vehicle may seem to be on it for a moment.
                brief = entry and self._road.thin[left] and row["travelled"] - entry.travelled < THIN_LANES
                if sideways and self._road.trusted[left] and self._road.trusted[lane] and not brief:
                    x, y = self._road.ground.to_input(np.array([row["crossed"].real, row["crossed"].imag]))
                    changes.append(
                        LaneChange(number, left, lane, float(row["left_time"]), (float(x), float(y)))
                    )
                if left < 0 or sideways or (left >= 0 and self._road.opens[left, lane, row["left_station"]]):
                    entry = self._entries[slot] = self._entry(lane, int(row["station"]), row["travelled"])
                elif entry and entry.left_time == np.inf:
                    entry.left_time = float(row["left_time"])
                    entry.station = max(entry.station, min(int(row["left_station"]), self._stop_line[left]))
            if row["exits"] and entry and not entry.judged:
                journey = self._judge(number, row, entry)
                entry.judged = journey.verdict != "usual"
                journeys.append(journey)
        return changes, journeys

    def _is_sideways(self, origin: int, station: int, target: int, arrival: int) -> bool:
        """Whether the target is another lane, and not a movement that forks off or crosses inside a junction."""
        road = self._road
        inside = road.at_junction[origin, station], road.in_junction[target, arrival]
        # Between lanes for different exits, the move is left for the exit to show.
        in_junction = all(inside) if road.same_exit[origin, target] else any(inside)
        apart = NARROWEST_CHANGE_LANES < abs(road.gap[origin, target, station]) < WIDEST_CHANGE_LANES
        changes = road.abreast[origin, target, station] and not road.opens[origin, target, station]
        return bool(changes and apart and not in_junction)

    def _entry(self, lane: int, station: int, travelled: float) -> _Entry | None:
        """None for a vehicle first seen inside a junction: which lane it came from is unknown."""
        return None if self._road.in_junction[lane, station] else _Entry(lane, station, travelled)

    def _judge(self, number: int, row: Records, entry: _Entry) -> Journey:
        road, exit_ = self._road, int(row["lane"])
        from_lane = road.shares[entry.pattern, :, max(entry.station, 0) : entry.station + 3].any(axis=1)
        in_exit_lane = road.shares[exit_, :, row["station"]]
        to_exit = road.same_exit[exit_]
        followed = from_lane & in_exit_lane
        forbidden = bool(followed.any() and not road.allowed[followed].any())
        start = min(entry.left_time, float(row["time"]))
        verdict: Verdict = "unseen"
        serves = to_exit & road.allowed
        other_lane_serves = (from_lane & road.allowed & ~to_exit).any() and (
            road.same_entry[entry.pattern] & serves & road.trusted
        ).any()
        # Two or three offenders make a pattern, but do not make it right.
        if not forbidden and (from_lane & serves & (road.trusted | ~other_lane_serves)).any():
            verdict = "usual"
        elif self._turned_back(entry, row):
            # Right round a roundabout, a vehicle never leaves the usual lanes.
            real = row["time"] - start > QUICKEST_U_TURN_S and row["strayed"] > 0
            verdict = "u_turn" if forbidden or real else "usual"
        elif other_lane_serves:
            verdict = "wrong_lane"
        forbidden |= verdict != "usual" and bool((from_lane & to_exit & ~road.allowed).any())
        if not forbidden and not (road.trusted[from_lane].any() and road.trusted[in_exit_lane].any()):
            verdict = "usual"
        return Journey(
            number,
            entry.pattern,
            exit_,
            start,
            verdict,
            forbidden,
            road.lane_count(entry.pattern, entry.station),
        )

    def _turned_back(self, entry: _Entry, row: Records) -> bool:
        """Whether the vehicle now runs against the lane that it came in by, beside it."""
        road, exit_, station = self._road, row["lane"], row["station"]
        beside = abs(road.gap[exit_, entry.pattern, station]) < U_TURN_LANES
        return bool(
            (beside and road.lie.agreement[exit_, entry.pattern, station] < TURNED_BACK)
            or road.headings[exit_, station] @ road.headings[entry.pattern, entry.station] < -0.9
        )
