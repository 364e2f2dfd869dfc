"""Where every road user is at any instant, between the instants at which it was detected."""

from dataclasses import dataclass
from math import isfinite

import numpy as np

from tracepoints.interpolate import SAME_INSTANT_S
from tracepoints.polyline import interpolate
from tracepoints.tracks import Floats, Tracks

#: Long enough to show a swerve, and short enough that trails in a lane do not run together.
TRAIL_S = 1.2
#: About one for each detection along a trail.
TRAIL_POINTS = 9


@dataclass(frozen=True)
class RoadUsers:
    """The road users present at one instant."""

    ids: list[int | str]
    tags: list[str]
    """Each one's speed where that is known, and otherwise its name."""
    trails: Floats
    """(n, points, 2) their recent paths, ending where they are now."""
    boxes: Floats | None


class Playback:
    def __init__(
        self, tracks: Tracks, speed_kmh: Floats | None = None, names: dict[int | str, str] | None = None
    ) -> None:
        """A track that is not in `names` is called by its class and id."""
        self._tracks, self._speed_kmh, self._names = tracks, speed_kmh, names or {}
        self._first_s, self._last_s = tracks.time[tracks.offsets[:-1]], tracks.time[tracks.offsets[1:] - 1]
        # With the tracks laid end to end on one clock, a second apart, one search finds rows in all of them.
        self._delay_s = np.cumsum(self._last_s - self._first_s + 1) - self._last_s
        self._clock_s = tracks.time + tracks.per_point(self._delay_s)
        self._rows = np.arange(len(tracks), dtype=float)
        self._ago_s = np.linspace(TRAIL_S, 0, TRAIL_POINTS)

    def at(self, time_s: float) -> RoadUsers:
        tracks = self._tracks
        begun, ended = self._first_s <= time_s + SAME_INSTANT_S, self._last_s < time_s - SAME_INSTANT_S
        present = np.flatnonzero(begun & ~ended)[:, None]
        if not len(present):
            return RoadUsers([], [], np.empty((0, TRAIL_POINTS, 2)), None)
        times_s = np.clip(time_s - self._ago_s, self._first_s[present], self._last_s[present])
        index = np.interp(times_s + self._delay_s[present], self._clock_s, self._rows)
        rows = index[:, -1].astype(np.int64)
        return RoadUsers(
            tracks.track_id[rows].tolist(),
            [self._tag(row) for row in rows.tolist()],
            interpolate(tracks.xy, index),
            None if tracks.box is None else interpolate(tracks.box, index[:, -1]),
        )

    def _tag(self, row: int) -> str:
        if self._speed_kmh is not None and isfinite(self._speed_kmh[row]):
            return f"{self._speed_kmh[row]:.0f} km/h"
        labels, track_id = self._tracks.label, self._tracks.track_id[row]
        return self._names.get(track_id) or f"{'vehicle' if labels is None else labels[row]} {track_id}"
