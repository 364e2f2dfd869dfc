"""Runs rules so that one which breaks is reported and restarted, and the rest go on."""

import logging
import math
from collections.abc import Mapping
from functools import cache
from typing import get_args

from detectors.core.events import Event, Severity
from detectors.core.rule import Rule
from detectors.plugins import RULES, discover, one_line
from patterns.matching.matcher import Matched
from patterns.road.layout import Road
from patterns.scene.model import Scene
from tracepoints.errors import InputError

log = logging.getLogger("lanewise.plugins")


@cache
def installed_rules() -> dict[str, type[Rule]]:
    """Every rule that loads, by name. The others are logged, once."""
    found = discover(RULES)
    if not any(plugin.package == "lanewise" for plugin in found):
        raise InputError("the built-in rules are not registered: install Lanewise with pip")
    for plugin in found:
        if plugin.problem:
            log.warning(
                "The rule %s from %s is broken, and is left out: %s",
                plugin.name,
                plugin.package,
                plugin.problem,
            )
    return {plugin.name: plugin.cls for plugin in found if not plugin.problem}


class GuardedRules:
    """One camera's rules, as one."""

    def __init__(self, classes: Mapping[str, type[Rule]], scene: Scene, road: Road) -> None:
        self.problems: list[str] = []
        """A line for each rule that has failed. A caller may clear it, to hear of the next failure."""
        self._classes, self._scene, self._road = classes, scene, road
        self._rules: dict[str, Rule] = {}
        self._failures: dict[str, str] = {}
        self._patterns = {None, *road.ids.tolist()}

    def update(self, points: Matched) -> list[Event]:
        return [event for name in self._classes for event in self._guarded(name, points)]

    def _guarded(self, name: str, points: Matched) -> list[Event]:
        """A rule that fails is replaced by a fresh one, which is given the same points."""
        for _ in range(1 + (name in self._rules or name not in self._failures)):
            try:
                if name not in self._rules:
                    self._rules[name] = self._classes[name](self._scene, self._road)
                return [self._checked(event, points) for event in self._rules[name].update(points)]
            except (Exception, SystemExit) as error:  # a stranger's rule can fail in any way
                self._rules.pop(name, None)
                self._report(name, error)
        return []

    def _report(self, name: str, error: BaseException) -> None:
        if name not in self._failures:
            cause = one_line(error)
            self._failures[name] = f"The rule {name} failed and was restarted, so it may miss events: {cause}"
            log.warning("%s", self._failures[name], exc_info=log.isEnabledFor(logging.DEBUG))
        if self._failures[name] not in self.problems:
            self.problems.append(self._failures[name])

    def _checked(self, event: Event, points: Matched) -> Event:
        """Refuse an event that would break the store or the exports, long after its rule had run."""
        if not isinstance(event, Event):
            raise TypeError(f"it returned a {type(event).__name__} where an Event belongs")
        if not (isinstance(event.kind, str) and event.kind) or event.severity not in get_args(Severity):
            raise ValueError(f"an event needs a kind, and a severity among {', '.join(get_args(Severity))}")
        if not all(map(math.isfinite, (event.start, event.raised, event.end, event.x, event.y))):
            raise ValueError("an event's times and place must be finite")
        if not self._patterns.issuperset((event.from_pattern, event.to_pattern)):
            raise ValueError("an event names a pattern that the scene does not have")
        if not isinstance(event.track_id, int if points.track_id.dtype.kind == "i" else str):
            raise TypeError("an event's track_id must be a track's id, as a plain int or str")
        return event
