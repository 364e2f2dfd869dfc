"""Which tracks are moving vehicles, and which pattern each follows."""

import numpy as np

from patterns.matching.assign import assign_paths
from patterns.matching.centring import centred
from patterns.road.lanes import Lanes
from patterns.scene.model import Scene
from tracepoints.paths import Paths, paths_of
from tracepoints.polyline import normals
from tracepoints.tracks import Bools, Ints, Tracks

#: A vehicle has moved if it got this many of its own sizes from its start; with no boxes, this share of a long track.
MOVED_SIZES, MOVED_SHARE = 1.5, 0.15


def assign_tracks(tracks: Tracks, scene: Scene) -> Ints:
    """The id of the pattern that each of `tracks.ids` follows, or -1."""
    road = Lanes(scene.patterns, scene.ground)
    found: list[Ints] = [np.zeros(0, np.int64)]
    for batch in tracks.batches():
        paths = paths_of(centred(batch, scene))
        found.append(assign_to_road(road, paths, moving(batch, paths) & ~batch.on_foot))
    return np.r_[road.ids, -1][np.concatenate(found)]


def moving(tracks: Tracks, paths: Paths) -> Bools:
    """Which tracks go far enough to have a direction."""
    if not len(paths):
        return np.zeros(0, bool)
    if tracks.box is None:
        return paths.reach > MOVED_SHARE * np.quantile(paths.reach, 0.9)
    size = tracks.box[paths.row.astype(np.int64), 2:].min(axis=2)
    return paths.reach > MOVED_SIZES * np.median(size, axis=1)


def assign_to_road(road: Lanes, paths: Paths, vehicles: Bools) -> Ints:
    """The position in `road` of each path's pattern, or -1."""
    owner = np.repeat(np.arange(len(road)), [each.lanes for each in road.patterns])
    aside = (
        np.array([x for each in road.patterns for x in np.linspace(-1, 1, each.lanes)]) * road.outer[owner]
    )
    # Each lane of a merged pattern has its own line, or the neighbours' would be nearer to some of its vehicles.
    lines = road.lines[owner] + (aside[:, None] * road.widths[owner])[..., None] * normals(road.lines)[owner]
    places, pattern = road.ground.of(paths.xy[vehicles]), np.full(len(paths), -1)
    pattern[vehicles] = assign_paths(places, lines, road.single_widths[owner], road.thin[owner]).pattern
    return np.r_[owner, -1][pattern]
