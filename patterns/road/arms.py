"""Which patterns come in by one arm of the road, and which leave by one."""

from functools import cached_property

import numpy as np
import scipy

from patterns.road.beside import NEIGHBOUR_LANES, STATIONS
from patterns.road.lanes import Lanes
from tracepoints.tracks import Bools, Ints

#: Lanes that end at most this many lane widths apart, with headings that agree by this cosine, are one arm.
ARM_LANES, ARM_AGREEMENT = 4.5, 0.92
#: Neighbours that have moved this much further apart are on different arms.
PARTED_LANES = 0.7


class Arms:
    def __init__(self, road: Lanes) -> None:
        self._lie, self._apart, self._turn = road.lie, np.abs(road.gap), road.turn
        self.same_entry = self._same_arm(slice(1, 6))
        """(patterns, patterns) whether the two come in by one arm."""
        self.same_exit = self._same_arm(slice(-6, -1))
        """(patterns, patterns) whether the two leave by one arm."""
        self.same_movement = self.same_entry & self.same_exit

    @cached_property
    def approach(self) -> Ints:
        """(patterns,) a number for the arm that each comes in by."""
        return scipy.sparse.csgraph.connected_components(self.same_entry)[1]

    @cached_property
    def exit(self) -> Ints:
        """(patterns,) a number for the arm that each leaves by."""
        return scipy.sparse.csgraph.connected_components(self.same_exit)[1]

    @cached_property
    def committed(self) -> Bools:
        """(patterns, STATIONS) whether the exit is settled there: no pattern for another exit is near any more."""
        rival = (
            self._lie.overlap & (self._apart < 0.9) & (self._lie.agreement > 0.5) & ~self.same_exit[..., None]
        )
        return ~np.maximum.accumulate(np.any(rival, axis=1)[:, ::-1], axis=1)[:, ::-1]

    def _same_arm(self, end: slice) -> Bools:
        """Where one pattern's end is beside the other."""
        gap, agreement = self._apart[..., end], self._lie.agreement[..., end]
        alongside = np.any(
            self._lie.overlap[..., end] & (gap < ARM_LANES) & (agreement > ARM_AGREEMENT), axis=2
        )
        alongside |= alongside.T
        # A slip road runs nearly parallel too, but it has moved away from the lane that it ran beside.
        beside = self._lie.overlap & (self._lie.agreement > ARM_AGREEMENT)
        apart = np.sort(np.where(beside, self._apart, np.inf), axis=2)[..., STATIONS // 4]
        farthest = np.where(beside[..., end], gap, 0).max(axis=2)
        straight = self._turn < np.pi / 4
        parted = (apart < NEIGHBOUR_LANES) & (farthest > np.maximum(apart, 1) + PARTED_LANES)
        parted &= straight[:, None] | straight
        return alongside & ~(parted | parted.T)
