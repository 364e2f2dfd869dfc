"""What only a recording allows: joining fragments and smoothing backwards."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from tracepoints.tracks import Floats, Ints
from vision import kalman
from vision import motion_model as model
from vision.association import opposed, same_kind, similar_size
from vision.boxes import centres, sizes

#: One detection of a track. Boxes are in the reference's place.
ROW = np.dtype(
    [
        ("id", np.int64),
        ("time", np.float64),
        ("box", np.float32, 4),
        ("score", np.float32),
        ("class", np.int8),
        ("confirmed", np.bool_),
        ("cut_off", np.bool_, 4),
        ("shot", np.int32),
    ]
)
Rows = NDArray[Any]

#: The longest gap joined, for a vehicle on the move and for one found again just where it stood.
MOVING_GAP_S, STANDING_GAP_S = 3.0, 120.0
#: Slower than this, in sizes a second, is standing.
STANDING_SPEED = 0.15
#: The two ends, carried over the gap, must meet within this many sizes plus this share of the way.
MEET_SIZES, MEET_SHARE = 0.4, 0.15
#: A join must be this many times nearer than any rival. A broken track is better than a wrong one.
CLEAR_LEAD = 1.5


def track_bounds(rows: Rows) -> tuple[Ints, Ints]:
    """Each track's first and last row, in rows sorted by track and time."""
    first = np.flatnonzero(np.diff(rows["id"], prepend=-1))
    return first, np.r_[first[1:], len(rows)][: len(first)] - 1


def smoothed(rows: Rows) -> Floats:
    """(n, 4, 5) Kalman beliefs given each track's future as well as its past. All tracks step together."""
    first, last = track_bounds(rows)
    boxes, scores = rows["box"].astype(np.float64), rows["score"]
    belief, variance = model.first_belief(boxes, scores), model.box_variance(boxes, scores)
    step_s = np.diff(rows["time"], append=0)[:, None]
    steps, at = [], first
    while (going_on := at < last).any():
        at, last = at[going_on], last[going_on]
        steps.append(at)
        ahead = kalman.predict(belief[at], step_s[at], model.agility(belief[at]))
        at = at + 1
        belief[at] = kalman.update(ahead, kalman.POSITION, boxes[at], variance[at])
    for at in reversed(steps):
        belief[at] = kalman.smooth(belief[at], belief[at + 1], step_s[at], model.agility(belief[at]))
    return belief


def finished(rows: Rows, before_s: Floats, after_s: Floats) -> Rows:
    """The rows smoothed, each track carried on to (tracks,) times before its first and after its last."""
    first, last = track_bounds(rows)
    belief = smoothed(rows)
    rows = rows.copy()
    rows["box"] = belief[..., kalman.POSITION]
    parts = [rows]
    for ends, time in (first, before_s), (last, after_s):
        extra, step_s = rows[ends], time - rows["time"][ends]
        extra["time"] = time
        extra["box"] += belief[ends, :, kalman.VELOCITY] * step_s[:, None]
        parts.append(extra[(step_s != 0) & similar_size(extra["box"], rows["box"][ends])])
    return _in_order(np.concatenate(parts))


def _in_order(rows: Rows) -> Rows:
    return rows[np.lexsort((rows["time"], rows["id"]))]


def joined(rows: Rows) -> Rows:
    """The rows with each fragment given the id of the one that it clearly continues."""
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
    ids = rows["id"][first]
    for earlier, track in sorted(_unrivalled(candidates), key=lambda pair: rows["time"][first[pair[1]]]):
        ids[track] = ids[earlier]
    rows = rows.copy()
    rows["id"] = np.repeat(ids, last - first + 1)
    return _in_order(rows)


def _misses(rows: Rows, belief: Floats, end: Ints, starts: Ints) -> Floats:
    """How badly each start continues the end: under 1 is good enough."""
    a, b = belief[end, :, kalman.POSITION], belief[starts, :, kalman.POSITION]
    velocity_a, velocity_b = model.velocities(belief[end]), model.velocities(belief[starts])
    pace_a, pace_b = velocity_a / sizes(a)[:, None], velocity_b / sizes(b)[:, None]
    gap_s = rows["time"][starts] - rows["time"][end]
    standing = np.maximum(np.hypot(*pace_a.T), np.hypot(*pace_b.T)) < STANDING_SPEED
    way = centres(b) - centres(a)
    expected = (velocity_a + velocity_b) / 2 * np.where(standing, 0, gap_s)[:, None]
    allowed = MEET_SIZES * np.minimum(sizes(a), sizes(b)) + MEET_SHARE * np.hypot(*way.T)
    miss = (np.hypot(*(way - expected).T) + np.abs(sizes(a) - sizes(b)) / 2) / allowed
    possible = (
        (standing | (gap_s < MOVING_GAP_S))
        & (rows["shot"][starts] == rows["shot"][end])
        & same_kind(rows["class"][end], rows["class"][starts])
        & similar_size(a, b)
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
