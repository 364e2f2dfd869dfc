"""A scene's whole road: its lanes, with the arms and the junction that they make."""

from functools import cached_property

import numpy as np

from patterns.road.arms import Arms
from patterns.road.junction import Junction
from patterns.road.lanes import CARRIAGEWAY_LANES, Lanes
from tracepoints.tracks import Floats


class Road(Lanes):
    @cached_property
    def arms(self) -> Arms:
        return Arms(self)

    @cached_property
    def junction(self) -> Junction:
        return Junction(self, self.arms)

    @cached_property
    def carried(self) -> Floats:
        """(patterns,) the vehicles that each one's carriageway has been seen to carry."""
        beside = np.any(self.abreast & (np.abs(self.gap) < CARRIAGEWAY_LANES), axis=2)
        together = beside | (self.arms.approach[:, None] == self.arms.approach)
        return together @ np.array([pattern.count for pattern in self.patterns], float)
