"""What the built-in network is shown, and what it answers. Its training shares both."""

import cv2
import numpy as np

from tracepoints.tracks import Floats, Ints
from vision.detection.detections import PERSON, VEHICLE
from vision.pictures import Picture, grey

CHANNELS = 6
CLASSES = np.array([VEHICLE, PERSON])
#: Its first layer takes squares of this many pixels.
PACKED_PX = 4
#: It answers once for each square of this many pixels.
CELL_PX = 8
#: Extents are given as the log of their ratio to the first of these, up to the second.
USUAL_EXTENT_PX, LARGEST_LOG_EXTENT = 24.0, 4.0


def layers(picture: Picture, background: Picture, motion: Picture) -> Picture:
    """(h, w, CHANNELS): the picture, the background in grey, how far they differ, and the motion."""
    blue, green, red = cv2.split(cv2.absdiff(picture, background))
    return cv2.merge([picture, grey(background), cv2.max(cv2.max(blue, green), red), motion])


def packed(layers: Picture) -> Picture:
    """The same bytes, a few pixels of a row taken as one. Six channels would not fill a vector register."""
    return layers.reshape(len(layers), -1, PACKED_PX * CHANNELS)


def boxes(maps: Floats, rows: Ints, columns: Ints) -> Floats:
    """From those cells' (4, n) answers: the way to the middle, in extents, and the log of the extents."""
    extent = np.exp(np.minimum(maps[2:].T, LARGEST_LOG_EXTENT)) * USUAL_EXTENT_PX
    middle = (np.column_stack([columns, rows]) + 0.5) * CELL_PX + maps[:2].T * extent
    return np.concatenate([middle - extent / 2, middle + extent / 2], axis=1)
