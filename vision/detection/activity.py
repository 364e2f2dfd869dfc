"""Where in the picture a change is worth a detection pass. Trees, flags and clocks change all day and are not."""

import cv2
import numpy as np

from tracepoints.tracks import Bools, Floats
from vision.pictures import Picture, Size, resized, size_of

#: A place is noisy once this many detection passes have found change there and no traffic.
NOISY_PASSES = 3.0
#: That count stops here, and falls by one in this many seconds, so that a place that calms down is watched again.
MOST_PASSES, DECAY_EVERY_S = 6.0, 60.0
#: Where more of the picture than this is noisy, it is rain or noise, and a vehicle could hide in it.
LARGEST_NOISY_SHARE = 0.3
#: Leaves and digits change a slightly different patch each time.
NEIGHBOURS = np.ones((5, 5), np.uint8)


class Activity:
    """Works on the small masks of `Changes`. Change is never ignored where traffic is known to drive."""

    def __init__(self, size: Size, mask_size: Size, road_mask: Bools | None) -> None:
        self._to_mask = np.tile(np.divide(mask_size, size), 2)
        self._idle_passes = np.zeros(mask_size[::-1], np.float32)
        self._watched = np.full(mask_size[::-1], 255, np.uint8)
        self._changes, self._road = np.zeros_like(self._watched), np.zeros_like(self._watched)
        if road_mask is not None:
            self._road = resized(road_mask.astype(np.uint8) * 255, mask_size)
        self._learned_s = -np.inf

    def notice(self, changed: Picture) -> None:
        self._changes = self._changes | changed

    def wanted(self) -> Floats | None:
        """The box around the road and all that has changed, or None if nothing has."""
        changes = self._changes & self._watched
        if not cv2.countNonZero(changes):
            return None
        left, top, width, height = cv2.boundingRect(changes | self._road)
        return np.array([left, top, left + width, top + height]) / self._to_mask

    def take(self) -> Picture:
        """All that has changed since this was last called."""
        changes, self._changes = self._changes, np.zeros_like(self._changes)
        return changes

    def learn(self, changes: Picture, driven: Floats, time: float) -> None:
        """A detection pass at those changes has found those boxes of road users that have travelled."""
        limit = np.tile(size_of(self._road), 2)
        for left, top, right, bottom in np.clip(driven * self._to_mask + (0, 0, 1, 1), 0, limit).astype(int):
            self._road[top:bottom, left:right] = 255
        decay, self._learned_s = min((time - self._learned_s) / DECAY_EVERY_S, MOST_PASSES), time
        counts = self._idle_passes - decay + (cv2.dilate(changes, NEIGHBOURS) > 0)
        self._idle_passes = np.clip(counts, 0, MOST_PASSES)
        noisy = (self._idle_passes >= NOISY_PASSES) & (self._road == 0)
        self._watched = np.where(noisy & (noisy.mean() < LARGEST_NOISY_SHARE), 0, 255).astype(np.uint8)
