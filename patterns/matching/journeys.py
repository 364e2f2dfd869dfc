"""What a vehicle's moves between patterns amount to: a lane change, or an entry and an exit."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple

import numpy as np

from patterns.matching.slots import Records
from patterns.road.beside import STATIONS
from patterns.road.layout import Road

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

#: Verdicts remembered. The same few entries and exits recur all day.
REMEMBERED = 20_000

Verdict = Literal["usual", "wrong_lane", "u_turn", "unseen"]


@dataclass(frozen=True)
class LaneCrossing:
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


class _Move(NamedTuple):
    """The fields of a matched tracepoint that matter here, as plain values, which are far quicker to read."""

    slot: int
    fresh: bool
    joins: bool
    exits: bool
    time: float
    lane: int
    station: int
    travelled: float
    strayed: float
    left: int
    left_time: float
    left_station: int
    crossed: complex


class Journeys:
    def __init__(self, road: Road) -> None:
        self._road = road
        first_in_junction = np.where(road.junction.at.any(axis=1), road.junction.at.argmax(axis=1), STATIONS)
        self._stop_line = (first_in_junction - 1).tolist()
        self._entries: dict[int, _Entry | None] = {}
        self._movement = lru_cache(REMEMBERED)(self._judge_movement)

    def update(self, rows: Records) -> tuple[list[LaneCrossing], list[Journey]]:
        changes, journeys = [], []
        numbers = np.flatnonzero(rows["fresh"] | rows["joins"] | rows["exits"])
        moves = map(_Move, *(rows[name][numbers].tolist() for name in _Move._fields))
        for number, move in zip(numbers.tolist(), moves, strict=True):
            if move.fresh:
                self._entries[move.slot] = None
            if move.joins and self._join(move):
                x, y = self._road.ground.to_input(np.array([move.crossed.real, move.crossed.imag])).tolist()
                changes.append(LaneCrossing(number, move.left, move.lane, move.left_time, (x, y)))
            if move.exits and (entry := self._entries[move.slot]) and not entry.judged:
                journeys.append(self._journey(number, move, entry))
                entry.judged = journeys[-1].verdict != "usual"
        return changes, journeys

    def _join(self, move: _Move) -> bool:
        """Note that the vehicle has settled on another pattern. Returns whether that was a lane change."""
        road, entry, left = self._road, self._entries[move.slot], move.left
        sideways = left >= 0 and self._is_sideways(left, move.left_station, move.lane, move.station)
        if left < 0 or sideways or road.opens[left, move.lane, move.left_station]:
            # Of a vehicle first seen inside a junction, the lane that it came by is unknown.
            known = not road.junction.inside[move.lane, move.station]
            self._entries[move.slot] = _Entry(move.lane, move.station, move.travelled) if known else None
        elif entry and entry.left_time == np.inf:
            entry.left_time = move.left_time
            entry.station = max(entry.station, min(move.left_station, self._stop_line[left]))
        # A thin pattern's line is rough, so a vehicle may seem to be on it for a moment.
        brief = sideways and entry and road.thin[left] and move.travelled - entry.travelled < THIN_LANES
        return bool(sideways and road.trusted[left] and road.trusted[move.lane] and not brief)

    def _is_sideways(self, origin: int, station: int, target: int, arrival: int) -> bool:
        """Whether the target is another lane, and not a movement that forks off or crosses inside a junction."""
        road = self._road
        inside = road.junction.at[origin, station], road.junction.inside[target, arrival]
        # Between lanes for different exits, the move is left for the exit to show.
        passed = road.junction.inside[
            target, max(int(road.lie.index[origin, target, station]), 0) : arrival
        ].any()
        in_junction = all(inside) if road.arms.same_exit[origin, target] else any(inside) or passed
        apart = NARROWEST_CHANGE_LANES < abs(road.gap[origin, target, station]) < WIDEST_CHANGE_LANES
        changes = road.abreast[origin, target, station] and not road.opens[origin, target, station]
        return bool(changes and apart and not in_junction)

    def _journey(self, number: int, move: _Move, entry: _Entry) -> Journey:
        verdict, forbidden, lane_count = self._movement(entry.pattern, entry.station, move.lane, move.station)
        start = min(entry.left_time, move.time)
        # Right round a roundabout, a vehicle never leaves the usual lanes.
        if (
            verdict == "u_turn"
            and not forbidden
            and (move.time - start <= QUICKEST_U_TURN_S or not move.strayed)
        ):
            verdict = "usual"
        return Journey(number, entry.pattern, move.lane, start, verdict, forbidden, lane_count)

    def _judge_movement(
        self, entry: int, entered: int, exit_: int, station: int
    ) -> tuple[Verdict, bool, int]:
        """The verdict, whether it is forbidden, and the entry lane's count."""
        road = self._road
        from_lane = np.any(road.shares[entry, :, entered : entered + 3], axis=1)
        in_exit_lane, to_exit = road.shares[exit_, :, station], road.arms.same_exit[exit_]
        followed, serves = from_lane & in_exit_lane, to_exit & road.allowed
        forbidden = bool(followed.any() and not road.allowed[followed].any())
        goes_elsewhere = (from_lane & road.allowed & ~to_exit).any()
        other_lane_serves = goes_elsewhere & (road.arms.same_entry[entry] & serves & road.trusted).any()
        verdict: Verdict = "unseen"
        # Two or three offenders make a pattern, but do not make it right.
        if not forbidden and (from_lane & serves & (road.trusted | ~other_lane_serves)).any():
            verdict = "usual"
        elif self._turned_back(entry, entered, exit_, station):
            verdict = "u_turn"
        elif other_lane_serves:
            verdict = "wrong_lane"
        forbidden |= verdict != "usual" and bool((from_lane & to_exit & ~road.allowed).any())
        if not forbidden and not (road.trusted[from_lane].any() and road.trusted[in_exit_lane].any()):
            verdict = "usual"
        return verdict, forbidden, road.lane_count(entry, entered)

    def _turned_back(self, entry: int, entered: int, exit_: int, station: int) -> bool:
        """Whether the vehicle now runs against the lane that it came in by, beside it."""
        road = self._road
        beside = abs(road.gap[exit_, entry, station]) < U_TURN_LANES
        against = beside and road.lie.agreement[exit_, entry, station] < TURNED_BACK
        return bool(against or road.headings[exit_, station] @ road.headings[entry, entered] < -0.9)
