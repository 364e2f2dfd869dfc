"""Whether a new track is a lost one under another id. Trackers renumber road users that were hidden a moment."""

from typing import Any

#: A new track continues a lost one if it starts this soon, and within this many lane widths of where that was due.
HANDOVER_S, HANDOVER_LANES = 2.0, 1.0


def drives_on(old: Any, new: Any) -> bool:
    """Whether the track of the row `new` began where `old`, the last row of another, was heading."""
    lost_s = new["time"] - new["seen_s"] - old["time"]
    if not 0 < lost_s < HANDOVER_S:
        return False
    driven = old["speed"] * lost_s
    miss = (new["origin"] - old["place"]) / new["lane_width"] / (old["heading"] or 1) - driven
    sideways_lanes = HANDOVER_LANES / (2 if driven > 0.1 else 1)  # one that moves has a heading to keep to
    return abs(miss.imag) < sideways_lanes and abs(miss.real) < HANDOVER_LANES + driven / 3
