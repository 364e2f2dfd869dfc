"""Turning back along the road that one came by, where no allowed pattern does."""

from detectors.core.events import Event
from detectors.core.rule import journey_event
from patterns.matching.matcher import Matched
from patterns.road.layout import Road
from patterns.scene.model import Scene


class UTurn:
    def __init__(self, scene: Scene, road: Road) -> None:
        self._road = road

    def update(self, points: Matched) -> list[Event]:
        turns = [journey for journey in points.journeys if journey.verdict == "u_turn"]
        return [journey_event(points, self._road, "u_turn", journey) for journey in turns]
