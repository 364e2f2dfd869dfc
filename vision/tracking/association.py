"""Which detection continues which track."""

import numpy as np

from tracepoints.tracks import Bools, Floats
from vision.boxes import iou, sizes

#: Speeds, in sizes a second, below which a heading is noise.
SURE_HEADING_SPEED = 0.25
#: No road user's box changes size by more than this factor between detection passes.
LARGEST_GROWTH = 2.0


def overlap(predicted: Floats, uncertainty_px: Floats, found: Floats) -> Floats:
    """(tracks, detections) IoU, after each prediction has slid towards the detection by up to its uncertainty."""
    apart = (found[:, :2] + found[:, 2:] - predicted[:, None, :2] - predicted[:, None, 2:]) / 2
    distance = np.maximum(np.hypot(apart[..., 0], apart[..., 1]), 1e-6)
    slide = apart * np.minimum(1, uncertainty_px[:, None] / distance)[..., None]
    slid = predicted[:, None] + np.tile(slide, 2)
    extent = np.maximum(np.minimum(slid[..., 2:], found[:, 2:]) - np.maximum(slid[..., :2], found[:, :2]), 0)
    shared = extent[..., 0] * extent[..., 1]
    slid_iou = shared / (sizes(predicted)[:, None] ** 2 + sizes(found) ** 2 - shared)
    return (slid_iou + iou(predicted, found)) / 2


def opposed(a: Floats, b: Floats) -> Bools:
    """Whether (..., 2) velocities, in sizes a second, surely point against each other."""
    sure = np.minimum(np.linalg.norm(a, axis=-1), np.linalg.norm(b, axis=-1)) > SURE_HEADING_SPEED
    return sure & ((a * b).sum(axis=-1) < 0)


def similar_size(a: Floats, b: Floats) -> Bools:
    ratio = sizes(a) / sizes(b)
    return (ratio < LARGEST_GROWTH) & (ratio > 1 / LARGEST_GROWTH)
