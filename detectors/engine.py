"""Tracepoints in, events out: the one path for a live frame and for a day's file."""

from collections.abc import Sequence

from detectors.events import Event
from detectors.evidence import Evidence
from detectors.guide_lane import GuideLane
from detectors.lane_change import LaneChange
from detectors.off_pattern import OffPattern
from detectors.pedestrian import Pedestrian
from detectors.queue import Queue
from detectors.rule import Rule
from detectors.stopped import Stopped
from detectors.u_turn import UTurn
from detectors.wrong_way import WrongWay
from patterns.matching import Matcher
from patterns.scene import Scene
from tracepoints.tracks import Tracks

RULES: Sequence[type[Rule]] = (WrongWay, LaneChange, GuideLane, UTurn, Stopped, Queue, Pedestrian, OffPattern)


class Engine:
    """One camera's rules."""

    def __init__(self, scene: Scene, rules: Sequence[type[Rule]] = RULES) -> None:
        self._matcher = Matcher(scene)
        road = self._matcher.road
        self._rules = [rule(scene, road) for rule in rules] if len(road) else []
        self._evidence = Evidence(road)

    def update(self, tracks: Tracks) -> list[Event]:
        """The events that these tracepoints raise, in order. They are no earlier than those given before.

        An event's `end` moves on with later calls, for as long as its incident lasts.
        """
        events = []
        for points in self._matcher.match(tracks) if self._rules else ():
            raised = [event for rule in self._rules for event in rule.update(points)]
            self._evidence.attach(points, raised)
            events += raised
        return sorted(events, key=lambda event: (event.raised, event.kind, event.track_id))
