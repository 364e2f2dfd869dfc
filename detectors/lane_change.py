"""A move into the next lane: information, unless the user has marked a no-change zone there."""

import numpy as np

from detectors.core.events import Event, Severity
from detectors.core.rule import change_event
from patterns.matching.matcher import Matched
from patterns.road.layout import Road
from patterns.scene.model import Scene
from patterns.scene.polygons import in_zones


class LaneChange:
    def __init__(self, scene: Scene, road: Road) -> None:
        self._scene, self._road = scene, road

    def update(self, points: Matched) -> list[Event]:
        events = []
        for change in points.lane_changes:
            place = np.array([change.xy])
            if not in_zones(self._scene, "guide", place)[0]:  # that is the guide-lane rule's
                severity: Severity = "violation" if in_zones(self._scene, "no_change", place)[0] else "info"
                events.append(change_event(points, self._road, "lane_change", severity, change))
        return events
