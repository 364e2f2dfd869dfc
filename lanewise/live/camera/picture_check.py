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
CAPTION_SHARE, BLANK_LEVELS = 0.04, 3
#: Something has moved if any part strays by this many levels, at a quarter of that size.
MOVED_LEVELS = 8
#: An encoder may repeat an empty road exactly, but each key frame shows the sensor's noise afresh. Live key
#: frames differ by 0.5 levels or more on average, and frozen ones by none.
NOISE_LEVELS = 0.15
#: How long each fault must last. The second is shorter than a vehicle must stand to raise an alarm.
BLANK_S, FROZEN_S = 3.0, 10.0
#: A freeze also needs the noise to have stopped: for the first figure if a key frame has repeated the one before,
#: as an encoder takes some seconds to settle on a picture; and with no key frame to go by, for the second.
REPEATED_S, UNPROVEN_S = 4.0, 150.0


class PictureCheck:
    def __init__(self) -> None:
        self.fault: Fault | None = None
        self.since_s = 0.0
        """When the fault began."""
        self._checked_s = self._keyed_s = self._lit_s = self._moved_s = self._noisy_s = -np.inf
        self._anchor: Picture | None = None
        self._key: Picture | None = None

    def check(self, frame: Frame) -> None:
        """Once there is a fault every frame is checked, so that its end costs no time."""
        time = frame.time
        key = frame.raw.key_frame and time >= self._keyed_s + CHECK_EVERY_S
        if not (key or self.fault or time >= self._checked_s + CHECK_EVERY_S):
            return
        grey = frame.brightness(fitted(frame.size, CHECKED_PIXELS)).copy()
        coarse = cv2.resize(grey, None, fx=0.25, fy=0.25, interpolation=cv2.INTER_AREA)
        if self._anchor is None or np.mean(np.abs(coarse - np.median(coarse)) > BLANK_LEVELS) > CAPTION_SHARE:
            self._lit_s = time
        if self._anchor is None or cv2.absdiff(coarse, self._anchor).max() > MOVED_LEVELS:
            self._anchor, self._moved_s = coarse, time
        if key:
            if self._key is None or cv2.absdiff(grey, self._key).mean() > NOISE_LEVELS:
                self._noisy_s = time
            self._key, self._keyed_s = grey, time
        self._checked_s, self.fault, alive_s = time, None, max(self._moved_s, self._noisy_s)
        quiet_s = REPEATED_S if self._keyed_s > alive_s else UNPROVEN_S
        if time - self._lit_s >= BLANK_S:
            self.fault, self.since_s = "black", self._lit_s
        elif time - self._moved_s >= FROZEN_S and time - alive_s >= quiet_s:
            self.fault, self.since_s = "frozen", alive_s
