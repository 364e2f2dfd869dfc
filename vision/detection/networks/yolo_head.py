"""YOLO's output maps as boxes, in numpy, so that every runtime shares it."""

from collections.abc import Sequence

import numpy as np

from tracepoints.tracks import Floats
from vision.detection.detections import FAINTEST_SCORE, Detections
from vision.pictures import Picture

#: YOLO is trained on pictures 640 wide; this is such a picture of a 16:9 frame.
PIXELS = 640 * 384
#: What Ultralytics pads its training pictures with.
PADDING_GREY = 114
FAINTEST_LOGIT = np.log(FAINTEST_SCORE / (1 - FAINTEST_SCORE))


def padded(pictures: Picture, stride: int) -> Picture:
    """(..., h, w, 3) pictures, grown to the right and below until their sides are multiples of the stride."""
    growth = [(0, -side % stride) for side in pictures.shape[-3:-1]]
    if not np.any(growth):
        return pictures
    return np.pad(pictures, [*[(0, 0)] * (pictures.ndim - 3), *growth, (0, 0)], constant_values=PADDING_GREY)


def decode(maps: Sequence[Floats], picture_height: int, classes: Sequence[int]) -> Detections:
    """`maps` alternates (4 * bins, h, w) box logits and (classes, h, w) class logits, a pair a stride."""
    boxes, logits = [], []
    for box_map, class_map in zip(maps[::2], maps[1::2], strict=True):
        rows, columns = np.nonzero(class_map.max(axis=0) > FAINTEST_LOGIT)
        reach = _distances(box_map[:, rows, columns].T.reshape(len(rows), 4, len(box_map) // 4))
        middle = np.column_stack([columns, rows, columns, rows]) + 0.5
        boxes.append((middle + reach * [-1, -1, 1, 1]) * (picture_height / class_map.shape[1]))
        logits.append(class_map[:, rows, columns].T)
    scores = 1 / (1 + np.exp(-np.concatenate(logits, dtype=np.float64)))
    return Detections(np.concatenate(boxes), scores.max(axis=1), np.asarray(classes)[scores.argmax(axis=1)])


def _distances(logits: Floats) -> Floats:
    """Cells from a cell's middle to each edge: the mean of a distribution over bins, or given outright."""
    if logits.shape[2] == 1:
        return logits[..., 0]
    weights = np.exp(logits - logits.max(axis=2, keepdims=True))
    return weights @ np.arange(logits.shape[2]) / weights.sum(axis=2)
