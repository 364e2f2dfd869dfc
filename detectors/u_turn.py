"""Turning back along the road that one came by, where no allowed pattern does."""

from detectors.events import Event
from detectors.rule import journey_event
from patterns.matching import Matched
from patterns.road import Road
from patterns.scene import Scene


class UTurn:
    def __init__(self, scene: Scene, road: Road) -> None:
        self._road = road

    def update(self, points: Matched) -> list[Event]:
        turns = [journey for journey in points.journeys if journey.verdict == "u_turn"]
        return [journey_event(points, self._road, "u_turn", journey) for journey in turns]
