"""YOLO's output maps as boxes, in numpy, so that every runtime shares it."""

from collections.abc import Sequence

import numpy as np

from tracepoints.tracks import Floats
from vision.detections import FAINTEST_SCORE, Detections

#: YOLO is trained on pictures 640 wide; this is such a picture of a 16:9 frame.
PIXELS = 640 * 384
FAINTEST_LOGIT = np.log(FAINTEST_SCORE / (1 - FAINTEST_SCORE))


def decode(maps: Sequence[Floats], picture_height: int, classes: Sequence[int]) -> Detections:
    """`maps` alternates (h, w, 4 * bins) box logits and (h, w, classes) class logits, a pair a stride."""
    boxes, logits = [], []
    for box_map, class_map in zip(maps[::2], maps[1::2], strict=True):
        cells = np.unique(np.flatnonzero(class_map > FAINTEST_LOGIT) // len(classes))
        rows, columns = np.divmod(cells, class_map.shape[1])
        reach = _distances(box_map[rows, columns].reshape(len(cells), 4, box_map.shape[2] // 4))
        middle = np.c_[columns, rows, columns, rows] + 0.5
        boxes.append((middle + reach * [-1, -1, 1, 1]) * (picture_height / len(class_map)))
        logits.append(class_map[rows, columns])
    scores = 1 / (1 + np.exp(-np.concatenate(logits, dtype=np.float64)))
    return Detections(np.concatenate(boxes), scores.max(axis=1), np.asarray(classes)[scores.argmax(axis=1)])


def _distances(logits: Floats) -> Floats:
    """Cells from a cell's middle to each edge: the mean of a distribution over bins, or given outright."""
    if logits.shape[2] == 1:
        return logits[..., 0]
    weights = np.exp(logits - logits.max(axis=2, keepdims=True))
    return weights @ np.arange(logits.shape[2]) / weights.sum(axis=2)
