"""A pinhole camera on a mast in the median. The world is in metres: x right, y along the road, z up."""

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from tracepoints.tracks import Floats

Image = NDArray[np.uint8]
Colour = tuple[float, float, float]
"""Blue, green and red."""

SIZE = (960, 540)
#: Everything is drawn this much larger and then shrunk, which smooths the edges.
SUPERSAMPLE = 3
CANVAS_SHAPE = (SIZE[1] * SUPERSAMPLE, SIZE[0] * SUPERSAMPLE)
#: High enough that a lorry does not hide the next lane.
POSITION_M = np.array([0.0, 0.0, 22.0])
#: Down far enough to lose the horizon, and turned towards the side road.
PITCH_RAD, YAW_RAD = np.radians([30.5, 9.0])
FOCAL_PX = 840.0
#: OpenCV takes sub-pixel corners as fixed-point numbers with this many binary places.
SUBPIXEL_BITS = 4

_FORWARD = np.array([-np.sin(YAW_RAD), np.cos(YAW_RAD), -np.tan(PITCH_RAD)]) * np.cos(PITCH_RAD)
_RIGHT = np.array([np.cos(YAW_RAD), np.sin(YAW_RAD), 0.0])
_AXES = np.array([_RIGHT, np.cross(_FORWARD, _RIGHT), _FORWARD])


def project(points_m: ArrayLike) -> Floats:
    """The video pixels of (n, 3) points, or of (n, 2) points on the ground."""
    points = np.asarray(points_m, float)
    seen = (np.pad(points, ((0, 0), (0, 3 - points.shape[1]))) - POSITION_M) @ _AXES.T
    return seen[:, :2] / seen[:, 2:] * FOCAL_PX + np.divide(SIZE, 2)


def in_view(points_m: ArrayLike) -> NDArray[np.bool_]:
    pixels = project(points_m)
    return np.all((pixels >= 0) & (pixels < SIZE), axis=1)


def ground_under_canvas() -> Floats:
    """(height, width, 2) the point on the ground that each canvas pixel sees."""
    pixels = np.moveaxis(np.indices(CANVAS_SHAPE)[::-1], 0, -1) / SUPERSAMPLE
    rays = (pixels - np.divide(SIZE, 2)) / FOCAL_PX @ _AXES[:2] + _FORWARD
    return (POSITION_M[:2] - rays[..., :2] * POSITION_M[2] / rays[..., 2:]).astype(np.float32)


def fill(canvas: Image, polygon_m: ArrayLike, colour: ArrayLike, origin: ArrayLike = (0, 0)) -> None:
    """Paint a flat polygon on the canvas, or on the part of it whose top left corner is `origin`."""
    corners = (project(polygon_m) * SUPERSAMPLE - np.asarray(origin)) * 2**SUBPIXEL_BITS
    cv2.fillPoly(canvas, [corners.round().astype(np.int32)], np.ravel(colour).tolist(), shift=SUBPIXEL_BITS)
