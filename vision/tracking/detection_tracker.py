"""Another detector's boxes to tracks. With no pictures there is no optical flow, so the filter alone predicts.

The motion model is that of `Tracker`. The frame loop is compiled, as a day's file has nearly a million frames.
"""

from dataclasses import replace

import numpy as np
from numba.extending import register_jitable

from tracepoints.footprint import ground_points
from tracepoints.kernel_cache import njit
from tracepoints.tracks import Bools, Floats, Ints, Tracks
from vision.boxes import centres, sizes
from vision.tracking import kalman
from vision.tracking import motion_model as model
from vision.tracking.association import LARGEST_GROWTH
from vision.tracking.lifecycle import (
    LEAST_HITS,
    LEAST_SPEED,
    LEAST_TRAVEL,
    MOVING_S,
    STANDING_S,
    STILL_VEHICLE_SCORE,
    TENTATIVE_S,
)
from vision.tracking.perspective import FARTHEST, FLAT
from vision.tracking.tracker import STRONG_SCORE, TWIN_IOU

#: A detection continues a track if it lies within this many standard deviations of the prediction.
GATE_SIGMAS = 3.0
#: A track with no speed yet searches at most this many of its sizes away.
WIDEST_SEARCH = 1.5
#: The perspective is fitted to at most this many boxes.
MOST_BOXES = 5000

for _function in (kalman._parts, kalman._joined):
    register_jitable(_function)
_predict, _update = register_jitable(kalman.predict), register_jitable(kalman.update)


def track_detections(
    time: Floats,
    box: Floats,
    score: Floats | None = None,
    label: np.ndarray | None = None,
    frame_size: tuple[int, int] | None = None,
) -> Tracks:
    """Follow (n, 4) boxes of left, top, width and height, in any order. Those that join no track are left out.

    Scores may be on any scale from 0 up. A track's class is the one with the highest summed score.
    """
    score = np.ones(len(time)) if score is None else np.clip(score / np.max(score, initial=1), 0, 1)
    order = np.lexsort((-score, time))
    order = order[(box[order, 2:] > 0).all(axis=1)]
    time, box, score = (
        np.asarray(time, float)[order],
        np.asarray(box, float)[order],
        score[order].astype(float),
    )
    frames = np.flatnonzero(np.diff(time, prepend=-np.inf, append=np.inf))
    frame_s = float(np.median(np.diff(time[frames[:-1]]))) if len(frames) > 2 else 0.0
    edges = np.c_[box[:, :2], box[:, :2] + box[:, 2:]]
    track = _follow(time, edges, score, model.box_variance(edges, score), frames, _plane(box), frame_s)
    kept = (track >= 0) & _confirmed(track + 1, time, edges, score, frame_s)[track + 1]
    track = np.unique(track[kept], return_inverse=True)[1]
    classes = None if label is None else _voted(np.asarray(label, object)[order][kept], score[kept], track)
    tracks = Tracks.from_columns(
        track + 1, time[kept], box[kept, :2], box[kept], classes, frame_size, box_format="ltwh"
    )
    return replace(tracks, xy=ground_points(tracks), frame_s=frame_s or None) if len(tracks) else tracks


def _confirmed(track: Ints, time: Floats, edges: Floats, score: Floats, frame_s: float) -> Bools:
    """By track: it has enough detections, and it travelled or was seen steadily. Signs and stains do neither."""
    hits, first = np.bincount(track), np.zeros(track.max(initial=-1) + 1, int)
    last = first.copy()
    first[track[::-1]], last[track] = np.arange(len(track))[::-1], np.arange(len(track))
    travelled = np.hypot(*(centres(edges[last]) - centres(edges[first])).T) > LEAST_TRAVEL * sizes(
        edges[first]
    )
    steady = np.bincount(track, score) * frame_s >= STILL_VEHICLE_SCORE * (time[last] - time[first])
    return (hits >= LEAST_HITS) & (travelled | steady)


def _voted(label: np.ndarray, score: Floats, track: Ints) -> np.ndarray:
    names = list(dict.fromkeys(label.tolist()))
    votes = [np.bincount(track, score * (label == name)) for name in names]
    return np.array(names, object)[np.argmax(votes, axis=0)[track]] if names else label


