"""Fragments of a recording's tracks joined across what hid the vehicle."""

import numpy as np

from tracepoints.tracks import Bools, Floats, Ints
from vision.boxes import centres, sizes
from vision.detection.detections import same_kind
from vision.tracking import kalman
from vision.tracking import motion_model as model
from vision.tracking.association import opposed, similar_size
from vision.tracking.lifecycle import LEAST_SPEED
from vision.tracking.perspective import nearness
from vision.tracking.smoothing import Rows, in_order, smoothed, track_bounds

#: The longest gap joined, for a vehicle on the move and for one found again just where it stood.
MOVING_GAP_S, STANDING_GAP_S = 4.0, 120.0
#: The two ends, carried over the gap, must meet within this many sizes plus this share of the way.
MEET_SIZES, MEET_SHARE = 0.4, 0.15
#: A join must be this many times nearer than any rival. A broken track is better than a wrong one.
CLEAR_LEAD = 1.5
#: Within this long of a track's end, a box under this share of the size that it had is half hidden.
FADING_S, WHOLE_SHARE = 1.2, 0.85


def joined(rows: Rows) -> Rows:
    """The rows with each fragment given the id of the one that it clearly continues."""
    first, last = track_bounds(rows)
    emerging, fading = _half_hidden(rows, first, last)
    ids, hidden = rows["id"][first], np.zeros(len(rows), bool)
    for earlier, later in _continuations(rows[~emerging & ~fading]):
        ids[later] = ids[earlier]
        for track, end in (earlier, fading), (later, emerging):
            hidden[first[track] : last[track] + 1] |= end[first[track] : last[track] + 1]
    rows = rows.copy()
    rows["id"] = np.repeat(ids, last - first + 1)
    return in_order(rows[~hidden])


def _half_hidden(rows: Rows, first: Ints, last: Ints) -> tuple[Bools, Bools]:
    """The rows at each track's start and at its end that show only part of it, and would misplace it."""
    size = sizes(rows["box"]) / nearness(rows["box"], rows["plane"])
    emerging, fading = np.zeros((2, len(rows)), bool)
    for start, stop in zip(first, last + 1, strict=True):
        for marks, order in (emerging, np.arange(start, stop)), (fading, np.arange(start, stop)[::-1]):
            near = order[: (len(order) + 1) // 2]
            near = near[np.abs(rows["time"][near] - rows["time"][order[0]]) <= FADING_S]
            marks[near[: (size[near] >= WHOLE_SHARE * size[near].max()).argmax()]] = True
    return emerging, fading


def _continuations(rows: Rows) -> list[tuple[int, int]]:
    """(earlier, later) pairs of tracks, in order of time."""
    first, last = track_bounds(rows)
    belief = smoothed(rows)
    by_start = np.argsort(rows["time"][first], kind="stable")
    start_s = rows["time"][first[by_start]]
    candidates = []
    for earlier, end in enumerate(last):
        soonest, latest = np.searchsorted(start_s, rows["time"][end] + [0, STANDING_GAP_S], side="right")
        later = by_start[soonest:latest]
        misses = _misses(rows, belief, np.array([end]), first[later])
        candidates += [
            (miss, earlier, track) for miss, track in zip(misses, later, strict=True) if miss < CLEAR_LEAD
        ]
    return sorted(_unrivalled(candidates), key=lambda pair: rows["time"][first[pair[1]]])


def _misses(rows: Rows, belief: Floats, end: Ints, starts: Ints) -> Floats:
    """How badly each start continues the end: under 1 is good enough."""
    a, b = belief[end, :, kalman.POSITION], belief[starts, :, kalman.POSITION]
    velocity_a, velocity_b = model.velocities(belief[end]), model.velocities(belief[starts])
    pace_a, pace_b = velocity_a / sizes(a)[:, None], velocity_b / sizes(b)[:, None]
    gap_s = rows["time"][starts] - rows["time"][end]
    standing = np.maximum(np.hypot(*pace_a.T), np.hypot(*pace_b.T)) < LEAST_SPEED
    way = centres(b) - centres(a)
    grown = nearness(b, rows["plane"][starts]) / nearness(a, rows["plane"][starts])
    expected = (
        (velocity_a * grown[:, None] + velocity_b / grown[:, None])
        / 2
        * np.where(standing, 0, gap_s)[:, None]
    )
    allowed = MEET_SIZES * np.minimum(sizes(a), sizes(b)) + MEET_SHARE * np.hypot(*way.T)
    miss = (np.hypot(*(way - expected).T) + np.abs(sizes(a) * grown - sizes(b)) / 2) / allowed
    possible = (
        (standing | (gap_s < MOVING_GAP_S))
        & (rows["shot"][starts] == rows["shot"][end])
        & same_kind(rows["class"][end], rows["class"][starts])
        & similar_size(a * grown[:, None], b)
        & ~opposed(pace_a, pace_b)
    )
    return np.where(possible, miss, np.inf)


def _unrivalled(candidates: list[tuple[float, int, int]]) -> list[tuple[int, int]]:
    """The (earlier, later) pairs that are each other's best by a clear lead."""
    by_earlier: dict[int, list[float]] = {}
    by_later: dict[int, list[float]] = {}
    for miss, earlier, later in candidates:
        by_earlier.setdefault(earlier, []).append(miss)
        by_later.setdefault(later, []).append(miss)
    return [
        (earlier, later)
        for miss, earlier, later in candidates
        if miss < 1
        and sum(other <= CLEAR_LEAD * miss for other in by_earlier[earlier] + by_later[later]) == 2
    ]
