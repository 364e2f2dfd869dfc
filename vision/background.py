"""The empty road, and what stands out from it."""

from collections import deque
from collections.abc import Sequence

import cv2
import numpy as np

from tracepoints.tracks import Floats
from vision.camera import gain
from vision.pictures import Picture, evenly, grey, median

#: The background is the median of this many pictures, taken this far apart: it follows light in seconds.
SAMPLES, SAMPLE_EVERY_S = 9, 1.0
#: Foreground differs by this many levels, or by this many times the picture's median difference.
LEAST_LEVELS, NOISE_FACTOR = 14, 5.0
#: A shadow leaves the road between these shares of its light.
SHADOW_DARKEST, SHADOW_LIGHTEST = 0.35, 0.95
#: It dims the three colours alike, to within this share, and evenly, to within this share over 3 pixels.
SHADOW_TINT, SHADOW_UNEVENNESS = 0.14, 0.1
#: A new edge is this many times the background's contrast there, plus this many levels.
EDGE_FACTOR, EDGE_LEVELS = 1.3, 16
#: Blank panels up to this wide, between new edges, belong to the vehicle.
PANEL_PX = 9
#: Smaller blobs cannot be told from noise.
LEAST_AREA_PX = 14
#: A blob over more of the picture than this is a change of light.
LARGEST_SHARE = 0.5
#: A vehicle's hull fills at least this share of its box. Glinting lines and wires do not.
LEAST_FILL = 0.35
RATIO_ONE = 128
CROSS = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))
SQUARE = np.ones((3, 3), np.uint8)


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
        sample, known = picture.copy(), self._exposed_like(picture)
        for left, top, right, bottom in np.maximum(waiting, 0).round().astype(int):
            sample[top:bottom, left:right] = known[top:bottom, left:right]
        self._samples.append(sample)
        self._sampled_s, self.picture = time, median(self._samples)
        return True

    def foreground(self, picture: Picture) -> Picture:
        """(h, w) 255 where something other than a shadow lies on the background."""
        known = self._exposed_like(picture)
        blue, green, red = cv2.split(cv2.absdiff(picture, known))
        difference = cv2.max(cv2.max(blue, green), red)
        levels = max(LEAST_LEVELS, NOISE_FACTOR * float(np.median(difference[::8, ::8])))
        mask = cv2.threshold(difference, levels, 255, cv2.THRESH_BINARY)[1]
        mask = cv2.subtract(mask & _new_detail(picture, known), _shadows(picture, known))
        mask = cv2.morphologyEx(mask, cv2.MORPH_OPEN, CROSS)
        return cv2.morphologyEx(mask, cv2.MORPH_CLOSE, SQUARE)

    def _exposed_like(self, picture: Picture) -> Picture:
        return cv2.convertScaleAbs(self.picture, alpha=gain(picture[..., 1], self.picture[..., 1]))


def blobs(foreground: Picture) -> Floats:
    """(n, 4) a box around each patch of foreground that could be a road user."""
    boxes = []
    for outline in cv2.findContours(foreground, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        left, top, width, height = cv2.boundingRect(outline)
        area = cv2.contourArea(cv2.convexHull(outline))
        if max(LEAST_AREA_PX, LEAST_FILL * width * height) <= area < LARGEST_SHARE * foreground.size:
            boxes.append((left, top, left + width, top + height))
    return np.array(boxes, np.float64).reshape(-1, 4)


def _new_detail(picture: Picture, background: Picture) -> Picture:
    """Near edges that the background lacks. A pool of light has none, nor has the gap that a vehicle left."""
    now, known = (cv2.morphologyEx(grey(each), cv2.MORPH_GRADIENT, SQUARE) for each in (picture, background))
    gained = cv2.addWeighted(now, 1, known, -EDGE_FACTOR, 0)
    edges = cv2.threshold(gained, EDGE_LEVELS, 255, cv2.THRESH_BINARY)[1]
    panel = np.ones((PANEL_PX, PANEL_PX), np.uint8)
    return cv2.morphologyEx(cv2.dilate(edges, SQUARE), cv2.MORPH_CLOSE, panel)


def _shadows(picture: Picture, background: Picture) -> Picture:
    """A shadow is the same road with less light on it: darker, of the same colour and the same texture."""
    ratios = cv2.divide(picture, background, scale=RATIO_ONE)
    light, (blue, _, red) = grey(ratios), cv2.split(ratios)
    dimmed = cv2.inRange(light, SHADOW_DARKEST * RATIO_ONE, SHADOW_LIGHTEST * RATIO_ONE)
    untinted = cv2.inRange(cv2.absdiff(blue, red), 0, SHADOW_TINT * RATIO_ONE)
    even = cv2.inRange(cv2.morphologyEx(light, cv2.MORPH_GRADIENT, CROSS), 0, SHADOW_UNEVENNESS * RATIO_ONE)
    core = cv2.morphologyEx(dimmed & untinted & even, cv2.MORPH_OPEN, SQUARE)
    return cv2.dilate(core, SQUARE, iterations=2) & dimmed  # out to the soft edge, which is not even
