"""Count each vehicle once, even where its track is broken or swapped."""

from dataclasses import dataclass, replace

import numpy as np

from patterns.matching.centring import centred
from patterns.matching.matcher import Matcher
from patterns.matching.vehicles import assign_to_road, moving
from patterns.road.beside import STATIONS
from patterns.road.layout import Road
from patterns.scene.model import Scene
from tracepoints.paths import paths_of
from tracepoints.polyline import arc_lengths, project
from tracepoints.tracks import Floats, Ints, Tracks

#: A track this near a recording's start or end was cut off by it.
CUT_OFF_S = 1.0
#: A tracker loses a vehicle for at most this long.
LONGEST_GAP_S = 2.0
#: A vehicle on no pattern counts if it went this share of a usual pattern's length.
STRAY_SHARE = 0.5


@dataclass(frozen=True)
class Passages:
    """One entry for each vehicle counted."""

    row: Ints
    """The tracepoint at which it was counted."""
    pattern: Ints
    """Its pattern's id, or -1."""


def count_passages(tracks: Tracks, scene: Scene, breaks: Floats | None = None) -> Passages:
    """A vehicle counts where it passes its pattern's gate, which only one piece of a broken track can do.

    `breaks` are the times at which the recording starts, ends or is cut. A vehicle that one of them keeps
    from the gate counts too.
    """
    if not len(tracks) or not scene.patterns:
        vehicles = moving(tracks, paths_of(tracks)) & ~tracks.on_foot
        return Passages(tracks.offsets[:-1][vehicles], np.full(vehicles.sum(), -1))
    matcher = Matcher(scene)
    road = matcher.road
    kept, fresh = matcher.vehicles(tracks)
    pieces = centred(replace(tracks[kept], track_id=np.cumsum(fresh)), scene)
    paths = paths_of(pieces)
    vehicles = moving(pieces, paths) & ~pieces.on_foot
    pattern = assign_to_road(road, paths, vehicles)
    first, last = pieces.offsets[:-1], pieces.offsets[1:] - 1
    breaks = np.array([tracks.time.min(), tracks.time.max()]) if breaks is None else breaks
    cut_before, cut_after = (_near(pieces.time[end], breaks) for end in (first, last))

    usual_length = np.median([arc_lengths(learned.line)[-1] for learned in scene.patterns])
    counted, row = vehicles & (pattern < 0) & (paths.reach > STRAY_SHARE * usual_length), (first + last) // 2
    starts, ends = (road.coordinates(road.ground.of(pieces.xy[end])) for end in (first, last))
    for one, gate in enumerate(_gates(road)):
        members = np.flatnonzero(pattern == one)
        # The gate may lie in the gap between two pieces. Then the second counts.
        broke_off = (ends[0][one] < gate) & (np.abs(ends[1][one]) < 0.5) & ~cut_after & ~pieces.on_foot
        broken_s, start_s = np.sort(pieces.time[last[broke_off]]), pieces.time[first[members]]
        resumed = np.searchsorted(broken_s, start_s - LONGEST_GAP_S) < np.searchsorted(broken_s, start_s)
        came = (starts[0][one, members] < gate) | cut_before[members] | resumed
        counted[members] = came & ((ends[0][one, members] >= gate) | cut_after[members])
        index = project(road.ground.of(paths.xy[members]), road.lines[one])[0]
        row[members] = np.rint(paths.row[members, np.abs(index - gate).argmin(axis=1)])
    return Passages(np.flatnonzero(kept)[row[counted]], np.r_[road.ids, -1][pattern[counted]])


def _near(times: Floats, breaks: Floats) -> np.ndarray:
    return np.searchsorted(breaks, times - CUT_OFF_S) < np.searchsorted(breaks, times + CUT_OFF_S)


def _gates(road: Road) -> Floats:
    """Each pattern's station nearest its middle, among those where no other movement shares its lane."""
    others = road.shares & ~road.arms.same_movement[..., None]
    off_centre = np.abs(np.arange(STATIONS) / (STATIONS - 1) - 0.5)
    return (off_centre + 0.25 * others.any(axis=1)).argmin(axis=1)
