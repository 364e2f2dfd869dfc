"""What is the wrong size to be a vehicle where it lies."""

import numpy as np

from tracepoints.tracks import Floats
from vision.detections import Detections
from vision.perspective import Perspective
from vision.pictures import Picture

#: A patch under this share of a vehicle's size, that leaves the road under this share of its light, is the tip
#: of a shadow. One that falls across the median would pass for a wrong-way driver.
SHADOW_SIZE, SHADOW_LIGHT = 0.55, 0.95
#: A detection below this score and over this many times a vehicle's size is a stretch of road.
SURE_SCORE, LARGEST_SIZE = 0.5, 6.0


def without_shadow_tips(
    patches: Floats, picture: Picture, background: Picture, perspective: Perspective
) -> Floats:
    kept = np.ones(len(patches), bool)
    for index in np.flatnonzero(perspective.relative_sizes(patches) < SHADOW_SIZE):
        left, top, right, bottom = patches[index].astype(int)
        part = np.s_[top:bottom, left:right]
        kept[index] = picture[part].sum() >= SHADOW_LIGHT * background[part].sum()
    return patches[kept]


def without_giants(found: Detections, perspective: Perspective) -> Detections:
    return found[(found.scores >= SURE_SCORE) | (perspective.relative_sizes(found.boxes) <= LARGEST_SIZE)]
