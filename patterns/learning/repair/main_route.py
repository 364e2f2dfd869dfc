"""Follow the traffic stretch by stretch. This finds a lane even where every vehicle changes lane somewhere."""

import numpy as np

from patterns.learning.bundle import offsets_from
from patterns.road.beside import STATIONS
from tracepoints.polyline import arc_lengths
from tracepoints.tracks import Bools, Floats

#: Paths that veer from a line more steeply than any lane change have taken another road.
SAME_ROAD_SLOPE = 0.25
#: Paths enough to say where the traffic goes next.
LEAST_PATHS = 3


def follow_traffic(line: Floats, paths: Floats, core: float) -> Floats:
    """(STATIONS,) offsets from the line of the route that most paths take, from where the line is busiest.

    They stay near 0 for a lane, and grow to a lane's width for a line that crosses from one to the next.
    """
    offsets = offsets_from(line, paths)
    offsets = offsets[on_same_road(line, offsets)]
    busiest = int((np.abs(offsets) < core).sum(axis=0).argmax())
    route = np.zeros(STATIONS)
    for step in (1, -1):
        for station in range(busiest, STATIONS - 1 if step > 0 else 0, step):
            onward = offsets[np.abs(offsets[:, station] - route[station]) < core, station + step]
            onward = np.sort(onward[~np.isnan(onward)])
            route[station + step] = (
                onward[len(onward) // 2] / 2 + onward[(len(onward) - 1) // 2] / 2
                if len(onward) >= LEAST_PATHS
                else route[station]
            )
    return route


def on_same_road(line: Floats, offsets: Floats) -> Bools:
    """Which of the paths with these offsets from the line run along most of it, in whatever lane."""
    along = arc_lengths(line)
    slope = np.nan_to_num(np.abs(offsets[:, 3:] - offsets[:, :-3])) / (along[3:] - along[:-3])
    return (slope.max(axis=1) < SAME_ROAD_SLOPE) & (np.isnan(offsets).mean(axis=1) < 0.3)
