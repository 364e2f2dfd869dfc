"""Whether tracks come from the view that a scene describes."""

import numpy as np

from patterns.matching.assign import assign_paths
from patterns.matching.centring import centred
from patterns.matching.vehicles import moving
from patterns.road.layout import Road
from patterns.scene.model import Scene
from tracepoints.paths import paths_of
from tracepoints.tracks import Tracks

#: Fewer moving vehicles than the first figure prove nothing, and more than the second add nothing.
LEAST_VEHICLES, MOST_VEHICLES = 20, 500
#: Tracks fit if this share of them keep to a pattern, or if this share of the patterns are kept to.
VEHICLE_SHARE, PATTERN_SHARE = 0.2, 0.6


def fits(tracks: Tracks, scene: Scene) -> bool:
    """Direction does not count: a road full of wrong-way drivers is still that road."""
    sample = tracks.sample(MOST_VEHICLES)
    paths = paths_of(centred(sample, scene))
    paths = paths[moving(sample, paths) & ~sample.on_foot]
    if len(paths) < LEAST_VEHICLES or not scene.patterns:
        return True
    road = Road(scene.patterns, scene.ground)
    places = road.ground.of(paths.xy)
    forwards, backwards = (assign_paths(way, road.lines, road.widths) for way in (places, places[:, ::-1]))
    kept = np.where(forwards.keeps, forwards.pattern, backwards.pattern)[forwards.keeps | backwards.keeps]
    return len(kept) >= VEHICLE_SHARE * len(paths) or len(np.unique(kept)) >= PATTERN_SHARE * len(road)
