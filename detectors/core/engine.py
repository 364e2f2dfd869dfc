"""Tracepoints in, events out: the one path for a live frame and for a day's file."""

from collections.abc import Mapping

from detectors.core.events import Event
from detectors.core.evidence import Evidence
from detectors.core.guarded import GuardedRules, installed_rules
from detectors.core.rule import Rule
from patterns.matching.matcher import Matcher
from patterns.scene.model import Scene
from tracepoints.tracks import Tracks


class Engine:
    """One camera's rules."""

    def __init__(self, scene: Scene, rules: Mapping[str, type[Rule]] | None = None) -> None:
        """Without `rules`, by name, every installed one runs."""
        self._matcher = Matcher(scene)
        road = self._matcher.road
        classes = installed_rules() if rules is None else rules
        self._rules = GuardedRules(classes if len(road) else {}, scene, road)
        self.problems = self._rules.problems
        """A line for each rule that has failed. Each is also logged as a warning."""
        self._evidence = Evidence(road)

    def update(self, tracks: Tracks) -> list[Event]:
        """The events that these tracepoints raise, in order. They are no earlier than those given before.

        An event's `end` moves on with later calls, for as long as its incident lasts.
        """
        events = []
        for points in self._matcher.match(tracks) if len(self._matcher.road) else ():
            raised = self._rules.update(points)
            self._evidence.attach(points, raised)
            events += raised
        return sorted(events, key=lambda event: (event.raised, event.kind, event.track_id))
