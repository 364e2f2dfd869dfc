"""Thin traffic: a few vehicles of a real clip, of which two are made to drive the wrong way."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

import lanewise
from benchmarks.lanes.alarms import travels

VEHICLES, OFFENDERS = 8, 2
#: Cases taken from each clip, so that the longest does not decide.
MOST_CASES = 6


def cases(tracks: lanewise.Tracks) -> Iterator[tuple[lanewise.Tracks, set[int]]]:
    """Vehicles that went up the picture one after another, or down it; and the ids of those that are reversed."""
    first, last = tracks.offsets[:-1], tracks.offsets[1:] - 1
    upwards, random = tracks.xy[last, 1] < tracks.xy[first, 1], np.random.default_rng(0)
    chosen = np.flatnonzero(travels(tracks) & ~tracks.on_foot & (upwards == (upwards.mean() > 0.5)))
    chosen = tracks.ids[chosen[np.argsort(tracks.time[first[chosen]])]]
    for ids in chosen[: len(chosen) // VEHICLES * VEHICLES].reshape(-1, VEHICLES)[:MOST_CASES]:
        few, offenders = tracks[np.isin(tracks.track_id, ids)], random.choice(ids, OFFENDERS, replace=False)
        span_s = few.per_point(few.time[few.offsets[:-1]] + few.time[few.offsets[1:] - 1])
        time = np.where(np.isin(few.track_id, offenders), span_s - few.time, few.time)
        yield (
            lanewise.Tracks.from_columns(few.track_id, time, few.xy, few.box, few.label, few.frame_size),
            set(offenders.tolist()),
        )


def measure(tracks: lanewise.Tracks) -> Counter[str]:
    """Each scene is learned from its own few vehicles."""
    totals: Counter[str] = Counter()
    for few, offenders in cases(tracks):
        flagged = {e.track_id for e in lanewise.detect(few, lanewise.learn(few)) if e.kind == "wrong_way"}
        totals.update(
            offenders=OFFENDERS, offenders_caught=len(flagged & offenders), wronged=len(flagged - offenders)
        )
    return totals
