"""Whether a picture is alive. A dead one must not be taken for an empty road."""

from typing import Literal

import cv2
import numpy as np

from vision import Frame
from vision.pictures import Picture, fitted

Fault = Literal["black", "frozen"]

#: The picture is checked this often, at this size.
CHECK_EVERY_S, CHECKED_PIXELS = 0.5, 320 * 180
#: It is blank if all but this share of it, which leaves room for a caption, is within this many grey levels.
CAPTION_SHARE, BLANK_LEVELS = 0.04, 6
#: It is frozen if no part of it strays by more than this many levels, at a quarter of that size, where the
#: encoder's own noise averages out; and if it is the same to the last bit at this share of the checks.
FROZEN_LEVELS, IDENTICAL_SHARE = 4, 0.2
#: How long each must last. The second is shorter than a vehicle must stand to raise an alarm.
BLANK_S, FROZEN_S = 3.0, 10.0


class PictureCheck:
    def __init__(self) -> None:
        self.fault: Fault | None = None
        self.since_s = 0.0
        """When the fault began."""
        self._checked_s = self._lit_s = self._stirred_s = -np.inf
        self._last: Picture = np.zeros(0)
        self._anchor: Picture | None = None
        self._identical: list[bool] = []

    def check(self, frame: Frame) -> None:
        """Once there is a fault every frame is checked, so that its end costs no time."""
        time = frame.time
        if time < self._checked_s + CHECK_EVERY_S * (not self.fault):
            return
        grey = frame.brightness(fitted(frame.size, CHECKED_PIXELS)).copy()
        coarse = cv2.resize(grey, None, fx=0.25, fy=0.25, interpolation=cv2.INTER_AREA)
        if (
            self._anchor is None
            or np.mean(cv2.absdiff(coarse, float(np.median(coarse))) > BLANK_LEVELS / 2) > CAPTION_SHARE
        ):
            self._lit_s = time
        if self._anchor is None or cv2.absdiff(coarse, self._anchor).max() > FROZEN_LEVELS:
            self._anchor, self._stirred_s, self._identical = coarse, time, []
        elif not self.fault:
            self._identical = [*self._identical, np.array_equal(grey, self._last)][
                -round(FROZEN_S / CHECK_EVERY_S) :
            ]
        self._checked_s, self._last = time, grey
        if time - self._lit_s >= BLANK_S:
            self.fault, self.since_s = "black", self._lit_s
        elif time - self._stirred_s >= FROZEN_S and sum(self._identical) >= IDENTICAL_SHARE * len(
            self._identical
        ):
            self.fault, self.since_s = "frozen", self._stirred_s
        else:
            self.fault = None
