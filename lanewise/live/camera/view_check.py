"""A second check of whether the camera has moved.

The tracker judges by its background, which takes long to follow a slow zoom or roll, and meanwhile the
traffic seems to break every rule. This judges by single frames, and asks for a fresh background.
"""

import numpy as np

from vision import Frame, compare_views
from vision.camera.views import COMPARED_SIZE
from vision.pictures import Picture, grey, resized

#: Seconds between checks, and until a doubt is checked again: one lorry or flash proves nothing.
CHECK_EVERY_S, CONFIRM_S = 2.5, 0.8
#: A fresh start breaks the tracks in view. If it settles nothing, the wait for the next doubles between these.
FIRST_PAUSE_S, LONGEST_PAUSE_S = 8.0, 600.0


class ViewCheck:
    def __init__(self) -> None:
        self._reference: Picture | None = None
        self._due_s, self._pause_s = -np.inf, FIRST_PAUSE_S
        self.doubted = False
        """The last check contradicted the tracker, and the next will settle it."""

    def refer_to(self, picture: Picture | None) -> None:
        self._reference = None if picture is None else resized(grey(picture), COMPARED_SIZE)

    def disputes(self, frame: Frame, moved: bool) -> bool:
        """Whether the frames contradict the tracker, which holds that the camera has `moved` or has not."""
        if self._reference is None or frame.time < self._due_s:
            return False
        verdict = compare_views(self._reference, frame.brightness(COMPARED_SIZE))
        if verdict != ("same" if moved else "different"):
            self._due_s, self._pause_s, self.doubted = frame.time + CHECK_EVERY_S, FIRST_PAUSE_S, False
            return False
        confirmed, self.doubted = self.doubted, not self.doubted
        self._due_s = frame.time + (self._pause_s if confirmed else CONFIRM_S)
        if confirmed:
            self._pause_s = min(2 * self._pause_s, LONGEST_PAUSE_S)
        return confirmed
