"""Blurring bystanders, so that a picture can be shared without their plates and faces."""

import cv2
import numpy as np

from lanewise.render.sprite import Image
from tracepoints.tracks import Floats

#: A road user is reduced to this many cells along its longer side, whatever its size in the picture. A plate or
#: a face then spans two at most.
CELLS = 7
#: Boxes lag and fit loosely, so the blur reaches this share of a box's size past each side.
MARGIN_SHARE = 0.15


def blur_bystanders(picture: Image, corners: Floats, is_offender: np.ndarray) -> Image:
    """A copy in which every road user but the offender is blurred.

    `corners` is (n, 4): each one's left, top, right and bottom in the picture's pixels. `is_offender` is (n,) and
    may be all False. The offender stays sharp except where a nearer road user, whose box ends lower, covers it.
    """
    known = np.isfinite(corners).all(axis=1)
    offenders, bystanders = corners[known & is_offender], corners[known & ~is_offender]
    blurred = picture.copy()
    for box in bystanders:
        reach = MARGIN_SHARE * (box[2:] - box[:2])
        if (region := blurred[_window(box + np.r_[-reach, reach])]).size:
            size = region.shape[1::-1]
            cells = np.ceil(np.multiply(size, CELLS) / max(*size, 2 * CELLS)).astype(int).tolist()
            region[:] = cv2.resize(cv2.resize(region, cells, interpolation=cv2.INTER_AREA), size)
    for box in offenders:
        in_front = [_window(other) for other in bystanders[bystanders[:, 3] > box[3]]]
        covered = [blurred[window].copy() for window in in_front]
        blurred[_window(box)] = picture[_window(box)]
        for window, pixels in zip(in_front, covered, strict=True):
            blurred[window] = pixels
    return blurred


def _window(box: Floats) -> tuple[slice, slice]:
    left, top, right, bottom = np.r_[np.floor(box[:2]), np.ceil(box[2:])].clip(min=0).astype(int).tolist()
    return slice(top, bottom), slice(left, right)
