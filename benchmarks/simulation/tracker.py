"""What a detector and tracker would make of the trips: jitter, gaps, broken tracks and identity swaps."""

from typing import NamedTuple

import numpy as np
from scipy.signal import lfilter

from benchmarks.simulation.camera import View
from benchmarks.simulation.trips import Trip, interpolate
from tracepoints.tracks import Floats, Ints

#: Each box edge errs by these shares of the box's size, slowly and frame by frame, and by part of a pixel.
#: The boxes of public traffic data sets show about 1% frame by frame; a detector's also drift.
DRIFT_SHARE, FLICKER_SHARE, FLICKER_PX = 0.02, 0.01, 0.3
#: The same two errors for a sensor that reports metres.
DRIFT_M, FLICKER_M = 0.2, 0.08
#: A detector's error lasts about as long as the look of the vehicle does.
DRIFT_S = 0.5
#: About every third vehicle on a highway is lost for a moment.
GAPS_PER_S, GAP_S = 0.05, (0.2, 1.5)
#: Shares of vehicles that come back from a gap under a new id, and that trade ids with another.
BROKEN_SHARE, SWAPPED_SHARE = 0.05, 0.025
#: Shares of vehicles that are half hidden for a moment, and whose track starts on a neighbour; and that moment.
HIDDEN_SHARE, SLIDING_SHARE, FAULT_S = 0.1, 0.02, 1.0
#: A tracker confirms no shorter track.
MIN_TRACK_S = 0.5
#: A vehicle out of view for longer than any gap comes back under a new id.
FORGET_S = 2.0


class Sightings(NamedTuple):
    """One row a tracepoint, ordered by vehicle and then by time."""

    track_id: Ints
    vehicle: Ints
    time: Floats
    outline: Floats
    """Left, top, right and bottom, with errors, clipped to the frame."""
    ground_m: Floats
    measured_m: Floats
    """`ground_m` with errors."""


def observe(trips: list[Trip], view: View, rng: np.random.Generator) -> Sightings:
    parts = [part for index, trip in enumerate(trips) if (part := _follow(index, trip, view, rng))]
    first_ids = np.cumsum([0, *(part.track_id[-1] + 1 for part in parts[:-1])])
    parts = [
        part._replace(track_id=part.track_id + first) for part, first in zip(parts, first_ids, strict=True)
    ]
    sightings = Sightings(*map(np.concatenate, zip(*parts, strict=True)))
    _swap_identities(sightings, round(SWAPPED_SHARE * len(parts) / 2), rng)
    ids, rank = np.unique(sightings.track_id, return_inverse=True)
    born = np.full(len(ids), np.inf)
    np.minimum.at(born, rank, sightings.time)
    return sightings._replace(track_id=np.argsort(np.argsort(born, kind="stable"))[rank] + 1)


def _follow(vehicle: int, trip: Trip, view: View, rng: np.random.Generator) -> Sightings | None:
    """One road user's tracepoints, with track ids from 0."""
    camera = view.camera
    time = np.arange(np.ceil(trip.time[0] * camera.rate_hz), trip.time[-1] * camera.rate_hz) / camera.rate_hz
    ground_m, heading = interpolate(time, trip.time, trip.xy_m), np.interp(time, trip.time, trip.heading)
    seen = view.sees(ground_m, heading, trip.body.size_m)
    if seen.sum() <= MIN_TRACK_S * camera.rate_hz:
        return None
    time, ground_m, heading = time[seen], ground_m[seen], heading[seen]
    new_id = np.r_[False, np.diff(time) > FORGET_S]

    outline = camera.outline(ground_m, heading, trip.body.size_m)
    size_px = np.tile(np.diff(camera.clip(outline).reshape(-1, 2, 2), axis=1)[:, 0], 2)
    outline += size_px * _error(outline.shape, DRIFT_SHARE, FLICKER_SHARE, camera.rate_hz, rng)
    outline += size_px * _faults(time, rng)
    outline = camera.clip(outline + rng.normal(0, FLICKER_PX, outline.shape))
    measured_m = ground_m + _error(ground_m.shape, DRIFT_M, FLICKER_M, camera.rate_hz, rng)

    kept = np.ones(len(time), bool)
    broken = rng.random() < BROKEN_SHARE
    for _ in range(rng.poisson(GAPS_PER_S * len(time) / camera.rate_hz) + broken):
        start_s = rng.choice(time)
        stop_s = start_s + rng.uniform(*GAP_S)
        near = (time > start_s - MIN_TRACK_S) & (time < stop_s + MIN_TRACK_S)
        if kept[near].all() and not near[0] and not near[-1]:
            kept &= (time < start_s) | (time >= stop_s)
            new_id[np.searchsorted(time, stop_s)] |= broken
            broken = False
    columns = np.cumsum(new_id), np.full(len(time), vehicle), time, outline, ground_m, measured_m
    return Sightings(*(column[kept] for column in columns))


def _faults(time: Floats, rng: np.random.Generator) -> Floats:
    """(n, 4) errors of each edge, in box sizes, as seen on real roads: a box half hidden, and a first box on a
    neighbour.
    """
    errors = np.zeros((len(time), 4))
    if rng.random() < HIDDEN_SHARE:
        edge, hidden = rng.integers(4), np.clip(1 - np.abs(time - rng.choice(time)) / FAULT_S, 0, 1)
        errors[:, edge] = (0.5 if edge < 2 else -0.5) * hidden
    if rng.random() < SLIDING_SHARE:
        errors += (
            np.tile(rng.uniform(-1, 1, 2), 2) * np.clip(1 - 2 * (time - time[0]) / FAULT_S, 0, 1)[:, None]
        )
    return errors


def _error(
    shape: tuple[int, ...], drift: float, flicker: float, rate_hz: float, rng: np.random.Generator
) -> Floats:
    """Stationary first-order autoregressive noise plus white noise, with these standard deviations."""
    memory = np.exp(-1 / (rate_hz * DRIFT_S))
    shocks = rng.normal(size=shape)
    shocks[1:] *= np.sqrt(1 - memory**2)
    return drift * lfilter([1], [1, -memory], shocks, axis=0) + rng.normal(0, flicker, shape)


def _swap_identities(sightings: Sightings, swaps: int, rng: np.random.Generator) -> None:
    """Trade ids, from then on, between boxes of like size that are less than a box apart."""
    track_id, vehicle, time, outline, *_ = sightings
    centre = (outline[:, :2] + outline[:, 2:]) / 2
    size_px = (outline[:, 2:] - outline[:, :2]).max(axis=1)
    free = np.ones(len(time), bool)
    for candidate in rng.permutation(np.repeat(np.unique(vehicle), 5)):
        row = rng.choice(np.flatnonzero(vehicle == candidate))
        others = np.flatnonzero((time == time[row]) & (vehicle != candidate) & free)
        apart = np.hypot(*(centre[others] - centre[row]).T) / size_px[row]
        close = others[(apart < 1) & (np.abs(np.log(size_px[others] / size_px[row])) < np.log(1.5))]
        if not swaps:
            return
        if free[row] and len(close):
            mine, theirs = track_id[[row, close[0]]]
            later_mine, later_theirs = ((track_id == one) & (time >= time[row]) for one in (mine, theirs))
            track_id[later_mine], track_id[later_theirs] = theirs, mine
            free &= ~np.isin(vehicle, vehicle[[row, close[0]]])
            swaps -= 1
