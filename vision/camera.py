"""What the camera did between pictures: shake and hard cuts."""

from collections import deque

import cv2
import numpy as np

from tracepoints.tracks import Floats
from vision.flow import consensus, point_moves
from vision.pictures import Picture, fitted, resized, size_of

#: Change is judged on a picture this small, where noise and compression average out.
CHANGE_PIXELS = 120 * 68
#: Grey levels by which a pixel of it must differ to have changed.
CHANGE_LEVELS = 10
#: A cut changes this many times more than traffic has lately, and at least this many levels on average.
CUT_RATIO, CUT_LEVELS = 2.2, 1.0
#: How many recent pictures say what is usual.
USUAL_OF = 6
#: Corners followed for shake, and how many must agree: the rest may be hidden by traffic.
CORNERS, LEAST_CORNERS, AGREEING_SHARE = 40, 8, 0.5
#: Shake is measured no finer than this.
STEADY_PX = 0.25


def gain(picture: Picture, reference: Picture) -> float:
    """How many times brighter the exposure is than the reference's."""
    step = max(1, len(picture) // 24)
    return float(np.median((picture[::step, ::step] + 1.0) / (reference[::step, ::step] + 1.0)))


class Changes:
    """Compares each picture with the one before."""

    def __init__(self) -> None:
        self._last: Picture | None = None
        self._recent: deque[float] = deque(maxlen=USUAL_OF)

    def see(self, picture: Picture) -> tuple[bool, Floats | None]:
        """Whether this is a hard cut, and the box around all that changed, if anything did."""
        small = resized(picture, fitted(size_of(picture), CHANGE_PIXELS))
        last, self._last = self._last, small
        if last is None:
            return False, None
        change = cv2.absdiff(small, cv2.convertScaleAbs(last, alpha=gain(small, last)))
        strong = cv2.subtract(change, CHANGE_LEVELS)
        amount = cv2.mean(strong)[0]
        cut = len(self._recent) > 1 and amount > max(CUT_LEVELS, CUT_RATIO * max(self._recent))
        self._recent.append(amount)
        left, top, width, height = cv2.boundingRect(strong)
        box = np.array([left, top, left + width, top + height]) * len(picture) / len(small)
        return cut, box if width else None


class Anchor:
    """A picture of the fixed scenery, against which shake is measured."""

    def __init__(self, scenery: Picture) -> None:
        self._scenery = scenery
        spacing = np.sqrt(scenery.size / CORNERS) / 2
        corners = cv2.goodFeaturesToTrack(scenery, CORNERS, qualityLevel=0.02, minDistance=spacing)
        self._corners = np.zeros((0, 2)) if corners is None else corners.reshape(-1, 2)

    def shake(self, picture: Picture, last: Floats) -> Floats:
        """(dx, dy) of the scenery in this picture. Where that cannot be told, it stays as it last was."""
        if len(self._corners) < LEAST_CORNERS:
            return last
        moves, good = point_moves(self._scenery, picture, self._corners, last)
        (move,), members = consensus(moves[None], good[None], share=0)
        if members.mean() < AGREEING_SHARE:
            return last
        return move if np.abs(move).max() > STEADY_PX else np.zeros(2)
