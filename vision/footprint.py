"""Where a road user meets the road."""

import numpy as np

from tracepoints.tracks import Bools, Floats, Ints
from vision.boxes import sizes
from vision.detections import CLASSES

#: How far up its box the middle of a footprint lies, for cameras that look down by 10 to 30 degrees.
#: The box's own middle would put a lorry in the next lane; its bottom edge, any vehicle on a slant.
RISE = {"car": 0.25, "vehicle": 0.25, "truck": 0.22, "bus": 0.22, "motorcycle": 0.15, "bicycle": 0.12}
RISE_BY_CLASS = np.array([RISE.get(name, 0.03) for name in CLASSES])
#: A heading is taken over this many sizes of travel, and cannot be told from less than the second.
HEADING_SIZES, LEAST_HEADING_SIZES = 1.5, 0.5


def ground_points(boxes: Floats, classes: Ints) -> Floats:
    """(n, 2) the middle of each footprint, for boxes that are whole."""
    left, top, right, bottom = boxes.T
    return np.c_[(left + right) / 2, bottom - RISE_BY_CLASS[classes] * (bottom - top)]


def straightened(points: Floats, boxes: Floats, clipped: Bools) -> Floats:
    """One track's points, with those at either end whose box is cut off put back on its line of travel.

    A cut-off box's middle slides along the picture's edge, which would look like a swerve.
    """
    whole = np.flatnonzero(~clipped)
    if not len(whole):
        return points
    points = points.copy()
    for inward, cut in (whole, np.s_[: whole[0]]), (whole[::-1], np.s_[whole[-1] + 1 :]):
        end, size = points[inward[0]], sizes(boxes[inward[0]])
        travel = np.linalg.norm(points[inward] - end, axis=1)
        back = np.argmax(travel >= min(HEADING_SIZES * size, travel.max()))
        if travel[back] > LEAST_HEADING_SIZES * size:
            heading = (end - points[inward[back]]) / travel[back]
            points[cut] = end + np.maximum((points[cut] - end) @ heading, 0)[:, None] * heading
    return points
