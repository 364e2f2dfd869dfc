"""Who drives where and when: free-flowing traffic, and three planted violations."""

from dataclasses import dataclass

import numpy as np

from tracepoints.tracks import Bools, Floats
from videos.make_sample import layout, vehicles
from videos.make_sample.camera import in_view
from videos.make_sample.layout import AWAY_INNER, AWAY_OUTER, MOVEMENTS, STRAIGHT_ON, TURN_ONLY
from videos.make_sample.solids import Solid, placed

DURATION_S = 72
CRUISE_M_PER_S = 11.5
#: Drivers lose this share of their speed in the turn.
TURN_SLOWING = 0.3
#: Wide enough gaps that a lorry does not hide the next vehicle in the distance.
HEADWAY_S = (2.6, 3.7)
#: A planted driver has this much of the lanes it uses to itself.
CLEARANCE_M = 22.0


@dataclass(frozen=True)
class Trip:
    model: Solid
    path_m: Floats
    time_s: Floats
    """When each point of the path is reached."""

    def position_m(self, time_s: float | Floats) -> Floats:
        return np.stack([np.interp(time_s, self.time_s, axis) for axis in self.path_m.T], axis=-1)

    def under_way(self, time_s: float | Floats) -> Bools:
        return np.logical_and(self.time_s[0] < time_s, time_s < self.time_s[-1])

    def solid(self, time_s: float) -> Solid:
        dx, dy = self.position_m(time_s + 0.1) - self.position_m(time_s - 0.1)
        return placed(self.model, self.position_m(time_s), np.arctan2(dy, dx))


@dataclass(frozen=True)
class Violation:
    kind: str
    trip: Trip
    during: Bools
    """Which points of the trip's path are at fault."""
    movements: tuple[str, ...]
    """The movements whose lanes it uses, in order."""


def plant_violations() -> list[Violation]:
    oncoming = MOVEMENTS[AWAY_OUTER][::-1]
    wrong_way = _trip(vehicles.car(vehicles.RED), oncoming, start_s=33.0)
    change, changing = _lane_change(MOVEMENTS[AWAY_INNER], layout.OUTER_LANE_M, from_y_m=38, to_y_m=64)
    cut, cutting = _lane_change(MOVEMENTS[STRAIGHT_ON], -layout.OUTER_LANE_M, from_y_m=44, to_y_m=65)
    return [
        Violation(
            "lane_change",
            _trip(vehicles.car(vehicles.BLUE), change, 17.0),
            changing,
            (AWAY_INNER, AWAY_OUTER),
        ),
        Violation("wrong_way", wrong_way, in_view(oncoming), (AWAY_OUTER,)),
        Violation(
            "guide_lane",
            _trip(vehicles.estate(vehicles.YELLOW), cut, 50.0),
            cutting,
            (TURN_ONLY, STRAIGHT_ON),
        ),
    ]


def ordinary_trips(movement: str, violations: list[Violation], rng: np.random.Generator) -> list[Trip]:
    """The movement's traffic. The road is empty at both ends of the video, so every trip is whole."""
    planted = [violation.trip for violation in violations if movement in violation.movements]
    trips, start_s = [], rng.uniform(0, 1.5)
    while (trip := _random_trip(movement, start_s, rng)).time_s[-1] < DURATION_S:
        if any(_too_close(trip, other) for other in planted):
            start_s += 0.2
        else:
            trips.append(trip)
            start_s += rng.uniform(*HEADWAY_S)
    return trips


def _random_trip(movement: str, start_s: float, rng: np.random.Generator) -> Trip:
    line = MOVEMENTS[movement]
    along_m = np.arange(len(line)) * layout.STEP_M
    wander_m = rng.uniform(-0.22, 0.22) + 0.08 * np.sin(along_m / rng.uniform(9, 16) + rng.uniform(0, 7))
    speed = np.full(len(line), CRUISE_M_PER_S * rng.uniform(0.96, 1.04))
    if movement == TURN_ONLY:
        speed *= 1 - TURN_SLOWING * _ease((layout.PARTING_Y_M + 18 - line[:, 1]) / 20)
    model = list(vehicles.FLEET)[rng.choice(len(vehicles.FLEET), p=list(vehicles.FLEET.values()))]
    paint = vehicles.PAINTS[rng.integers(len(vehicles.PAINTS))]
    return _trip(model(paint), layout.beside(line, wander_m), start_s, speed[1:])


def _trip(model: Solid, path_m: Floats, start_s: float, m_per_s: float | Floats = CRUISE_M_PER_S) -> Trip:
    steps_s = np.linalg.norm(np.diff(path_m, axis=0), axis=1) / m_per_s
    return Trip(model, path_m, start_s + np.r_[0, np.cumsum(steps_s)])


def _lane_change(line: Floats, far_x_m: float, from_y_m: float, to_y_m: float) -> tuple[Floats, Bools]:
    """A path on `line` near the camera and at `far_x_m` far from it, and where it is between the two."""
    x, y = line.T
    share = _ease((y - from_y_m) / (to_y_m - from_y_m))
    return np.column_stack([x + share * (far_x_m - x), y]), (share > 0) & (share < 1)


def _ease(share: Floats) -> Floats:
    return (1 - np.cos(np.pi * np.clip(share, 0, 1))) / 2


def _too_close(trip: Trip, other: Trip) -> bool:
    times = trip.time_s[other.under_way(trip.time_s)]
    return bool(
        (np.linalg.norm(trip.position_m(times) - other.position_m(times), axis=1) < CLEARANCE_M).any()
    )
