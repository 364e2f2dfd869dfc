"""Changing lane inside a guide zone, or leaving by an exit that only another lane of the approach serves."""

import numpy as np

from detectors.core.events import Event
from detectors.core.rule import change_event, journey_event
from patterns.matching.matcher import Matched
from patterns.road.layout import Road
from patterns.scene.model import Scene
from patterns.scene.polygons import in_polygon


class GuideLane:
    def __init__(self, scene: Scene, road: Road) -> None:
        self._road = road
        self._zones = [
            (np.array(zone.polygon), zone.confirmed) for zone in scene.zones if zone.kind == "guide"
        ]
        # Traffic shows where lanes lead, but not what is painted on them. Only a confirmed zone says that.
        drawn = [polygon for polygon, confirmed in self._zones if confirmed]
        self._guided = [
            any(in_polygon(each, line).any() for each in drawn) for line in road.ground.to_input(road.lines)
        ]

    def update(self, points: Matched) -> list[Event]:
        events = []
        for change in points.lane_changes:
            around = [
                confirmed
                for polygon, confirmed in self._zones
                if in_polygon(polygon, np.array([change.xy]))[0]
            ]
            if around:
                events.append(
                    change_event(
                        points, self._road, "guide_lane", "violation" if any(around) else "info", change
                    )
                )
        for journey in points.journeys:
            if journey.movement.other_lane_serves and not journey.movement.turned_back:
                events.append(
                    journey_event(points, self._road, "guide_lane", journey, self._guided[journey.entry])
                )
        return events
