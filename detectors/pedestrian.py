"""A person or cyclist on a carriageway where there are normally none."""

import numpy as np
from numba import njit

from detectors.core.events import Event
from detectors.core.rule import KNOWN_COUNT, Incidents
from patterns.matching.matcher import Matched
from patterns.matching.slots import Records, TrackState
from patterns.road.layout import Road
from patterns.scene.model import Scene
from patterns.scene.polygons import in_zones
from tracepoints.tracks import Bools, Floats

#: The carriageway reaches this many lane widths from a centre line. On a main road with no junction and no
#: footway in view, it takes in the hard shoulder.
CARRIAGEWAY_LANES, WITH_SHOULDER_LANES = 0.5, 1.6
#: Further out than this may be a cycle path, so it is only information.
VERGE_LANES = 1.3
#: A road of one lane each way, this near each other, has pavements and no hard shoulder.
UNDIVIDED_LANES = 1.5
#: People cross the road within this many lane widths of a junction.
CROSSING_LANES = 3.0
#: The alarm fires after this long on it, if the figure has moved: a post taken for a person does not.
ON_ROAD_S, WALKED_LANES = 1.0, 0.3


class Pedestrian:
    def __init__(self, scene: Scene, road: Road) -> None:
        self._scene = scene
        apart = np.abs(road.along[:, :, None] - road.along[:, None])
        crossing = np.any(road.junction.inside[:, None] & (apart < CROSSING_LANES), axis=2)
        self._no_walking = (road.carried >= KNOWN_COUNT)[:, None] & ~crossing
        street = (
            not road.fast or road.junction.inside.any() or any(zone.kind == "footway" for zone in scene.zones)
        )
        undivided = road.oncoming(UNDIVIDED_LANES)
        street |= (undivided.mean(axis=2) > 0.5).any() and not road.neighbours.any()
        self._reach = CARRIAGEWAY_LANES if street else WITH_SHOULDER_LANES
        self._state = TrackState(since=float)
        self._incidents = Incidents(road, "pedestrian", "violation" if street else "critical")

    def update(self, points: Matched) -> list[Event]:
        rows = points.rows
        on_road = (
            rows["on_foot"]
            & (rows["nearest_lanes"] < self._reach)
            & self._no_walking[rows["nearest"], rows["nearest_station"]]
        )
        on_road[on_road] = ~in_zones(self._scene, "footway", points.xy(on_road))
        since = _on_road_since(rows, self._state.covering(rows["slot"]), on_road)
        events = self._incidents.update(points, since, rows["nearest"])
        for event in events:
            at_alarm = (points.track_id == event.track_id) & (rows["time"] == event.raised)
            if rows["nearest_lanes"][at_alarm][0] > VERGE_LANES:
                event.severity = "info"
        return events


@njit(cache=True)
def _on_road_since(rows: Records, states: Records, on_road: Bools) -> Floats:
    since = np.full(len(rows), np.nan)
    for i, row in enumerate(rows):
        me = states[row.slot]
        if row.fresh or not on_road[i]:
            me.since = row.time
        elif row.time - me.since >= ON_ROAD_S and row.travelled >= WALKED_LANES:
            since[i] = me.since
    return since
