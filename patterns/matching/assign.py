"""Which pattern each whole path belongs to."""

from dataclasses import dataclass

import numpy as np

from tracepoints.polyline import project, smoothed, tangents
from tracepoints.tracks import Bools, Floats, Ints

#: A point this many lane widths from a centre line, heading its way, is on that pattern.
ON_LANES = 0.75
#: A path belongs to a pattern if this share of it is on that one, and this share on some pattern or other.
LEAST_OWN, LEAST_ON_ROAD = 0.3, 0.6
#: A path keeps to its pattern if this share of its points are within `KEEP_LANES`, or beyond the ends.
KEEP_SHARE, KEEP_LANES = 0.88, 0.5
#: A lane is taken to run on past its ends by this share of its length.
RUN_ON = 0.15
#: Beside the squared offset in lanes, a path's misfit counts its heading, and how much of the line it leaves unused.
HEADING_WEIGHT, UNUSED_WEIGHT = 2.0, 0.15
THIN_MISFIT = 0.08
#: Paths at a time, so that the working arrays stay in the processor's cache.
_CHUNK = 2000


@dataclass(frozen=True)
class Assignment:
    pattern: Ints
    """(paths,) the best line's position in the list, or -1."""
    keeps: Bools
    """(paths,) whether the path stays on that line throughout."""


def assign_paths(paths: Floats, lines: Floats, widths: Floats, thin: Bools | bool = False) -> Assignment:
    """Give each (points, 2) path on the ground to the line that it stays nearest to.

    A piece of a track that fits several lines goes to one that is not `thin`.
    """
    pattern, keeps = np.full(len(paths), -1), np.zeros(len(paths), bool)
    for start in range(0, len(paths) if len(lines) else 0, _CHUNK):
        rows = slice(start, start + _CHUNK)
        pattern[rows], keeps[rows] = _assign(
            paths[rows, ::2], tangents(smoothed(paths[rows], 11))[:, ::2], lines, widths, thin
        )
    return Assignment(pattern, keeps)


def _assign(
    points: Floats, heading: Floats, lines: Floats, widths: Floats, thin: Bools | bool
) -> tuple[Ints, Bools]:
    shape = (len(lines), *points.shape[:2])
    distance, lane, agreement, outside = (
        np.empty(shape),
        np.empty(shape),
        np.empty(shape),
        np.empty(shape, bool),
    )
    unused = np.empty(shape[:2])
    for one, (line, width) in enumerate(zip(lines, widths, strict=True)):
        index, offset = project(points, line)
        last, tangent = len(line) - 1, tangents(line)
        nearest = np.clip(index + 0.5, 0, last).astype(np.int64)
        agreement[one] = heading[..., 0] * tangent[:, 0][nearest] + heading[..., 1] * tangent[:, 1][nearest]
        distance[one], lane[one] = np.abs(offset), width[nearest]
        unused[one] = 1 - np.ptp(nearest, axis=1) / last
        outside[one] = np.abs(index / last - 0.5) > 0.5 + RUN_ON
    away = np.where(agreement > 0.5, distance / lane, np.inf)
    # The lines compete under one ruler, or else the widest would win.
    ruler = np.take_along_axis(lane, away.argmin(axis=0)[None], axis=0)
    misfit = np.minimum((distance / ruler) ** 2 + HEADING_WEIGHT * (1 - agreement) + 0.2 * outside, 2)
    best = (misfit.mean(axis=2) + UNUSED_WEIGHT * unused + THIN_MISFIT * np.reshape(thin, (-1, 1))).argmin(
        axis=0
    )
    own = best, np.arange(len(points))
    on = (away < ON_LANES) & ~outside
    runs_on = outside[own] & (away[own] < 2 * ON_LANES)
    belongs = (on[own].mean(axis=1) >= LEAST_OWN) & ((on.any(axis=0) | runs_on).mean(axis=1) >= LEAST_ON_ROAD)
    keeps = ((away[own] < KEEP_LANES) | runs_on).mean(axis=1) >= KEEP_SHARE
    return np.where(belongs, best, -1), belongs & keeps
