"""Changing lane inside a guide zone, or leaving by an exit that only another lane of the approach serves."""

import numpy as np

from detectors.core.events import Event
from detectors.core.rule import change_event, journey_event
from patterns.matching.matcher import Matched
from patterns.road.layout import Road
from patterns.scene.model import Scene
from patterns.scene.polygons import in_zones


class GuideLane:
    def __init__(self, scene: Scene, road: Road) -> None:
        self._scene, self._road = scene, road

    def update(self, points: Matched) -> list[Event]:
        late_changes = [
            change_event(points, self._road, "guide_lane", "violation", change)
            for change in points.lane_changes
            if in_zones(self._scene, "guide", np.array([change.xy]))[0]
        ]
        wrong_exits = [
            journey_event(points, self._road, "guide_lane", journey)
            for journey in points.journeys
            if journey.verdict == "wrong_lane"
        ]
        return late_changes + wrong_exits
