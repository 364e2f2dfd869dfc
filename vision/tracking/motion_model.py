"""How boxes move and how well they are measured. Each edge has its own filter; all scales with size."""

import numpy as np

from tracepoints.tracks import Bools, Floats
from vision.boxes import extents, sizes
from vision.tracking import kalman
from vision.tracking.perspective import growth

#: An edge's error as a share of the box's extent, for a sure detection and for the faintest.
SURE_ERROR, FAINT_ERROR = 0.04, 0.2
#: The same for an edge that may not be the vehicle's own.
VAGUE_ERROR = 0.4
#: No edge is known better than this.
LEAST_ERROR_PX = 0.5
#: A new track's speed, in sizes a second, until something measures it.
UNKNOWN_SPEED = 4.0
#: Speed changes in a second by this many sizes a second, plus this share of itself.
AGILITY, AGILITY_SHARE = 0.25, 0.5
#: Perspective is trusted for no more than this change of distance in one step.
LARGEST_GAIN = 0.4
#: Optical flow's error in an edge's speed: sizes a second, for growth and turning, plus a share of the speed.
FLOW_ERROR, FLOW_SHARE = 0.1, 0.25


def box_variance(boxes: Floats, scores: Floats, vague: Bools | bool = False) -> Floats:
    """(n, 4) of each measured edge. A vague one is the picture's edge."""
    share = np.where(vague, VAGUE_ERROR, FAINT_ERROR + (SURE_ERROR - FAINT_ERROR) * scores[:, None])
    return (extents(boxes)[:, [0, 1, 0, 1]] * share) ** 2 + LEAST_ERROR_PX**2


def flow_variance(boxes: Floats, velocities: Floats) -> Floats:
    """(n, 1) of each edge's velocity, when the whole box's was measured."""
    return (FLOW_ERROR * sizes(boxes) + FLOW_SHARE * np.hypot(*velocities.T))[:, None] ** 2


def step(belief: Floats, step_s: float | Floats, plane: Floats) -> tuple[Floats, Floats, Floats]:
    """The filter's step, agility and speed-up, each (n, 1), for a steady speed along the road.

    A box that grows by a factor on the way covers that factor more ground, and gains its square in speed.
    """
    boxes, velocity = belief[..., kalman.POSITION], velocities(belief)
    gain = np.clip(growth(boxes, velocity, plane) * step_s, -LARGEST_GAIN, LARGEST_GAIN)
    factor = 1 / (1 - gain)
    agility = (AGILITY * sizes(boxes) + AGILITY_SHARE * np.hypot(*velocity.T)) ** 2
    return (step_s * factor)[:, None], agility[:, None], factor[:, None] ** 2


def edge_velocities(boxes: Floats, velocities: Floats, plane: Floats) -> Floats:
    """(n, 4) of the edges of boxes whose middles move at (n, 2)."""
    spread = extents(boxes) * growth(boxes, velocities, plane)[:, None] / 2
    return np.concatenate([velocities - spread, velocities + spread], axis=1)


def first_belief(boxes: Floats, variance: Floats) -> Floats:
    return kalman.start(boxes, variance, (UNKNOWN_SPEED * sizes(boxes))[:, None] ** 2)


def velocities(belief: Floats) -> Floats:
    """(n, 2) of the boxes' middles."""
    return (belief[:, :2, kalman.VELOCITY] + belief[:, 2:, kalman.VELOCITY]) / 2
