"""Where every road user is at any instant, between the instants at which it was detected."""

from bisect import bisect_right
from dataclasses import dataclass

import numpy as np

from tracepoints.interpolate import SAME_INSTANT_S
from tracepoints.tracks import Floats, Tracks

#: Long enough to show a swerve, and short enough that trails in a lane do not run together.
TRAIL_S = 1.2


@dataclass(frozen=True)
class Sighting:
    track_id: int | str
    name: str
    """Such as "car 12"."""
    trail: Floats
    """(points, 2) the recent path, ending at the present position."""
    box: Floats | None
    speed_kmh: float
    """NaN where it is not known."""


class Playback:
    def __init__(self, tracks: Tracks, speed_kmh: Floats | None = None) -> None:
        self._tracks, self._speed_kmh = tracks, speed_kmh
        self._first_s = tracks.time[tracks.offsets[:-1]] - SAME_INSTANT_S
        self._last_s = tracks.time[tracks.offsets[1:] - 1] + SAME_INSTANT_S

    def at(self, time_s: float) -> list[Sighting]:
        present = np.flatnonzero((self._first_s <= time_s) & (time_s <= self._last_s))
        return [self._sighting(index, time_s) for index in present.tolist()]

    def _sighting(self, index: int, time_s: float) -> Sighting:
        tracks = self._tracks
        start, stop = tracks.offsets[index : index + 2].tolist()
        then, now = (_bracket(tracks.time, start, stop, each) for each in (time_s - TRAIL_S, time_s))
        passed = tracks.xy[then[0] + 1 : now[0] + 1]
        trail = np.concatenate([_blend(tracks.xy, *then)[None], passed, _blend(tracks.xy, *now)[None]])
        return Sighting(
            tracks.track_id[start],
            name_of(tracks, start),
            trail,
            None if tracks.box is None else _blend(tracks.box, *now),
            np.nan if self._speed_kmh is None else self._speed_kmh[now[0]],
        )


def name_of(tracks: Tracks, row: int) -> str:
    return f"{'vehicle' if tracks.label is None else tracks.label[row]} {tracks.track_id[row]}"


def _bracket(times: Floats, start: int, stop: int, time_s: float) -> tuple[int, int, float]:
    """The rows of one track on either side of the instant, and how far it lies between them."""
    before = max(bisect_right(times, time_s, start, stop) - 1, start)
    after = min(before + 1, stop - 1)
    gap_s = float(times[after] - times[before])
    return before, after, max(time_s - float(times[before]), 0) / gap_s if gap_s else 0.0


def _blend(column: Floats, before: int, after: int, share: float) -> Floats:
    return column[before] + share * (column[after] - column[before])
