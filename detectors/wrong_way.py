"""Driving or reversing against the traffic.

The votes are counted in patterns/matching/knn.py, and weighed over time in hidden_markov.py beside it.
"""

import numpy as np

from detectors.core.events import Event
from detectors.core.rule import Incidents
from patterns.matching.hidden_markov import SURELY_AGAINST
from patterns.matching.matcher import Matched
from patterns.road.layout import Road
from patterns.scene.model import Scene

#: A new track can slide from one vehicle to another for about this long.
LEAST_S = 0.5


class WrongWay:
    def __init__(self, scene: Scene, road: Road) -> None:
        self._incidents = Incidents(road, "wrong_way", "critical")

    def update(self, points: Matched) -> list[Event]:
        rows = points.rows
        against = (rows["against"] >= SURELY_AGAINST) & (rows["seen_s"] >= LEAST_S)
        since = np.where(against & ~rows["on_foot"], rows["against_since"], np.nan)
        return self._incidents.update(points, since, rows["opposed"], confidence=rows["against"])
