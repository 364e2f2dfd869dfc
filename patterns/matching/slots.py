"""Per-track memory for online code: each live track has a slot, which is a row in tables of state."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from tracepoints.tracks import Bools, Ints

Records = NDArray[Any]
#: A track unseen for this long is over, and its slot is free for another.
FORGET_S = 30.0


class Slots:
    """Hands out slots, so that memory follows the traffic in view and not the traffic so far."""

    def __init__(self) -> None:
        self._live: dict[int | str, tuple[int, float]] = {}
        self._free: list[int] = []

    def take(self, ids: NDArray[Any], time: NDArray[Any]) -> tuple[Ints, NDArray[np.bool_]]:
        """For rows in time order: each one's slot, and whether it is the first of its track."""
        for track, (slot, seen) in list(self._live.items()):
            if seen < time[0] - FORGET_S:
                self._free.append(slot)
                del self._live[track]
        tracks, first_row, track_of_row = np.unique(ids, return_index=True, return_inverse=True)
        last_seen, first = np.empty(len(tracks)), np.zeros(len(ids), bool)
        last_seen[track_of_row] = time
        slots = []
        for track, row, seen in zip(tracks.tolist(), first_row, last_seen.tolist(), strict=True):
            first[row] = track not in self._live
            fresh = self._free.pop() if first[row] and self._free else len(self._live) + len(self._free)
            slots.append(fresh if first[row] else self._live[track][0])
            self._live[track] = slots[-1], seen
        return np.array(slots)[track_of_row], first


class TrackState:
    """A table with a record for each slot, which grows as slots are handed out."""

    def __init__(self, **fields: type | np.dtype) -> None:
        self._records = np.zeros(16, record(**fields))

    def covering(self, slots: Ints) -> Records:
        if (needed := slots.max(initial=0) + 1) > len(self._records):
            self._records = np.r_[self._records, np.zeros(needed, self._records.dtype)]
        return self._records


def record(**fields: type | np.dtype) -> np.dtype:
    """A record type. Places and directions on the ground are complex numbers, x + iy."""
    return np.dtype(list(fields.items()), align=True)


def skip_ignored(rows: Records, states: Records, ignored: Bools) -> Bools:
    """Which rows to keep. A track that leaves an ignored zone starts afresh, so nothing done in it counts."""
    by_slot = np.argsort(rows["slot"], kind="stable")
    slots, inside = rows["slot"][by_slot], ignored[by_slot]
    before = np.where(np.diff(slots, prepend=-1) == 0, np.roll(inside, 1), states["inside"][slots])
    rows["fresh"][by_slot] |= before
    states["inside"][slots] = inside
    return ~ignored
