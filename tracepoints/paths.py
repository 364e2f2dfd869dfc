"""Cleaning: a track's shape alone, without its jitter, its waits or its frame rate."""

from dataclasses import dataclass

import numpy as np

from tracepoints.kernel_cache import njit
from tracepoints.polyline import smoothed
from tracepoints.tracks import Bools, Floats, Ints, Tracks

#: Enough to follow a turn or a lane change, and few enough to compare all pairs.
PATH_POINTS = 32


@dataclass(frozen=True)
class Paths:
    """One row a track, with points evenly spaced along it."""

    xy: Floats
    """(tracks, points, 2)"""
    row: Floats
    """(tracks, points) the fractional row of the tracks table at which each point was passed."""
    reach: Floats
    """(tracks,) the farthest that the track got from its start."""

    def __len__(self) -> int:
        return len(self.xy)

    def __getitem__(self, rows: Ints | Bools) -> "Paths":
        return Paths(self.xy[rows], self.row[rows], self.reach[rows])


def paths_of(tracks: Tracks, points: int = PATH_POINTS) -> Paths:
    """Average each track's points in short stretches, then resample it by arc length."""
    rows, reach = _paths(np.column_stack((tracks.xy, np.arange(len(tracks)))), tracks.offsets, points)
    return Paths(smoothed(rows[..., :2], 7), rows[..., 2], reach)


@njit(cache=True)
def _paths(rows: Floats, offsets: Ints, count: int) -> tuple[Floats, Floats]:
    out, reach = np.empty((len(offsets) - 1, count, 3)), np.zeros(len(offsets) - 1)
    for track in range(len(out)):
        points = rows[offsets[track] : offsets[track + 1]]
        squares = (points[:, 0] - points[0, 0]) ** 2 + (points[:, 1] - points[0, 1]) ** 2
        farthest = points[squares.argmax()]
        reach[track] = np.hypot(farthest[0] - points[0, 0], farthest[1] - points[0, 1])
        means, along = _stretch_means(points, reach[track] / count)
        j = 0
        for i in range(count):
            wanted = along[-1] * i / (count - 1)
            while j < len(along) - 2 and along[j + 1] < wanted:
                j += 1
            k = min(j + 1, len(along) - 1)
            share = (wanted - along[j]) / max(along[k] - along[j], 1e-300)
            for c in range(3):
                out[track, i, c] = means[j, c] + share * (means[k, c] - means[j, c])
    return out, reach


@njit(cache=True)
def _stretch_means(points: Floats, radius: float) -> tuple[Floats, Floats]:
    """Means of runs of points within `radius` of their own mean, and the distance along them.

    A wait in a queue, however long and jittery, becomes one point.
    """
    means, along = np.zeros_like(points), np.zeros(len(points))
    last, held = 0, 0
    for i in range(len(points)):
        square = (points[i, 0] - means[last, 0]) ** 2 + (points[i, 1] - means[last, 1]) ** 2
        limit = radius * (0.5 if held < 8 else 1.0)  # a wait holds on against wilder jitter
        if held and square > limit**2:
            last, held = last + 1, 0
        held += 1
        for c in range(3):
            means[last, c] += (points[i, c] - means[last, c]) / held
    for i in range(1, last + 1):
        along[i] = along[i - 1] + np.hypot(means[i, 0] - means[i - 1, 0], means[i, 1] - means[i - 1, 1])
    return means[: last + 1], along[: last + 1]
