"""Events in plain words, and which of them are on screen when."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from detectors.core.events import Event
from lanewise.render.palette import SEVERITY_COLOURS, Colour
from lanewise.summary import gravest_first
from lanewise.times.wall_clock import clock
from patterns.scene.model import Scene
from tracepoints.tracks import Tracks

#: An event stays on screen this long after it ends, so that a brief one can be read.
LINGER_S = 2.0
TITLES = {
    "lane_change": "Lane change",
    "wrong_way": "Wrong way",
    "guide_lane": "Guide-lane violation",
    "u_turn": "U-turn",
    "stopped": "Stopped vehicle",
    "queue": "Queue",
    "pedestrian": "Person on the road",
    "off_pattern": "Off the usual paths",
}
#: These happen to a place. The track that they name is not at fault.
BLAMELESS_KINDS = ("queue",)
#: Nobody on foot raises these, so a "person" who does is on a scooter or a bicycle that the detector missed.
DRIVING_KINDS = ("lane_change", "wrong_way", "guide_lane", "u_turn", "off_pattern")


@dataclass(frozen=True)
class Caption:
    title: str
    detail: str
    colour: Colour
    offender: int | str | None
    place: tuple[float, float]


class Captions:
    def __init__(self, events: Sequence[Event], scene: Scene, tracks: Tracks) -> None:
        ordered = gravest_first(events)
        patterns = {pattern.id: pattern.name for pattern in scene.patterns}
        classes = dict(zip(tracks.ids.tolist(), tracks.classes.tolist(), strict=True))
        self.names = {
            event.track_id: offender_name(event.kind, classes[event.track_id], event.track_id)
            for event in reversed(ordered)
            if event.track_id in classes
        }
        """Of each offender, by its gravest event."""
        self._captions = [_caption(event, self.names.get(event.track_id), patterns) for event in ordered]
        self._from_s = np.array([event.start for event in ordered])
        self._until_s = np.array([event.end + LINGER_S for event in ordered])

    def at(self, time_s: float) -> list[Caption]:
        """The captions to show, the gravest first."""
        return [
            self._captions[i] for i in np.flatnonzero((self._from_s <= time_s) & (time_s <= self._until_s))
        ]


def title(kind: str) -> str:
    return TITLES.get(kind, kind.replace("_", " ").capitalize())


def offender_name(kind: str, label: str | None, track_id: int | str) -> str:
    """
    >>> offender_name("wrong_way", "person", 4), offender_name("pedestrian", "person", 4)
    ('rider 4', 'person 4')
    """
    return f"{'rider' if label == 'person' and kind in DRIVING_KINDS else label or 'vehicle'} {track_id}"


def _caption(event: Event, name: str | None, patterns: dict[int, str]) -> Caption:
    offender = None if event.kind in BLAMELESS_KINDS else event.track_id
    who = None if offender is None else name
    lanes = [
        patterns[each] for each in dict.fromkeys((event.from_pattern, event.to_pattern)) if each in patterns
    ]
    return Caption(
        title(event.kind),
        " · ".join(filter(None, (clock(event.start), who, _where(event.kind, lanes)))),
        SEVERITY_COLOURS[event.severity],
        offender,
        (event.x, event.y),
    )


def _where(kind: str, lanes: list[str]) -> str:
    """Names are quoted, because a movement's own name may read "west to north"."""
    if not lanes:
        return ""
    if kind == "wrong_way":
        return f"against “{lanes[-1]}”"
    return f"from “{lanes[0]}” to “{lanes[1]}”" if len(lanes) == 2 else f"“{lanes[0]}”"
