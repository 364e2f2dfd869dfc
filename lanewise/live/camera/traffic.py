"""One camera's tracepoints to events, counts and stored tracks, as they happen."""

from detectors.core.engine import Engine
from detectors.core.events import Event
from lanewise.incidents import Incident
from lanewise.live.backend.interface import Backend, TrafficUpdate
from lanewise.live.camera.counter import VehicleCounter
from lanewise.live.camera.coverage import Coverage
from lanewise.live.camera.open_tracks import OpenTracks
from lanewise.live.camera.view import ViewState
from lanewise.store.findings import track_spans
from lanewise.store.tracks import chunks_of
from lanewise.tables.events import event_id
from patterns.scene.model import Scene
from tracepoints.tracks import Tracks
from vision import Tracepoints
from vision.pictures import Size

#: Tracks and counts are stored this often, and at once when there is an event.
STORE_EVERY_S = 5.0
#: Ended tracks are stored afresh with those in view, as a draft, until they have this many points or seconds.
CHUNK_POINTS, CHUNK_S = 3000, 600.0
#: No rule takes up an incident again after this long.
OVER_AFTER_S = 120.0
#: A rule that has failed limits the results for this long.
FAILURE_SHOWN_S = 600.0


class TrafficAnalysis:
    def __init__(self, name: str, size: Size, coverage: Coverage, view: ViewState, backend: Backend) -> None:
        self.scene = self._no_scene = Scene(frame_size=size)
        self.open = OpenTracks(size)
        self.incidents: list[Event] = []
        """The events whose `end` may still move."""
        self._name, self._coverage, self._view, self._backend = name, coverage, view, backend
        self._engine, self._counter, self._ended = Engine(self.scene), VehicleCounter(), list[Tracks]()
        self._unproven, self._failed_s = list[Event](), dict[str, float]()
        self._now_s = self._stored_s = self._told_s = 0.0

    @property
    def problems(self) -> list[str]:
        return [line for line, at_s in self._failed_s.copy().items() if self._now_s < at_s + FAILURE_SHOWN_S]

    def see(self, points: Tracepoints) -> list[Event]:
        """Rules follow a track from its first detection, and its events are raised once it is confirmed."""
        if points.time >= self._stored_s + STORE_EVERY_S:
            self.store()
        self._now_s, usable = points.time, self.open.add(points)
        self._unproven += self._judge(usable)
        if not self._unproven:
            return []
        proven = dict(zip(points.ids.tolist(), points.confirmed.tolist(), strict=True))
        if any(event.track_id not in proven and event.end == points.time for event in self._unproven):
            return self.restart(self.scene)  # another track has joined an event that will never be raised
        events = [event for event in self._unproven if proven.get(event.track_id)]
        self._unproven = [e for e in self._unproven if e not in events and e.end > points.time - OVER_AFTER_S]
        for event in events:
            event.raised = event.end = points.time
        self.incidents += events
        return events

    def restart(self, scene: Scene) -> list[Event]:
        """Judge by this scene, with fresh rules. Returns all that they raise for the vehicles in view."""
        self.tell_incidents()
        self.scene, self._engine, self._unproven = scene, Engine(scene), []
        self.incidents = self._judge(self.open.tracks())
        return list(self.incidents)

    def break_off(self) -> None:
        """End every track: the picture has gone, or shows something else. The next vehicles meet fresh rules."""
        self.store(everything=True)
        self.restart(self.scene)

    def tell_incidents(self) -> None:
        if moved := [event for event in self.incidents if event.end >= self._told_s]:
            told = [Incident.of(event_id(self._name, e), e, self.open.tracks([e.track_id])) for e in moved]
            self._backend.put_incidents(told)
        self._told_s = self._now_s
        self.incidents = [event for event in self.incidents if event.end > self._now_s - OVER_AFTER_S]

    def store(self, everything: bool = False) -> None:
        self._stored_s, moved, chunks, passages = self._now_s, self._view.moved, [], None
        self._coverage.save()
        self.tell_incidents()
        if len(ended := self.open.take_ended(everything)):
            scene = self._no_scene if moved else self.scene
            passages = self._counter.count(ended, scene, self._coverage.breaks)
            self._ended = [Tracks.concatenate([*self._ended, ended])]
        for chunk in self._ended:
            if everything or len(chunk) >= CHUNK_POINTS or chunk.time.min() < self._now_s - CHUNK_S:
                chunks, self._ended = list(chunks_of(chunk)), []
        in_view, judged = self.open.tracks(), bool(self.scene.patterns)
        draft = list(chunks_of(Tracks.concatenate([*self._ended, in_view])))
        spans, ids = track_spans(ended), in_view.ids.tolist()
        self._backend.put_traffic(TrafficUpdate(chunks, draft, spans, passages, ids, moved, judged))

    def _judge(self, tracks: Tracks) -> list[Event]:
        if self._view.moved or not len(tracks):
            return []
        events = self._engine.update(tracks)
        self._failed_s |= dict.fromkeys(self._engine.problems, self._now_s)
        self._engine.problems.clear()
        return events
