"""What the built-in network and the main detector saw in one picture, as one list of road users."""

from dataclasses import dataclass

import numpy as np

from tracepoints.tracks import Floats
from vision.assignment import assign
from vision.boxes import iou, share_inside
from vision.detection.detections import CLASSES, PERSON, Detections, same_kind

#: Boxes of the two networks that overlap by this much are one road user's.
SAME_IOU = 0.4
#: A built-in box with this share inside a named one of this score, that is not its match, is a piece of it.
PIECE_SHARE, SURE_SCORE = 0.85, 0.4


@dataclass(frozen=True, eq=False)
class FusedDetections:
    found: Detections
    """What both saw has the main detector's box and class, and the higher of their scores."""
    names: Floats
    """(n, classes) the main detector's score, in the column of its class."""
    own: Floats
    """(n, 2) the built-in network's score, for a vehicle or for a person."""
    asked: bool
    """Whether the main detector ran."""


def fuse(own: Detections, named: Detections | None) -> FusedDetections:
    asked, named = named is not None, named or Detections.none()
    theirs, ours = assign(
        iou(named.boxes, own.boxes) * same_kind(named.classes[:, None], own.classes), SAME_IOU
    )
    sure = named.boxes[named.scores >= SURE_SCORE]
    alone = share_inside(own.boxes, sure).max(axis=1, initial=0) < PIECE_SHARE
    alone[ours] = False
    count = len(named) + alone.sum()
    names, votes = np.zeros((count, len(CLASSES))), np.zeros((count, 2))
    names[np.arange(len(named)), named.classes] = named.scores
    rows, sources = np.r_[theirs, len(named) : count], np.r_[ours, np.flatnonzero(alone)]
    votes[rows, (own.classes[sources] == PERSON).astype(int)] = own.scores[sources]
    boxes, classes = np.r_[named.boxes, own.boxes[alone]], np.r_[named.classes, own.classes[alone]]
    return FusedDetections(Detections(boxes, np.c_[names, votes].max(axis=1), classes), names, votes, asked)
