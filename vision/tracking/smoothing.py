"""What only a recording allows: smoothing each track by its future as well as its past."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from tracepoints.tracks import Floats, Ints
from vision.boxes import sizes
from vision.tracking import kalman
from vision.tracking import motion_model as model
from vision.tracking.association import similar_size
from vision.tracking.perspective import nearness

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
    variance = model.box_variance(boxes, scores, rows["cut_off"])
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
    return in_order(np.concatenate(parts))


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


def in_order(rows: Rows) -> Rows:
    return rows[np.lexsort((rows["time"], rows["id"]))]
