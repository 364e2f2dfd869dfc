"""Motion that SUMO cannot make: wrong-way driving, reversing, walking, and drifting within a lane."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np
from scipy.ndimage import uniform_filter1d

from benchmarks.simulation.camera import View
from benchmarks.simulation.demand import DURATION_S, ROOM_M
from benchmarks.simulation.layouts import Layout
from benchmarks.simulation.trips import SIZES_M, STEP_S, Body, Trip, direction, interpolate, runs, travelled_m
from tracepoints.tracks import Floats

#: In each case: about 2% of its vehicles, and over 100 in a split.
WRONG_WAY_ROLES = ("fast",) * 4 + ("slow",) * 3 + ("reversing",) * 3
#: Clear of 20 km/h on either side, so that which deadline applies is never in doubt.
MIN_FAST_MPS, SLOW_MPS, REVERSING_MPS = 6.2, (2.2, 5.0), (1.2, 3.0)
#: Beyond the three lane widths at which the alarm is due.
REVERSED_M = (15.0, 25.0)
#: Rare on a highway, where each is an incident; common on pavements, where none is.
HIGHWAY_WALKERS, PAVEMENT_WALKERS = 2, 30
#: A scripted road user starts at the emptiest of this many random times.
TRIES = 12
#: Standard deviations of a car's habitual place in its lane and of its drift: it stays within the lines.
HABIT_M, WANDER_M = 0.22, 0.14
#: The drift's wavelengths along the road.
WANDER_WAVELENGTH_M = (50.0, 250.0)


def add_scripted(trips: list[Trip], layout: Layout, view: View, rng: np.random.Generator) -> list[Trip]:
    """Add wrong-way drivers and pedestrians. An ordinary vehicle that an offender would hit is taken out."""
    guides = [trip for trip in trips if trip.role == "ordinary" and _can_guide(trip)]
    scripts: list[Callable[[Trip], Trip]] = [
        partial(_reverse, rng=rng) if role == "reversing" else partial(_oppose, role=role, rng=rng)
        for role in WRONG_WAY_ROLES
    ]
    scripts += [partial(_trespass, view=view, rng=rng)] * (HIGHWAY_WALKERS if layout.kind == "highway" else 0)
    for script in scripts:
        trip, hit = _schedule(script(guides[rng.integers(len(guides))]), trips, view, rng)
        trips = [*(other for other in trips if other not in hit or other.role != "ordinary"), trip]
    walkers = []
    for index in rng.integers(len(layout.footways), size=PAVEMENT_WALKERS) if layout.footways else ():
        path = layout.footways[index][:: rng.choice([-1, 1])] + rng.uniform(-0.6, 0.6, 2)
        walkers.append(_schedule(_walk("ordinary", path, rng), trips, view, rng)[0])
    return trips + walkers


def wander(trip: Trip, view: View, rng: np.random.Generator) -> Trip:
    """Drift across the lane with distance, so that a standing vehicle stays put. Wide ones have less room."""
    waves = (
        2 * np.pi * (travelled_m(trip.xy_m)[:, None] / rng.uniform(*WANDER_WAVELENGTH_M, 2) + rng.random(2))
    )
    left_m = HABIT_M * np.clip(rng.normal(), -2.5, 2.5) + WANDER_M * np.sin(waves).sum(axis=1)
    left_m *= 0.6 if trip.body.size_m[1] > 2.3 else 1.0
    xy_m = trip.xy_m + left_m[:, None] * np.c_[-np.sin(trip.heading), np.cos(trip.heading)]
    return replace(trip, xy_m=xy_m, seen=view.sees(xy_m, trip.heading, trip.body.size_m))


def _can_guide(trip: Trip) -> bool:
    """A car that keeps its lane, and whose last stretch in view is on one road, not inside a junction."""
    if trip.body.label not in ("car", "van") or not trip.seen.any() or trip.offset_m.any():
        return False
    last = _last_stretch(trip)
    return not trip.lane[last.start].startswith(":") and travelled_m(trip.xy_m[last])[-1] >= ROOM_M


def _last_stretch(trip: Trip) -> slice:
    return runs(trip.seen & (trip.lane == trip.lane[trip.seen][-1]))[-1]


def _oppose(guide: Trip, role: str, rng: np.random.Generator) -> Trip:
    """The guide's whole path, from its end."""
    usual_mps = np.percentile(guide.speed_mps[guide.seen], 75)
    fast_mps = (MIN_FAST_MPS, max(usual_mps, MIN_FAST_MPS + 2))
    speed_mps = rng.uniform(*(fast_mps if role == "fast" else SLOW_MPS))
    in_view_m = travelled_m(guide.xy_m)[guide.seen]
    trip = _follow(guide, role, np.arange(in_view_m[-1] + 10, in_view_m[0] - 10, -speed_mps * STEP_S))
    return replace(trip, heading=trip.heading + np.pi)