def _plane(box: Floats) -> Floats:
    """The perspective, from how sizes vary over the picture."""
    box = box[:: len(box) // MOST_BOXES + 1]
    if not len(box):
        return FLAT
    size, place = np.sqrt(box[:, 2] * box[:, 3]), np.c_[box[:, :2] + box[:, 2:] / 2, np.ones(len(box))]
    return np.linalg.lstsq(place / size[:, None], np.ones(len(box)))[0] / np.median(size)


@njit(cache=True)
def _follow(
    time: Floats, edges: Floats, score: Floats, variance: Floats, frames: Ints, plane: Floats, frame_s: float
) -> Ints:
    """Each detection's track, or -1. `frames` are the first rows of the frames, and the end of the last."""
    track, belief = np.full(len(time), -1), np.zeros((0, 4, 5))
    last, hits, born = np.zeros(0, np.int64), np.zeros(0, np.int64), 0
    for frame in range(len(frames) - 1):
        first, stop = frames[frame], frames[frame + 1]
        alive = np.array(
            [_lives(belief[i], hits[i], time[first] - time[last[i]] - frame_s) for i in range(len(last))]
        )
        belief, last, hits = belief[alive], last[alive], hits[alive]
        cost = np.full((len(last), stop - first), np.inf)
        for i in range(len(last)):
            belief[i] = _predicted(belief[i], time[first] - time[frames[frame - 1]], plane)
            for row in range(first, stop):
                if 1 / LARGEST_GROWTH < _size(edges[row]) / _size(edges[last[i]]) < LARGEST_GROWTH:
                    cost[i, row - first] = _cost(belief[i], edges[row], variance[row])
        # The likeliest pair goes first. A prediction that is vague is less likely, so established tracks choose first.
        while cost.size and cost.min() < np.inf:
            i, column = divmod(cost.argmin(), stop - first)
            row = first + column
            belief[i] = _update(belief[i], kalman.POSITION, edges[row], variance[row])
            track[row], last[i], hits[i] = track[last[i]], row, hits[i] + 1
            cost[i], cost[:, column] = np.inf, np.inf
        for row in range(first, stop):
            if (
                track[row] < 0
                and score[row] >= STRONG_SCORE
                and not _has_twin(edges, track, row, first, stop)
            ):
                new = np.zeros((1, 4, 5))
                new[0, :, kalman.POSITION], new[0, :, kalman.POSITION_VARIANCE] = edges[row], variance[row]
                new[0, :, kalman.VELOCITY_VARIANCE] = (model.UNKNOWN_SPEED * _size(edges[row])) ** 2
                belief, last, hits = np.concatenate((belief, new)), np.append(last, row), np.append(hits, 1)
                track[row], born = born, born + 1
    return track


@njit(cache=True)
def _lives(belief: Floats, hits: int, missed_s: float) -> bool:
    standing = np.hypot(*_velocity(belief)) < LEAST_SPEED * _size(belief[:, kalman.POSITION])
    return missed_s < (TENTATIVE_S / 2 if hits < LEAST_HITS else STANDING_S if standing else MOVING_S)


@njit(cache=True)
def _predicted(belief: Floats, step_s: float, plane: Floats) -> Floats:
    """`motion_model.step` and the filter's prediction, for one track."""
    box, (right, down) = belief[:, kalman.POSITION], _velocity(belief)
    nearness = max((plane[0] * (box[0] + box[2]) + plane[1] * (box[1] + box[3])) / 2 + plane[2], FARTHEST)
    gain = (plane[0] * right + plane[1] * down) / nearness * step_s
    factor = 1 / (1 - min(max(gain, -model.LARGEST_GAIN), model.LARGEST_GAIN))
    agility = (model.AGILITY * _size(box) + model.AGILITY_SHARE * np.hypot(right, down)) ** 2
    return _predict(belief, step_s * factor, agility, factor**2)


@njit(cache=True)
def _cost(belief: Floats, edges: Floats, variance: Floats) -> float:
    """The negative log likelihood of a detection, or infinity if it cannot be this track's."""
    size = _size(edges)
    squares = logs = 0.0
    for edge in range(4):
        spread = min(belief[edge, kalman.POSITION_VARIANCE], (WIDEST_SEARCH * size / GATE_SIGMAS) ** 2)
        spread += variance[edge] + (model.FAINT_ERROR * size / 2) ** 2
        squares += (edges[edge] - belief[edge, kalman.POSITION]) ** 2 / spread
        logs += np.log(spread / size**2)
    return squares + logs if squares < 2 * GATE_SIGMAS**2 else np.inf


@njit(cache=True)
def _has_twin(edges: Floats, track: Ints, row: int, first: int, stop: int) -> bool:
    """Whether a tracked box of this frame is the same vehicle's, as when a detector gives it two classes."""
    for other in range(first, stop):
        a, b = edges[row], edges[other]
        shared = max(min(a[2], b[2]) - max(a[0], b[0]), 0) * max(min(a[3], b[3]) - max(a[1], b[1]), 0)
        if track[other] >= 0 and shared > TWIN_IOU * (_size(a) ** 2 + _size(b) ** 2 - shared):
            return True
    return False


@njit(cache=True)
def _size(edges: Floats) -> float:
    return np.sqrt(max(edges[2] - edges[0], 1e-3) * max(edges[3] - edges[1], 1e-3))


@njit(cache=True)
def _velocity(belief: Floats) -> tuple[float, float]:
    speeds = belief[:, kalman.VELOCITY]
    return (speeds[0] + speeds[2]) / 2, (speeds[1] + speeds[3]) / 2
