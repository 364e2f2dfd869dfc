"""The built-in detector: a tiny network that sees the background and the motion beside the picture."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

import numpy as np

from tracepoints.tracks import Floats, Ints
from vision.boxes import extents, grown, within
from vision.detection.detections import STRIDE, Detections, strongest_rows
from vision.detection.networks import builtin_format
from vision.pictures import Picture, resized, size_of

WEIGHTS = Path(__file__).with_name("builtin.xml")
#: It is shown this many pixels. A smaller picture is enlarged to them, but by no more than this factor.
PIXELS, LARGEST_ZOOM = 480 * 270, 1.5
#: A cell and its neighbours, whose boxes count the less the further their edges lie, up to this share of it.
AROUND, AGREEING_SHARE = np.indices((3, 3)).reshape(2, 9), 0.3
#: Cameras come in fewer proportions than this.
KEPT_SHAPES = 32
#: Boxes that overlap by more than this are one road user's.
SAME_IOU = 0.5
#: It learned mostly from renders and is too sure of real footage: fainter answers than this are dropped,
#: and the rest are scaled by this to be comparable with a main detector's scores.
FAINTEST_LOGIT, TRUST = -1.0, 0.55
#: Its boxes are a render's exact outline. Those that people and YOLO draw are wider, by this share a side.
MARGIN = np.array([0.03, 0.0])


@lru_cache(KEPT_SHAPES)
def _model(shape: tuple[int, ...]) -> Callable[[Picture], list[Floats]]:
    """Compiled for one shape of input, it runs a seventh faster."""
    import openvino as ov  # takes 0.2 s, which work on track files need not pay

    from vision.detection.networks.cpu import CpuModel

    model = ov.Core().read_model(WEIGHTS)
    model.reshape([1, *shape])
    return CpuModel(model).maps


def detect(picture: Picture, background: Picture, motion: Picture) -> Detections:
    """Vehicles and people, from the picture, the background at its exposure, and the change since the last."""
    size = np.array(size_of(picture))
    zoom = min(np.sqrt(PIXELS / size.prod()), LARGEST_ZOOM)
    shown = np.maximum((size * zoom / STRIDE).round().astype(int), 1) * STRIDE
    layers = builtin_format.layers(*(resized(each, tuple(shown)) for each in (picture, background, motion)))
    packed = builtin_format.packed(layers)
    (maps,) = _model(packed.shape)(packed)
    rows, columns = np.nonzero(maps[4:].max(axis=0) > FAINTEST_LOGIT)
    answers = maps[:, rows, columns].astype(np.float64)
    boxes = builtin_format.boxes(answers[:4], rows, columns) * np.tile(size / shown, 2)
    scores, kinds = 1 / (1 + np.exp(-answers[4:].max(axis=0))), answers[4:].argmax(axis=0)
    found = Detections(boxes, scores * TRUST, builtin_format.CLASSES[kinds])
    best = strongest_rows(found, SAME_IOU)
    cells = np.full(np.add(maps.shape[1:], 2), -1)
    cells[rows + 1, columns + 1] = np.arange(len(found))
    around = cells[rows[best, None] + AROUND[0], columns[best, None] + AROUND[1]]
    return replace(found[best], boxes=within(grown(_agreed(found, best, around), MARGIN), np.r_[0, 0, size]))


def _agreed(found: Detections, best: Ints, around: Ints) -> Floats:
    """The mean of each best box and those of its (n, 9) neighbours, or -1, that agree. It is steadier."""
    own, others = found.boxes[best, None], found.boxes[around]
    apart = (np.abs(others - own) / np.tile(extents(own), 2)).mean(axis=2)
    weights = (around >= 0) * (np.maximum(1 - apart / AGREEING_SHARE, 0) * found.scores[around]) ** 2
    return (weights[..., None] * others).sum(axis=1) / weights.sum(axis=1, keepdims=True)
