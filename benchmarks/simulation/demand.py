"""Who sets out when, and the incidents that SUMO itself can drive."""

from dataclasses import dataclass, field

import numpy as np

from benchmarks.simulation.camera import View
from benchmarks.simulation.layouts import Layout, Route
from benchmarks.simulation.trips import SIZES_M, Body, direction, interpolate, runs, travelled_m
from tracepoints.tracks import Floats

#: Vehicles set out for this long; the recording goes on until the last has left.
DURATION_S = 840.0
#: A mix between urban and trunk-road traffic.
CLASS_SHARES = {"car": 0.76, "van": 0.13, "truck": 0.08, "bus": 0.03}
#: Drivers who change lane by choice; the others do so only to reach their exit or to pass a stopped vehicle.
RESTLESS_SHARES = {"highway": 0.35, "junction": 0.1, "roundabout": 0.0}
#: Planted in each case that has room for them: enough to measure, and a few percent of its vehicles at most.
LATE_CHANGES, WRONG_EXITS, U_TURNS, SHOULDER_DRIVERS, SHOULDER_STOPS, LANE_STOPS = 18, 7, 3, 2, 7, 4
#: A driver in the wrong lane slows to this share of the limit; faster, SUMO finds no room to move over.
HESITANT_SHARE = 0.6
#: Just over the 30 s that defines a stop: longer ones are easier.
STOP_S = (32.0, 50.0)
#: Incidents are planted where this much of the lane is in view.
ROOM_M = 30.0
#: When the road ahead is blocked in a congested case. No stop is planted until the queue has cleared.
CONGESTION_S, CLEARED_S = (330.0, 510.0), 600.0
#: SUMO's class for vehicles that may use shoulders and illegal links.
OFFENDER = "custom1"

_IGNORE_ROUTE = {"lcStrategic": -1}
_KEEP_LANE = {"lcSpeedGain": 0, "lcKeepRight": 0, "lcCooperative": -1, "lcCooperativeSpeed": 1}


@dataclass
class Departure:
    role: str
    body: Body
    route: Route
    time_s: float
    driver: dict[str, object]
    """Attributes of its SUMO vehicle type."""
    stops: list[dict[str, object]] = field(default_factory=list)
    """Attributes of its SUMO stops. One with a speed is only a place to pass."""


def departures(
    layout: Layout,
    lanes: dict[str, Floats],
    view: View,
    vehicles: int,
    congested: bool,
    rng: np.random.Generator,
) -> list[Departure]:
    """Ordinary traffic with incidents among it, in order of time."""
    stretches = {lane: found for lane, shape in lanes.items() if (found := _stretch_in_view(shape, view))}
    weights = np.array([route.weight for route in layout.routes]) * rng.uniform(0.6, 1.4, len(layout.routes))
    planned = []
    for index in rng.choice(len(weights), vehicles, p=weights / weights.sum()):
        restless = rng.random() < RESTLESS_SHARES[layout.kind]
        driver = (
            {"lcSpeedGain": rng.uniform(1, 6), "lcKeepRight": rng.uniform(0, 3)} if restless else _KEEP_LANE
        )
        if layout.kind == "roundabout":
            driver = driver | _IGNORE_ROUTE  # or SUMO crowds them into the outer lane
        planned.append(_depart("ordinary", layout.routes[index], driver, rng))

    planned += _late_changes(layout, lanes, stretches, rng)
    on_shoulder = [r._replace(lane=0) for r in layout.routes if f"{r.edges[0]}_0" in layout.shoulders]
    offender = _KEEP_LANE | {"vClass": OFFENDER}
    for role, routes, count, driver in (
        ("wrong exit", layout.wrong_exits, WRONG_EXITS, offender | _IGNORE_ROUTE),
        ("u-turn", layout.u_turns, U_TURNS, offender | _IGNORE_ROUTE),
        ("shoulder", on_shoulder, SHOULDER_DRIVERS, offender),
    ):
        planned += [_depart(role, route, driver, rng, "car") for route in _spread(routes, count, rng)]
    if layout.kind != "roundabout":
        planned += _stops(layout, stretches, congested, rng)
    return sorted(planned, key=lambda departure: departure.time_s)


