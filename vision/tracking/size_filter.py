"""What is the wrong size to be a vehicle where it lies."""

from vision.detection.detections import Detections
from vision.tracking.perspective import Perspective

#: A detection below this score and over this many times a vehicle's size is a stretch of road.
SURE_SCORE, LARGEST_SIZE = 0.5, 6.0


def without_oversized(found: Detections, perspective: Perspective) -> Detections:
    return found[(found.scores >= SURE_SCORE) | (perspective.relative_sizes(found.boxes) <= LARGEST_SIZE)]
