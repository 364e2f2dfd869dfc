"""What the camera did between pictures: shake and hard cuts."""

from collections import deque

import cv2
import numpy as np

from tracepoints.tracks import Bools, Floats
from vision.boxes import pixels_in
from vision.camera.optical_flow import consensus, point_moves, round_trips
from vision.pictures import Picture, Size, fitted, resized, size_of

#: Change is judged on a picture this small, where noise and compression average out.
CHANGE_PIXELS = 120 * 68
#: Grey levels by which a pixel of it must differ to have changed.
CHANGE_LEVELS = 10
#: A picture may be a cut if it changes this many times more than is usual, and by this many levels.
CUT_RATIO, CUT_LEVELS = 1.5, 0.3
#: It is one if less than this share of what was moving, or of the whole view, can be followed into it.
CUT_SURVIVORS = 0.25
#: This many separate moving things must be lost: a single one may just be too fast to follow.
LEAST_MOVERS = 3
#: Slow cameras pad their streams with copies. Traffic that stops dead for up to this long is such a copy.
LONGEST_REPEAT_S = 0.3
#: How many recent pictures say what is usual.
USUAL_OF = 6
#: Corners followed for shake, and how many must agree: the rest may be hidden by traffic.
CORNERS, LEAST_CORNERS, AGREEING_SHARE = 40, 8, 0.45
#: From one picture to the next, traffic can agree too. So this share must, over and above those that stand still.
STEP_SHARE = 0.6
#: They agree within the first of these, or, once a roll and a zoom are allowed for, within the second.
SHIFT_TOLERANCE_PX, TWIST_TOLERANCE_PX = 0.5, 1.0
#: Shake is measured no finer than this.
STEADY_PX = 0.25


def change_size(size: Size) -> Size:
    return fitted(size, CHANGE_PIXELS)


def gain(picture: Picture, reference: Picture) -> float:
    """How many times brighter the exposure is than the reference's."""
    step = max(1, len(picture) // 24)
    ratios = ((picture[::step, ::step] + 1.0) / (reference[::step, ::step] + 1.0)).ravel()
    return float(np.partition(ratios, len(ratios) // 2)[len(ratios) // 2])


def corners(picture: Picture, mask: Picture | None = None) -> Floats:
    """(n, 2) points that are easy to follow, spread over the picture or the mask."""
    spacing = np.sqrt((picture.size if mask is None else cv2.countNonZero(mask)) / CORNERS) / 2
    found = cv2.goodFeaturesToTrack(picture, CORNERS, qualityLevel=0.02, minDistance=spacing, mask=mask)
    return np.zeros((0, 2)) if found is None else found.reshape(-1, 2)


def _movers_lost(before: Picture, after: Picture, moving: Picture) -> bool:
    """Whether several of the separate things in the small mask `moving` cannot be followed."""
    count, patches = cv2.connectedComponents(cv2.dilate(moving, np.ones((3, 3), np.uint8)))
    if count < LEAST_MOVERS:
        return False
    points = corners(before, resized(moving, size_of(before)))
    if len(points) < LEAST_CORNERS or (found := round_trips(before, after, points)).mean() >= CUT_SURVIVORS:
        return False
    column, row = (points * np.divide(size_of(patches), size_of(before))).astype(int).T
    patch = patches[row, column]
    return bool((np.bincount(patch, found) < CUT_SURVIVORS * np.bincount(patch)).sum() >= LEAST_MOVERS)


class Changes:
    """Compares each picture with the one before."""

    def __init__(self) -> None:
        self._last: tuple[Picture, Picture] | None = None
        self._moving: Picture | None = None
        self._recent: deque[float] = deque(maxlen=USUAL_OF)
        self._changed_s = -np.inf

    def see(self, picture: Picture, time: float) -> tuple[bool, Picture] | None:
        """Whether this is a hard cut, and a small mask of what changed. None if it repeats the last."""
        small = resized(picture, change_size(size_of(picture)))
        if self._last is None:
            self._last = picture, small
            return False, np.zeros_like(small)
        last_picture, last_small = self._last
        exposure = gain(small, last_small)
        change = cv2.subtract(
            cv2.absdiff(small, cv2.convertScaleAbs(last_small, alpha=exposure)), CHANGE_LEVELS
        )
        amount = cv2.mean(change)[0]
        if not amount and time < self._changed_s + LONGEST_REPEAT_S:
            return None
        sudden = amount > max(CUT_LEVELS, CUT_RATIO * max(self._recent, default=0))
        cut = sudden and self._lost(cv2.convertScaleAbs(last_picture, alpha=exposure), picture)
        self._recent.append(amount)
        self._last, self._moving = (picture, small), None if cut else change
        self._changed_s = time if amount else self._changed_s
        return cut, change

    def _lost(self, before: Picture, after: Picture) -> bool:
        """A lorry or a flash also changes much at once, but what was there before can still be found."""
        if self._moving is not None and _movers_lost(before, after, self._moving):
            return True
        points = corners(before)
        return len(points) >= LEAST_CORNERS and bool(
            round_trips(before, after, points).mean() < CUT_SURVIVORS
        )


class ShakeReference:
    """A picture of the fixed scenery, against which shake is measured."""

    def __init__(self, scenery: Picture) -> None:
        self._scenery, self._corners = scenery, corners(scenery)

    def shake(self, picture: Picture, before: Picture, last: Floats, traffic: Floats) -> Floats:
        """(dx, dy) of the scenery in this picture. `last` is that of the picture `before`, and `traffic` its boxes.

        Where it cannot be told, it stays as it last was.
        """
        if len(self._corners) < LEAST_CORNERS:
            return last
        moves, good = point_moves(self._scenery, picture, self._corners, last)
        move, share = _common_move(self._corners, moves, good, size_of(picture))
        if share >= AGREEING_SHARE:
            return move if np.abs(move).max() > STEADY_PX else np.zeros(2)
        # A camera that rolls or zooms blurs its own background, but one picture still matches the next.
        scenery = np.ones_like(before)
        for box in traffic:
            scenery[pixels_in(box)] = 0
        if not scenery.any() or len(points := corners(before, scenery)) < LEAST_CORNERS:
            return last
        moves, good = point_moves(before, picture, points, np.zeros(2))
        step, share = _common_move(points, moves, good, size_of(picture))
        still = good & (np.abs(moves).max(axis=1) < STEADY_PX)
        return last + step if share - still.mean() >= STEP_SHARE else last


def _common_move(points: Floats, moves: Floats, good: Bools, size: Size) -> tuple[Floats, float]:
    """How far the picture's middle has moved, and the share of the points that agree on that."""
    (move,), members = consensus(moves[None], good[None], SHIFT_TOLERANCE_PX)
    if members.mean() < STEP_SHARE and good.sum() >= LEAST_CORNERS:
        start = points[good] - np.divide(size, 2)
        fit, agree = cv2.estimateAffinePartial2D(
            start, start + moves[good], ransacReprojThreshold=TWIST_TOLERANCE_PX
        )
        if fit is not None and agree.sum() > members.sum():
            return fit[:, 2], agree.sum() / len(points)
    return move, members.mean()
