"""Whether a new track is a lost one under another id. Trackers renumber road users that were hidden a moment."""

from typing import Any

from numba import njit

#: A new track continues a lost one if it starts this soon, and within this many lane widths of where that was due.
HANDOVER_S, HANDOVER_LANES = 2.0, 1.0


def drives_on(old: Any, new: Any, lane: float) -> bool:
    """Whether the track of the row `new` began where `old`, the last row of another, was heading."""
    lost_s = new["time"] - new["seen_s"] - old["time"]
    if not 0 < lost_s < HANDOVER_S:
        return False
    driven = old["speed"] * lost_s
    miss = (new["origin"] - old["place"]) / lane / (old["heading"] or 1) - driven
    sideways_lanes = HANDOVER_LANES / (2 if driven > 0.1 else 1)  # one that moves has a heading to keep to
    return abs(miss.imag) < sideways_lanes and abs(miss.real) < HANDOVER_LANES + driven / 3


@njit(cache=True)
def stands_on(place: complex, time: float, first: Any, lane: float, jitter_lanes: float) -> bool:
    """Whether a track's first row is where another stood until `time`. Standing, it has no heading to go by."""
    reach = (HANDOVER_LANES + jitter_lanes + first.slack) * lane
    return 0 < first.time - time < HANDOVER_S and abs(place - first.place) < reach