def _late_changes(
    layout: Layout,
    lanes: dict[str, Floats],
    stretches: dict[str, tuple[float, float]],
    rng: np.random.Generator,
) -> list[Departure]:
    """Drivers who come into view in a lane that does not serve their exit, and then move over.

    They come one at a time, since two that need each other's lane can block the road for good.
    """
    options = [
        (route, lane)
        for route in layout.routes
        for lane in (route.lane - 1, route.lane + 1)
        if f"{route.edges[0]}_{lane}" in stretches
        and layout.exits(route.edges[0], lane)
        and route.edges[-1] not in layout.exits(route.edges[0], lane)
    ]
    changes = []
    for route, lane in _spread(options, LATE_CHANGES, rng):
        wrong, right = f"{route.edges[0]}_{lane}", f"{route.edges[0]}_{route.lane}"
        change = _depart("late change", route._replace(lane=lane), _KEEP_LANE, rng)
        start_m, line_m = stretches[wrong][0], travelled_m(lanes[wrong])[-1]
        from_m = (
            start_m + change.body.size_m[0] + rng.uniform(0, 0.5) * max(line_m - start_m - 1.5 * ROOM_M, 0)
        )
        speed_mps = HESITANT_SHARE * layout.edges[route.edges[0]].speed_mps
        change.stops = [
            {"lane": name, "startPos": at_m - 1, "endPos": at_m, "speed": speed_mps}
            for name, at_m in ((wrong, from_m), (right, -0.1))
        ]
        change.time_s = (len(changes) + rng.uniform(0, 0.3)) * DURATION_S / LATE_CHANGES
        changes.append(change)
    return changes


def _stops(
    layout: Layout, stretches: dict[str, tuple[float, float]], congested: bool, rng: np.random.Generator
) -> list[Departure]:
    """One at a time, where others can pass, and never on an approach."""
    places = {}
    for link in layout.links:
        for edge, lane in (link.source, link.source_lane), (link.target, link.target_lane):
            name = f"{edge}_{lane}"
            through = [route for route in layout.routes if edge in (route.edges[0], route.edges[-1])]
            approach = len({route.edges[-1] for route in through}) > 1
            if name in stretches and through and not approach:
                places[name] = min(through, key=lambda route, lane=lane: abs(route.lane - lane))
    shoulders = [name for name in places if name in layout.shoulders]
    passable = [
        name
        for name, route in places.items()
        if name not in shoulders and layout.edges[route.edges[-1]].lanes > 1 + bool(shoulders)
    ]
    names = [*_spread(shoulders, SHOULDER_STOPS, rng), *_spread(passable, LANE_STOPS, rng)]
    clear_s = np.arange(30, DURATION_S - 2 * STOP_S[1])
    if congested:
        clear_s = clear_s[(clear_s < CONGESTION_S[0] - 2 * STOP_S[1]) | (clear_s > CLEARED_S)]
    stops = []
    for name, time_s in zip(
        rng.permutation(names), clear_s[:: len(clear_s) // max(len(names), 1)], strict=False
    ):
        route, (start_m, end_m) = places[name], stretches[name]
        driver = _KEEP_LANE | {"decel": 3.0}
        if name in layout.shoulders:
            driver |= {"vClass": OFFENDER, "lcStrategic": 0.3}  # pulls over late
        stop = _depart("stop", route, driver, rng)
        at_m = rng.uniform(start_m + ROOM_M * 0.8, end_m - ROOM_M * 0.1)
        stop.time_s = time_s
        stop.stops = [{"lane": name, "endPos": at_m, "duration": rng.uniform(*STOP_S)}]
        stops.append(stop)
    return stops


def _depart(
    role: str, route: Route, driver: dict, rng: np.random.Generator, label: str | None = None
) -> Departure:
    body = Body.draw(label or str(rng.choice(list(CLASS_SHARES), p=list(CLASS_SHARES.values()))), rng)
    heavy = body.label in ("truck", "bus")
    habits = {
        "length": body.size_m[0],
        "width": body.size_m[1],
        "accel": 1.2 if heavy else rng.uniform(1.8, 2.8),
        "speedFactor": rng.uniform(0.75, 0.9) if heavy else rng.uniform(0.82, 1.18),
        "speedDev": 0,
        "maxSpeedLat": rng.uniform(0.72, 1.15),  # 3 to 5 s a lane
        "lcMaxSpeedLatStanding": 0.3,
        "lcMaxSpeedLatFactor": 0.3,
        "lcAssertive": 2,
        "lcCooperativeRoundabout": 0,
    }
    return Departure(role, body, route, rng.uniform(0, DURATION_S), habits | driver)


def _spread(options: list, count: int, rng: np.random.Generator) -> list:
    """`count` options, each as seldom as possible, so that no offence becomes a pattern."""
    return [options[i] for i in np.resize(rng.permutation(len(options)), count)] if options else []


def _stretch_in_view(shape: Floats, view: View) -> tuple[float, float] | None:
    """From where to where along a lane a car is in view, if that leaves room for an incident."""
    along_m = travelled_m(shape)
    if along_m[-1] < ROOM_M:
        return None
    xy_m = interpolate(np.arange(along_m[-1]), along_m, shape)
    stretches = runs(view.sees(xy_m, direction(xy_m), SIZES_M["car"]))
    return next(((run.start, run.stop) for run in stretches if run.stop - run.start >= ROOM_M), None)
