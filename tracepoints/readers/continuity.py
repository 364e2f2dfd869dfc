"""Where another tracker's track is really two road users, and where nobody was watching."""

from dataclasses import dataclass

import numpy as np

from tracepoints.tracks import Bools, Floats, Ints, Tracks

#: A track ends at a gap longer than this, and than this many of the usual steps.
LONGEST_GAP_S, GAP_STEPS = 15.0, 3.0
#: Unless it goes on from there, the same way, within this long: it was hidden while it waited.
LONGEST_WAIT_S = 180.0
#: A jump is longer than this share of a usual track, and this many times as fast as the steps beside it.
JUMP_SHARE, JUMP_SPEEDS = 0.2, 4.0
#: The usual step and track are measured on about this many.
SAMPLE = 100_000
#: No traffic light keeps a busy road empty for longer than this.
SHORTEST_HOLE_S = 180.0
#: Nor does chance, for this many of the usual headways among this many tracks on either side.
HOLE_HEADWAYS, NEIGHBOURS = 30.0, 20
#: A hole's edges lie this far inside it, so that the tracepoints at either end were watched.
EDGE_S = 1e-3


@dataclass(frozen=True)
class Usual:
    step_s: float
    reach: float
    """From a longer track's start to its end."""
    speed: float
    """That of the faster steps, in the places' units a second."""

    @classmethod
    def of(cls, offsets: Ints, time: Floats, xy: Floats) -> "Usual | None":
        """None if no track has two points. Rows are sorted, and no instant is repeated."""
        rows = np.arange(0, max(len(time) - 1, 0), len(time) // SAMPLE + 1)
        rows = rows[~np.isin(rows + 1, offsets)]
        if not len(rows):
            return None
        step_s = time[rows + 1] - time[rows]
        speeds = np.hypot(*(xy[rows + 1] - xy[rows]).T) / step_s
        reach = np.hypot(*(xy[offsets[1:] - 1] - xy[offsets[:-1]]).T)
        return cls(
            float(np.median(step_s)), float(np.quantile(reach, 0.75)), float(np.quantile(speeds, 0.75))
        )


def track_starts(offsets: Ints, time: Floats, xy: Floats, usual: Usual, box: Floats | None = None) -> Bools:
    """(n,) which rows begin a track: those that `offsets` names, and those after a gap or a jump."""
    starts = np.zeros(len(time), bool)
    starts[offsets[:-1]] = True
    gaps = np.flatnonzero(np.diff(time) > max(LONGEST_GAP_S, GAP_STEPS * usual.step_s)) + 1
    gaps = gaps[~starts[gaps]]
    starts[gaps] = True
    far = _far_steps(xy, JUMP_SHARE * usual.reach) if usual.reach else np.zeros(len(time), bool)
    rows = np.flatnonzero(far & ~starts)
    if box is not None:  # a box that fills the picture moves far in a step
        rows = rows[np.hypot(*(xy[rows] - xy[rows - 1]).T) > box[rows, 2:].min(axis=1)]

    def velocity(to: Ints) -> Floats:
        """Of the step into those rows, or 0 where there is none."""
        inside = np.minimum(to, len(time) - 1)
        real = (to == inside) & ~starts[inside]
        return (xy[inside] - xy[inside - 1]) / np.where(real, time[inside] - time[inside - 1], np.inf)[
            :, None
        ]

    before, step, after = velocity(rows - 1), velocity(rows), velocity(rows + 1)
    beside = np.maximum(np.maximum(np.hypot(*before.T), np.hypot(*after.T)), usual.speed)
    too_fast = np.hypot(*step.T) > JUMP_SPEEDS * beside
    # An id that is soon used again leaps back up the road, at what may be an ordinary speed.
    unseen = time[rows] - time[rows - 1] > GAP_STEPS * usual.step_s
    backwards = unseen & ((step * before).sum(axis=1) < 0) & ((step * after).sum(axis=1) < 0)
    starts[rows[too_fast | backwards]] = True
    waits = gaps[~far[gaps] & (time[gaps] - time[gaps - 1] < LONGEST_WAIT_S)]
    starts[waits[_same_way(np.flatnonzero(np.r_[starts, True]), waits, xy)]] = False
    return starts


def _same_way(offsets: Ints, rows: Ints, xy: Floats) -> Bools:
    """Whether the first half of the track that begins at each row heads as the last half of the one before did."""
    track = np.searchsorted(offsets, rows)
    before = xy[rows - 1] - xy[(offsets[track - 1] + rows - 1) // 2]
    after = xy[(rows + offsets[track + 1]) // 2] - xy[rows]
    return np.asarray((before * after).sum(axis=1) > 0)


def _far_steps(xy: Floats, least: float) -> Bools:
    """A block at a time, as a week's steps would not fit in memory."""
    far = np.zeros(len(xy), bool)
    for row in range(1, len(xy), SAMPLE):
        right, down = np.diff(xy[row - 1 : row + SAMPLE], axis=0).T
        far[row : row + SAMPLE] = right**2 + down**2 > least**2
    return far


def holes(tracks: Tracks) -> list[tuple[float, float]]:
    """From when to when there was nobody, for far longer than the traffic before and after can explain."""
    first_s, last_s = tracks.time[tracks.offsets[:-1]], tracks.time[tracks.offsets[1:] - 1]
    order = np.argsort(first_s)
    first_s, seen_until_s = first_s[order], np.maximum.accumulate(last_s[order])
    headways_s, empty_s = np.diff(first_s), first_s[1:] - seen_until_s[:-1]
    found = []
    for gap in np.flatnonzero(empty_s > SHORTEST_HOLE_S):
        sides = headways_s[max(gap - NEIGHBOURS, 0) : gap], headways_s[gap + 1 : gap + 1 + NEIGHBOURS]
        usual_s = max((np.median(side) for side in sides if len(side)), default=np.inf)
        if empty_s[gap] > HOLE_HEADWAYS * usual_s:
            found.append((float(seen_until_s[gap]) + EDGE_S, float(first_s[gap + 1]) - EDGE_S))
    return found
