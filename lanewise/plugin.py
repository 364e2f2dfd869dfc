"""All that a plugin imports. docs/plugins.md shows how to write one."""

from detectors.core.events import Event, Severity
from detectors.core.rule import Incidents, Rule, event_at
from detectors.trips.method import NOT_JUDGED, Count, Method, Positive, Scores, Seed, Share
from patterns.matching.matcher import Matched
from patterns.road.layout import Road
from patterns.scene.model import Scene
from tracepoints.errors import InputError
from tracepoints.trips import Cameras, Trips

__all__ = [
    "NOT_JUDGED",
    "Cameras",
    "Count",
    "Event",
    "Incidents",
    "InputError",
    "Matched",
    "Method",
    "Positive",
    "Road",
    "Rule",
    "Scene",
    "Scores",
    "Seed",
    "Severity",
    "Share",
    "Trips",
    "event_at",
]
