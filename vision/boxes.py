"""Geometry of boxes. Inside `vision` a box is its edges: left, top, right, bottom."""

import numpy as np

from tracepoints.tracks import Bools, Floats

#: An edge this near the picture's, as a share of the picture, is taken to be cut off by it.
BORDER_SHARE = 0.008
#: The way in which each edge moves as a box grows.
OUTWARDS = np.array([-1, -1, 1, 1])


def extents(boxes: Floats) -> Floats:
    """(..., 2) widths and heights."""
    return boxes[..., 2:] - boxes[..., :2]


def centres(boxes: Floats) -> Floats:
    """(..., 2) middles."""
    return (boxes[..., :2] + boxes[..., 2:]) / 2


def rectangles(boxes: Floats) -> Floats:
    """(n, 4) left, top, width and height, as Tracks and OpenCV have them."""
    return np.concatenate([boxes[:, :2], extents(boxes)], axis=1)


def areas(boxes: Floats) -> Floats:
    """(...) never quite zero, so that they can divide."""
    extent = np.maximum(extents(boxes), 1e-3)
    return extent[..., 0] * extent[..., 1]


def sizes(boxes: Floats) -> Floats:
    """(...) the side of a square of the same area: the ruler for a road user's speed and error."""
    return np.sqrt(areas(boxes))


def shifted(boxes: Floats, by: Floats) -> Floats:
    """The boxes moved by (..., 2)."""
    return boxes + np.concatenate([by, by], axis=-1)


def grown(boxes: Floats, share: float | Floats) -> Floats:
    """The boxes with a margin, on each side, of that share of their extent."""
    margin = extents(boxes) * share
    return boxes + np.concatenate([-margin, margin], axis=-1)


def within(boxes: Floats, window: Floats) -> Floats:
    """The part of each box that lies inside the window."""
    return np.minimum(np.maximum(boxes, window[..., [0, 1, 0, 1]]), window[..., [2, 3, 2, 3]])


def pixels_in(box: Floats) -> tuple[slice, slice]:
    """The rows and columns of a picture that one box covers."""
    left, top, right, bottom = np.maximum(box, 0).round().astype(int)
    return slice(top, bottom), slice(left, right)


def cut_off(boxes: Floats, window: Floats) -> Bools:
    """(n, 4) which edges touch the window's, so that the road user may go on beyond them."""
    inner = grown(window, -BORDER_SHARE)
    return np.concatenate([boxes[:, :2] <= inner[..., :2], boxes[:, 2:] >= inner[..., 2:]], axis=1)


def intersections(a: Floats, b: Floats) -> Floats:
    """(len(a), len(b)) shared areas."""
    across, down = (
        np.maximum(
            np.minimum(a[:, None, axis + 2], b[:, axis + 2]) - np.maximum(a[:, None, axis], b[:, axis]), 0
        )
        for axis in (0, 1)
    )
    return across * down


def iou(a: Floats, b: Floats) -> Floats:
    """(len(a), len(b)) intersection over union."""
    shared = intersections(a, b)
    return shared / (areas(a)[:, None] + areas(b) - shared)


def share_inside(a: Floats, b: Floats) -> Floats:
    """(len(a), len(b)) how much of each of `a` lies inside each of `b`."""
    return intersections(a, b) / areas(a)[:, None]
