"""How a flat road's perspective makes vehicles grow and speed up as they come nearer.

A plane (a, b, c) gives the nearness of a place in the picture, a x + b y + c. Sizes are proportional to it.
"""

import numpy as np

from tracepoints.tracks import Floats
from vision.boxes import centres, extents, sizes

#: A view from straight above.
FLAT = np.array([0.0, 0.0, 1.0])
#: Nearness is 1 in the middle of the picture. Below this lies the horizon, where nothing can be followed.
FARTHEST = 0.1
#: A box gains at most this share of the distance that it moves: a vehicle's size over a low camera's height.
STEEPEST_GROWTH = 0.6
#: The slopes tried, in nearness a picture's height: from level to a horizon just beside the middle.
SLOPES = np.sinh(np.linspace(-2.8, 2.8, 29))
#: A larger error in a vehicle's growth is a wrong box, and counts no more than this.
WORST_ERROR = 0.2
#: A box whose shape changed by more than this has turned or been half hidden, which says nothing of distance.
WORST_STRETCH = 0.3
#: What a slope must explain, for each unit of it, to be believed.
SLOPE_COST = 0.06
#: Each sample fades the older ones by this much, so that a camera that is turned is learned anew.
MEMORY = 0.998
#: The usual size of a vehicle is taken from at least and at most this many recent boxes.
LEAST_BOXES, REMEMBERED_BOXES = 6, 200


def nearness(boxes: Floats, plane: Floats) -> Floats:
    """(n,) for one plane or a plane each."""
    return np.maximum((centres(boxes) * plane[..., :2]).sum(axis=-1) + plane[..., 2], FARTHEST)


def growth(boxes: Floats, velocities: Floats, plane: Floats) -> Floats:
    """(n,) the share of its size that each box gains in a second, at (n, 2) velocities."""
    limit = STEEPEST_GROWTH * np.hypot(*velocities.T) / sizes(boxes)
    return np.clip((velocities * plane[..., :2]).sum(axis=-1) / nearness(boxes, plane), -limit, limit)


class Perspective:
    """Learns the plane from how boxes grow on their way. A vote over fixed slopes cannot diverge."""

    def __init__(self, size: tuple[int, int]) -> None:
        self.plane: Floats = FLAT
        self._vehicles: Floats = np.zeros((0, 4))
        slopes = np.stack(np.meshgrid(SLOPES, SLOPES), axis=-1).reshape(-1, 2)
        self._planes = np.c_[slopes / size[1], 1 - slopes @ size / (2 * size[1])]
        self._prior, self._errors = SLOPE_COST * np.abs(slopes).sum(axis=1), np.zeros(len(slopes))

    def relative_sizes(self, boxes: Floats) -> Floats:
        """(n,) as multiples of the usual vehicle's in the same place, or 1 until that is known."""
        if len(self._vehicles) < LEAST_BOXES:
            return np.ones(len(boxes))
        usual = np.median(sizes(self._vehicles) / nearness(self._vehicles, self.plane))
        return sizes(boxes) / nearness(boxes, self.plane) / usual

    def learn(self, before: Floats, after: Floats) -> None:
        """(n, 4) whole boxes of the same vehicles, some way apart."""
        self._vehicles = np.r_[self._vehicles, after][-REMEMBERED_BOXES:]
        stretch = np.log((extents(after) + 1) / (extents(before) + 1))
        alike = np.abs(stretch[:, 0] - stretch[:, 1]) < WORST_STRETCH
        before, after = before[alike], after[alike]
        if not len(before):
            return
        planes = self._planes[:, None]
        errors = np.log(nearness(after, planes) / nearness(before, planes) * (sizes(before) / sizes(after)))
        self._errors *= MEMORY ** len(before)
        self._errors += np.minimum(np.abs(errors), WORST_ERROR).sum(axis=1)
        self.plane = self._planes[(self._errors + self._prior).argmin()]
