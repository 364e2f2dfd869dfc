"""How boxes move and how well they are measured. Each edge has its own filter; all scales with size."""

import numpy as np

from tracepoints.tracks import Floats
from vision import kalman
from vision.boxes import extents, sizes

#: An edge's error as a share of the box's extent, for a sure detection and for the faintest.
SURE_ERROR, FAINT_ERROR = 0.04, 0.12
#: No edge is known better than this.
LEAST_ERROR_PX = 0.5
#: A new track's speed, in sizes a second, until something measures it.
UNKNOWN_SPEED = 4.0
#: Speed changes in a second by this many sizes a second, plus, through perspective, this share of itself.
AGILITY, PERSPECTIVE = 0.25, 0.5
#: Optical flow's error in an edge's speed: sizes a second, for growth and turning, plus a share of the speed.
FLOW_ERROR, FLOW_SHARE = 0.1, 0.25


def box_variance(boxes: Floats, scores: Floats) -> Floats:
    """(n, 4) of each measured edge."""
    share = FAINT_ERROR + (SURE_ERROR - FAINT_ERROR) * scores
    return np.tile(extents(boxes) * share[:, None], 2) ** 2 + LEAST_ERROR_PX**2


def flow_variance(boxes: Floats, velocities: Floats) -> Floats:
    """(n, 1) of each edge's velocity, when the whole box's was measured."""
    return (FLOW_ERROR * sizes(boxes) + FLOW_SHARE * np.hypot(*velocities.T))[:, None] ** 2


def agility(belief: Floats) -> Floats:
    """(n, 1) the variance that each edge's velocity gains in a second."""
    speed = np.hypot(*velocities(belief).T)
    return (AGILITY * sizes(belief[..., kalman.POSITION]) + PERSPECTIVE * speed)[:, None] ** 2


def first_belief(boxes: Floats, scores: Floats) -> Floats:
    return kalman.start(boxes, box_variance(boxes, scores), (UNKNOWN_SPEED * sizes(boxes))[:, None] ** 2)


def velocities(belief: Floats) -> Floats:
    """(n, 2) of the boxes' middles."""
    return (belief[:, :2, kalman.VELOCITY] + belief[:, 2:, kalman.VELOCITY]) / 2
