"""Join the tracks of recordings that overlap in time, so that a vehicle seen in both is one track."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from tracepoints.interpolate import at_times
from tracepoints.tracks import Floats, Tracks

#: Two tracks are one vehicle if they lie within this share of its size, on average, while both are seen.
SAME_SIZES = 0.4
#: The later recording takes over after this share of the overlap, when its tracks have settled.
HANDOVER_SHARE = 0.6
_INSTANTS = 25


def stitched(parts: Sequence[Tracks], ends_s: Sequence[float]) -> list[Tracks]:
    """Each part has distinct ids, and may have boxed rows beyond its end, which the next part saw too."""
    done = [parts[0]]
    for later, end_s in zip(parts[1:], ends_s, strict=False):
        earlier = done[-1]
        if len(earlier) and (last_s := earlier.time.max()) > end_s:
            handover_s = end_s + HANDOVER_SHARE * (last_s - end_s)
            later = _renamed(earlier[earlier.time > end_s - 1], later, np.linspace(end_s, last_s, _INSTANTS))
            done[-1], later = earlier[earlier.time < handover_s], later[later.time >= handover_s]
        done.append(later)
    done[-1] = done[-1][done[-1].time <= ends_s[-1]]
    return done


def _renamed(earlier: Tracks, later: Tracks, times: Floats) -> Tracks:
    """The later tracks, with the id and class of the earlier ones that they run with."""
    old, new = at_times(earlier, times), at_times(later[later.time < times[-1] + 1], times)
    if old.box is None or old.label is None or later.label is None:
        return later
    pairs = []
    for one in old.each():
        assert one.box is not None
        for other in new.each():
            _, here, there = np.intersect1d(one.time, other.time, return_indices=True)
            if len(here) > 1:
                apart = np.hypot(*(one.xy[here] - other.xy[there]).T) / one.box[here, 2:].min(axis=1)
                pairs.append((apart.mean(), -len(here), one.ids[0], other.ids[0], one.classes[0]))
    ids, labels = later.track_id.copy(), later.label.copy()
    taken: set[int] = set()
    for apart, _, old_id, new_id, label in sorted(
        pairs, key=lambda pair: pair[0] + SAME_SIZES * pair[1] / _INSTANTS
    ):
        if apart < SAME_SIZES and taken.isdisjoint((old_id, new_id)):
            taken |= {old_id, new_id}
            ids[later.track_id == new_id], labels[later.track_id == new_id] = old_id, label
    return replace(later, track_id=ids, label=labels)[np.lexsort((later.time, ids))]
