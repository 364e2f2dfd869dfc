"""Geometry of lines given as (points, 2) arrays. A positive offset is towards (-dy, dx) of the heading."""

from functools import cache

import numpy as np

from tracepoints.kernel_cache import njit
from tracepoints.tracks import Floats


def arc_lengths(line: Floats) -> Floats:
    """(points,) the distance along the line to each of its points."""
    return np.concatenate(([0.0], np.cumsum(np.hypot(*np.diff(line, axis=0).T))))


def interpolate(values: Floats, index: Floats) -> Floats:
    """Rows of `values` at fractional indices, which are clamped to its ends."""
    index = np.clip(index, 0, len(values) - 1)
    row = np.minimum(index.astype(np.int64), len(values) - 2)
    share = (index - row).reshape(index.shape + (1,) * (values.ndim - 1))
    return values[row] + share * (values[row + 1] - values[row])


def even_indices(line: Floats, count: int) -> Floats:
    """Fractional indices of `count` evenly spaced points from one end of the line to the other."""
    along = arc_lengths(line)
    return np.interp(np.linspace(0, along[-1], count), along, np.arange(len(line)))


def smoothed(lines: Floats, window: int) -> Floats:
    """Local quadratic fits over an odd `window` of points: they take out noise and leave bends in place."""
    return _smoother(lines.shape[-2], window) @ lines


@cache
def _smoother(count: int, window: int) -> Floats:
    matrix = np.zeros((count, count))
    for point in range(count):
        near = np.arange(max(point - window // 2, 0), min(point + window // 2 + 1, count))
        degree = 2 if len(near) > window * 0.75 else 1  # a parabola swings at an end
        matrix[point, near] = np.linalg.pinv(np.vander(near - point, degree + 1))[-1]
    return matrix


def tangents(lines: Floats) -> Floats:
    """Unit headings at the points of one line, or of (n, points, 2) lines."""
    steps = np.gradient(lines, axis=-2)
    return steps / np.maximum(np.hypot(steps[..., :1], steps[..., 1:]), 1e-300)


def normals(lines: Floats) -> Floats:
    """Unit vectors towards positive offsets."""
    return tangents(lines)[..., ::-1] * (-1, 1)


def extended(lines: Floats, share: float) -> Floats:
    """The lines with one more point at each end, straight on by `share` of their length."""
    length = np.linalg.norm(np.diff(lines, axis=-2), axis=-1).sum(axis=-1)[..., None, None]
    inner = max(1, lines.shape[-2] // 8)  # one end segment alone points anywhere
    ends = lines[..., [0, -1], :]
    outward = ends - lines[..., [inner, -1 - inner], :]
    tips = (
        ends + outward / np.maximum(np.linalg.norm(outward, axis=-1, keepdims=True), 1e-300) * share * length
    )
    return np.concatenate((tips[..., :1, :], lines, tips[..., 1:, :]), axis=-2)


def project(points: Floats, line: Floats) -> tuple[Floats, Floats]:
    """Each point's fractional index along the line, and its signed offset from it.

    Past an end the line runs straight on, so the index is below 0 or above `len(line) - 1` there.

    >>> index, offset = project(np.array([[1.0, 2.0], [6.0, -1.0]]), np.array([[0.0, 0.0], [4.0, 0.0]]))
    >>> index.tolist(), offset.tolist()
    ([0.25, 1.5], [2.0, -1.0])
    """
    flat = np.ascontiguousarray(points, np.float64).reshape(-1, 2)
    index, offset = _project(flat, np.ascontiguousarray(line, np.float64))
    return index.reshape(points.shape[:-1]), offset.reshape(points.shape[:-1])


@njit(cache=True, fastmath=True, error_model="numpy")
def _project(points: Floats, line: Floats) -> tuple[Floats, Floats]:
    count, last = len(points), len(line) - 2
    xs, ys = points[:, 0].copy(), points[:, 1].copy()
    best, nearest = np.full(count, 1e300), np.zeros(count)
    for j in range(last + 1):
        x0, y0 = line[j, 0], line[j, 1]
        sx, sy = line[j + 1, 0] - x0, line[j + 1, 1] - y0
        inverse = 1 / (sx * sx + sy * sy + 1e-300)
        for i in range(count):
            dx, dy = xs[i] - x0, ys[i] - y0
            along = min(max((dx * sx + dy * sy) * inverse, 0.0), 1.0)
            square = (dx - along * sx) ** 2 + (dy - along * sy) ** 2
            nearest[i] = j if square < best[i] else nearest[i]
            best[i] = min(square, best[i])
    index, offset = np.empty(count), np.empty(count)
    for i in range(count):
        j = int(nearest[i])
        sx, sy = line[j + 1, 0] - line[j, 0], line[j + 1, 1] - line[j, 1]
        dx, dy = xs[i] - line[j, 0], ys[i] - line[j, 1]
        length = np.sqrt(sx * sx + sy * sy) + 1e-150
        along, across = (dx * sx + dy * sy) / length**2, (sx * dy - sy * dx) / length
        if (along < 0 and j > 0) or (along > 1 and j < last):  # round the outside of a corner
            along, across = min(max(along, 0.0), 1.0), np.sqrt(best[i]) * (1.0 if across > 0 else -1.0)
        index[i], offset[i] = j + along, across
    return index, offset