def _reverse(guide: Trip, rng: np.random.Generator) -> Trip:
    """Drive in, halt, back up, halt and drive on."""
    along_m = travelled_m(guide.xy_m)
    first_m, last_m = along_m[_last_stretch(guide)][[0, -1]]
    back_m, cruise_mps = rng.uniform(*REVERSED_M), np.clip(guide.speed_mps[guide.seen].max(), 5, 14)
    halt_m, back_mps = rng.uniform(first_m + back_m + 2, last_m - 2), rng.uniform(*REVERSING_MPS)
    pause_s = 6.0  # of which braking and pulling away take 4
    legs_s = [0, halt_m / cruise_mps, pause_s, back_m / back_mps, pause_s]
    knots_s = np.cumsum([*legs_s, (along_m[-1] - halt_m + back_m) / cruise_mps])
    knots_m = [0, halt_m, halt_m, halt_m - back_m, halt_m - back_m, along_m[-1]]
    at_m = np.interp(np.arange(0, knots_s[-1], STEP_S), knots_s, knots_m)
    return _follow(guide, "reversing", uniform_filter1d(at_m, round(4 / STEP_S), mode="nearest"))


def _follow(guide: Trip, role: str, at_m: Floats) -> Trip:
    along_m = travelled_m(guide.xy_m)
    row = np.searchsorted(along_m, at_m).clip(max=len(along_m) - 1)
    xy_m, heading = interpolate(at_m, along_m, guide.xy_m), np.interp(at_m, along_m, guide.heading)
    time, speed_mps = np.arange(len(row)) * STEP_S, np.gradient(at_m, STEP_S)
    return Trip(role, guide.body, time, xy_m, heading, speed_mps, guide.lane[row], 0 * time, guide.seen[row])


def _trespass(guide: Trip, view: View, rng: np.random.Generator) -> Trip:
    """Walk along a lane, where a person is big enough to be seen if there is such a place."""
    seen = view.sees(guide.xy_m, guide.heading, SIZES_M["person"])
    along_m = travelled_m(guide.xy_m)
    middle_m = rng.choice(along_m[seen if seen.any() else guide.seen])
    return _walk("trespass", interpolate(middle_m + np.arange(-10.0, 10.0), along_m, guide.xy_m), rng)


def _walk(role: str, path: Floats, rng: np.random.Generator) -> Trip:
    along_m, speed_mps = travelled_m(path), rng.uniform(1.1, 1.6)
    xy_m = interpolate(np.arange(0, along_m[-1], speed_mps * STEP_S), along_m, path)
    time, zeros = np.arange(len(xy_m)) * STEP_S, np.zeros(len(xy_m))
    body, lane = Body.draw("person", rng), np.full(len(xy_m), "")
    return Trip(role, body, time, xy_m, direction(xy_m), zeros + speed_mps, lane, zeros, zeros == 0)


def _schedule(
    trip: Trip, others: list[Trip], view: View, rng: np.random.Generator
) -> tuple[Trip, list[Trip]]:
    """The trip at the time when it runs into the fewest others in view, and those others."""
    owner = np.concatenate([np.full(other.seen.sum(), index) for index, other in enumerate(others)])
    steps = np.concatenate([np.rint(other.time[other.seen] / STEP_S) for other in others]).astype(int)
    xy_m = np.concatenate([other.xy_m[other.seen] for other in others])
    options = []
    for start in rng.integers(max(round(DURATION_S / STEP_S) - len(trip.time), 1), size=TRIES):
        rows = np.flatnonzero((steps >= start) & (steps < start + len(trip.time)))
        touching = np.hypot(*(xy_m[rows] - trip.xy_m[steps[rows] - start]).T) < 2.8
        hit = [others[index] for index in np.unique(owner[rows[touching]])]
        options.append((sum(other.role != "ordinary" for other in hit), len(hit), start, hit))
    *_, start, hit = min(options, key=lambda option: option[:2])
    seen = view.sees(trip.xy_m, trip.heading, trip.body.size_m)
    return replace(trip, time=trip.time + start * STEP_S, seen=seen), hit
