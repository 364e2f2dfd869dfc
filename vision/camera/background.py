"""The empty road."""

from collections import deque
from collections.abc import Sequence

import cv2

from tracepoints.tracks import Floats
from vision.boxes import pixels_in
from vision.camera.shake_and_cuts import gain
from vision.pictures import Picture, evenly, median

#: The background is the median of this many pictures, taken this far apart: it follows light in seconds.
SAMPLES, SAMPLE_EVERY_S = 9, 1.0


class Background:
    def __init__(self, pictures: Sequence[Picture], time: float) -> None:
        """Start from pictures taken up to `time`, traffic and all."""
        self._samples = deque(evenly(pictures, SAMPLES), maxlen=SAMPLES)
        self._sampled_s = time
        self.picture = median(self._samples)

    def learn(self, picture: Picture, time: float, waiting: Floats) -> bool:
        """Take a sample if one is due, leaving out the boxes of vehicles that have driven into view."""
        if time < self._sampled_s + SAMPLE_EVERY_S:
            return False
        sample, known = picture.copy(), self.exposed_like(picture)
        for box in map(pixels_in, waiting):
            sample[box] = known[box]
        self._samples.append(sample)
        self._sampled_s, self.picture = time, median(self._samples)
        return True

    def exposed_like(self, picture: Picture) -> Picture:
        return cv2.convertScaleAbs(self.picture, alpha=gain(picture[..., 1], self.picture[..., 1]))
