"""What only a recording allows: joining fragments and smoothing backwards."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from tracepoints.tracks import Floats, Ints
from vision import kalman
from vision import motion_model as model
from vision.association import opposed, same_kind, similar_size
from vision.boxes import centres, sizes
from vision.life import LEAST_SPEED
from vision.perspective import nearness

#: One detection of a track. Boxes are in the reference's place.
ROW = np.dtype(
    [
        ("id", np.int64),
        ("time", np.float64),
        ("box", np.float32, 4),
        ("flow", np.float32, 2),
        ("score", np.float32),
        ("class", np.int8),
        ("confirmed", np.bool_),
        ("cut_off", np.bool_, 4),
        ("shot", np.int32),
        ("plane", np.float32, 3),
    ]
)
Rows = NDArray[Any]

#: The longest gap joined, for a vehicle on the move and for one found again just where it stood.
MOVING_GAP_S, STANDING_GAP_S = 3.0, 120.0
#: The two ends, carried over the gap, must meet within this many sizes plus this share of the way.
MEET_SIZES, MEET_SHARE = 0.4, 0.15
#: A join must be this many times nearer than any rival. A broken track is better than a wrong one.
CLEAR_LEAD = 1.5
#: Gaps are halved, at most this many times, until straight lines err by less than this many sizes.
BRIDGING_ROUNDS, BRIDGED_ERROR = 3, 0.03


def track_bounds(rows: Rows) -> tuple[Ints, Ints]:
    """Each track's first and last row, in rows sorted by track and time."""
    first = np.flatnonzero(np.diff(rows["id"], prepend=-1))
    return first, np.r_[first[1:], len(rows)][: len(first)] - 1


def smoothed(rows: Rows) -> Floats:
    """(n, 4, 5) Kalman beliefs given each track's future as well as its past. All tracks step together."""
    first, last = track_bounds(rows)
    boxes, scores = rows["box"].astype(np.float64), rows["score"]
    counts = last - first + 1
    usual_scores = np.repeat(np.add.reduceat(scores, first) / counts, counts)
    variance = model.box_variance(
        boxes, scores, rows["cut_off"] | model.shadowed(scores, usual_scores)[:, None]
    )
    followed, flow = ~np.isnan(rows["flow"][:, :1]), np.nan_to_num(rows["flow"])
    edge_flow = model.edge_velocities(boxes, flow, rows["plane"])
    flow_variance = np.where(followed, model.flow_variance(boxes, flow), np.inf)
    belief = kalman.update(model.first_belief(boxes, variance), kalman.VELOCITY, edge_flow, flow_variance)
    step_s, planes = np.diff(rows["time"], append=0), rows["plane"]
    steps, at = [], first
    while (going_on := at < last).any():
        at, last = at[going_on], last[going_on]
        step = model.step(belief[at], step_s[at], planes[at])
        steps.append((at, step))
        ahead = kalman.predict(belief[at], *step)
        at = at + 1
        ahead = kalman.update(ahead, kalman.VELOCITY, edge_flow[at], flow_variance[at])
        belief[at] = kalman.update(ahead, kalman.POSITION, boxes[at], variance[at])
    for at, step in reversed(steps):
        belief[at] = kalman.smooth(belief[at], belief[at + 1], *step)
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
        extra["box"] += belief[ends, :, kalman.VELOCITY] * model.step(belief[ends], step_s, extra["plane"])[0]
        parts.append(extra[(step_s != 0) & similar_size(extra["box"], rows["box"][ends])])
    return _in_order(np.concatenate(parts))


def bridged(rows: Rows) -> Rows:
    """The rows, and more halfway between them wherever a straight line in time would miss the vehicle."""
    for _ in range(BRIDGING_ROUNDS):
        near = nearness(rows["box"], rows["plane"])
        share, way = near[:-1] / (near[:-1] + near[1:]), np.diff(rows["box"], axis=0)
        missed = np.abs(share - 0.5) * np.abs(way).max(axis=1) > BRIDGED_ERROR * sizes(rows["box"][1:])
        at = np.flatnonzero(missed & (np.diff(rows["id"]) == 0))
        halfway = rows[at]
        halfway["time"] = (halfway["time"] + rows["time"][at + 1]) / 2
        halfway["box"] += share[at, None] * way[at]
        halfway["cut_off"] &= rows["cut_off"][at + 1]
        rows = np.insert(rows, at + 1, halfway)
    return rows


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
