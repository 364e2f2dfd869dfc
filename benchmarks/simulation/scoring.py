"""Events and counts against a case's truth."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import NamedTuple

import numpy as np

from benchmarks.simulation.case import Case, Incident
from detectors.core.events import Event

KINDS = ("lane_change", "guide_lane", "wrong_way", "stopped", "u_turn", "off_pattern", "pedestrian", "queue")
#: An alarm matches if the time from its start to its raising comes this close to the incident.
SLACK_S = 2.0
#: Other true names for an incident. One such alarm, in place of its own, is a miss but not false.
ALSO_TRUE = {"u_turn": ("guide_lane", "off_pattern"), "off_pattern": ("lane_change",)}
#: Where the view cuts a manoeuvre, which of these it was cannot be told either.
_CHANGES = ("lane_change", "guide_lane")
_SAME_INSTANT_S = 1e-6


class Mistake(NamedTuple):
    """A miss, a late alarm or a false alarm, placed in the tracks' coordinates."""

    kind: str
    track_id: int | str
    time: float
    x: float
    y: float
    note: str


@dataclass
class Tally:
    """One kind of event. Tallies add up."""

    found: int = 0
    unobservable: int = 0
    misses: list[Mistake] = field(default_factory=list)
    false_alarms: list[Mistake] = field(default_factory=list)
    late: list[Mistake] = field(default_factory=list)
    """Found, but after the alarm was due."""

    @property
    def observable(self) -> int:
        return self.found + len(self.misses)

    @property
    def precision(self) -> float:
        return _share(self.found, self.found + len(self.false_alarms))

    @property
    def recall(self) -> float:
        return _share(self.found, self.observable)

    @property
    def timely_recall(self) -> float:
        return _share(self.found - len(self.late), self.observable)

    @property
    def unobservable_share(self) -> float:
        return _share(self.unobservable, self.unobservable + self.observable)

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*(getattr(self, part.name) + getattr(other, part.name) for part in fields(self)))


@dataclass
class Score:
    kinds: dict[str, Tally]
    vehicles: int
    """Seen, not on foot."""
    counted: int
    movements: dict[str, tuple[int, int]]
    """Vehicles seen and counted. A pattern stands for the movement that most of its tracks made."""

    @property
    def count_error(self) -> float:
        """Signed, as a share of the vehicles seen."""
        return _share(self.counted - self.vehicles, self.vehicles)

    @property
    def movement_error(self) -> float:
        """The movements' absolute errors summed, as a share of their vehicles."""
        pairs = self.movements.values()
        return _share(sum(abs(counted - seen) for seen, counted in pairs), sum(seen for seen, _ in pairs))


def score(case: Case, events: Sequence[Event], counted: Mapping[int, int | None]) -> Score:
    """Match events to incidents one to one. `counted` gives each counted track's pattern."""
    kinds = defaultdict(Tally, {kind: Tally() for kind in KINDS})
    alarms = sorted(events, key=lambda event: event.raised)
    blamed = [_blamed(case, event) for event in alarms]
    unmatched = set(range(len(alarms)))

    def near(incident: Incident, index: int) -> bool:
        event = alarms[index]
        overlaps = event.start <= incident.end + SLACK_S and event.raised >= incident.start - SLACK_S
        return overlaps and (incident.kind == "queue" or incident.vehicle in blamed[index])

    def take(incident: Incident, names: Sequence[str]) -> Event | None:
        index = min((i for i in unmatched if alarms[i].kind in names and near(incident, i)), default=None)
        unmatched.discard(index)
        return None if index is None else alarms[index]

    unanswered = []
    for incident in sorted(case.truth, key=lambda incident: (not incident.observable, incident.end)):
        tally, event = kinds[incident.kind], take(incident, [incident.kind])
        if event is None:
            unanswered.append(incident)
        if not incident.observable:
            tally.unobservable += 1
        elif event is None:
            tally.misses.append(_locate(case, incident, incident.variant))
        else:
            tally.found += 1
            if incident.due is not None and event.raised > incident.due + _SAME_INSTANT_S:
                note = f"{incident.variant}, {event.raised - incident.due:.2f} s late"
                tally.late.append(_mistake(event, note))
    for incident in unanswered:
        cut_change = incident.kind in _CHANGES and not incident.observable
        take(incident, _CHANGES if cut_change else ALSO_TRUE.get(incident.kind, ()))
    for index in sorted(unmatched):
        event = alarms[index]
        really = sorted({incident.kind for incident in case.truth if near(incident, index)} - {"queue"})
        swapped = len(np.unique(case.vehicle[case.tracks.track_id == event.track_id])) > 1
        notes = [f"during {kind}" for kind in really] + ["swapped track"] * swapped
        kinds[event.kind].false_alarms.append(_mistake(event, ", ".join(notes)))

    vehicles = sum(vehicle.label != "person" for vehicle in case.vehicles.values())
    return Score(dict(kinds), vehicles, len(counted), _movements(case, counted))


def _blamed(case: Case, event: Event) -> set[int]:
    """Who the event's track really was when the behaviour began, and when the alarm fired."""
    rows = np.flatnonzero(case.tracks.track_id == event.track_id)
    if not len(rows):
        return set()
    nearest = np.abs(case.tracks.time[rows, None] - [event.start, event.raised]).argmin(axis=0)
    return set(case.vehicle[rows[nearest]].tolist())


def _movements(case: Case, counted: Mapping[int, int | None]) -> dict[str, tuple[int, int]]:
    """Vehicles that made no movement are left out; a track counted under no pattern adds to none."""
    tracks = case.tracks
    made: dict[int, list[str]] = defaultdict(list)
    for track_id, vehicle in zip(
        tracks.ids.tolist(), np.split(case.vehicle, tracks.offsets[1:-1]), strict=True
    ):
        movement, pattern = case.vehicles[int(np.bincount(vehicle).argmax())].movement, counted.get(track_id)
        if movement and pattern is not None and pattern >= 0:
            made[pattern].append(movement)
    totals: Counter[str] = Counter()
    for movements in made.values():
        totals[Counter(movements).most_common(1)[0][0]] += len(movements)
    seen = Counter(vehicle.movement for vehicle in case.vehicles.values() if vehicle.movement)
    return {movement: (seen[movement], totals[movement]) for movement in sorted(seen)}


def _locate(case: Case, incident: Incident, note: str) -> Mistake:
    """At the tracepoint nearest to the middle of the incident."""
    tracks = case.tracks
    rows = np.flatnonzero((case.vehicle == incident.vehicle) | (incident.kind == "queue"))
    row = rows[np.abs(tracks.time[rows] - (incident.start + incident.end) / 2).argmin()]
    return Mistake(
        incident.kind, int(tracks.track_id[row]), float(tracks.time[row]), *tracks.xy[row].tolist(), note
    )


def _mistake(event: Event, note: str) -> Mistake:
    return Mistake(event.kind, event.track_id, event.raised, event.x, event.y, note)


def _share(part: int, whole: int) -> float:
    return part / whole if whole else float("nan")
