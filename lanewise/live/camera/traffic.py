"""One camera's tracepoints to events, counts and stored tracks, as they happen."""

from functools import partial

import numpy as np
import polars as pl

from detectors.core.engine import Engine
from detectors.core.events import Event
from lanewise.footage import Footage
from lanewise.live.backend.client import BackendClient
from lanewise.live.backend.records import CameraRecords
from lanewise.live.backend.repeats import CUT_S, Sighting, sighting_of
from lanewise.live.camera.counter import VehicleCounter
from lanewise.live.camera.coverage import Coverage
from lanewise.live.camera.open_tracks import OpenTracks
from lanewise.results import Result
from lanewise.store import Store
from lanewise.store.cameras import Camera, sources
from lanewise.store.event_queries import FOUND_LATER
from lanewise.store.findings import move_event_end, put_events, replace_passages, track_spans
from lanewise.store.tracks import add_chunks, chunks_of, stored_tracks
from lanewise.tables.events import event_id, event_table
from patterns.scene.model import Scene
from tracepoints.tracks import Ints, Tracks
from vision import Tracepoints

#: Tracks and counts are stored this often, and at once when there is an event.
STORE_EVERY_S = 5.0
#: Ended tracks are stored afresh with those in view, as a draft, until they have this many points or seconds.
CHUNK_POINTS, CHUNK_S = 3000, 600.0
#: No rule takes up an incident again after this long.
OVER_AFTER_S = 120.0
#: When the first scene comes, the rules go back over no more than this.
CATCH_UP_S = 86400.0


class TrafficAnalysis:
    def __init__(
        self, camera: Camera, coverage: Coverage, client: BackendClient, sightings: list[Sighting]
    ) -> None:
        assert camera.frame_size
        self.scene = self._no_scene = Scene(frame_size=camera.frame_size)
        self.vehicles = 0
        """How many have passed, in any view."""
        self.incidents: list[Event] = []
        """The events whose `end` may still move."""
        self._camera, self._coverage, self._client = camera, coverage, client
        self._engine, self._open = Engine(self.scene), OpenTracks(camera.frame_size)
        self._ended: list[Tracks] = []
        self._counter = VehicleCounter()
        self._doubtful: list[Event] = []
        self._held: list[Event] = []
        self._stored_ends: dict[str, float] = {}
        self._now_s = self._stored_s = 0.0
        self._moved = False
        #: The incidents that the last outage cut, and the stored id of each event that carries one on.
        self._cut, self._carried_on = sightings, dict[str, str]()

    def see(self, points: Tracepoints, hold: bool = False) -> list[Event]:
        """The events raised, unless they are to be held back. Call `break_off` before another view's first instant."""
        self._now_s, self._moved = points.time, points.view_changed
        usable = self._open.add(points)
        if len(usable) and not self._moved:
            self._doubtful += self._engine.update(usable)
        self._held += self._confirmed(points) if self._doubtful else []
        if hold:
            return []
        events, self._held = self._held, []
        self.incidents += events
        if self._now_s >= self._stored_s + STORE_EVERY_S and not events:  # their tracks are needed yet
            self.store()
        return [event for event in events if not self._carries_on(event)]

    def use(self, scene: Scene) -> list[Event]:
        """Judge by this scene from now on. Returns what else it raises for the vehicles in view."""
        self.store()
        self.scene, self._engine, self._doubtful = scene, Engine(scene), []
        fresh = []
        for event in [] if self._moved else self._engine.update(self._open.tracks()):
            if known := next((known for known in self.incidents if _same(event, known)), None):
                event.raised = known.raised  # so that it has the same id, and carries that event on
                self.incidents.remove(known)
            else:
                fresh.append(event)
            self.incidents.append(event)
        return fresh

    def catch_up(self, since_s: float) -> None:
        """Apply the scene to the traffic that passed while it was being learned. That raises no alerts."""
        span_s, in_view = (since_s, self._now_s or np.inf), self._open.tracks().ids
        write = partial(_judge_stored, camera=self._camera, scene=self.scene, span_s=span_s, in_view=in_view)
        self._client.tell(CameraRecords.write, write)

    def table(self, event: Event) -> pl.DataFrame:
        """The row of an event that has just been raised."""
        footage = Footage(
            self._camera.name, self._open.tracks([event.track_id]), list(self._coverage.sources)
        )
        return event_table([event], footage, self.scene)

    def break_off(self) -> None:
        """End every track: the picture has gone, or shows something else."""
        self._cut, self._held = self.sightings(), []
        self.store(everything=True)

    def sightings(self) -> list[Sighting]:
        going_on = (event for event in self.incidents if event.end > self._now_s - CUT_S)
        tracks = ((event, self._open.tracks([event.track_id])) for event in going_on)
        return [sighting_of(self._stored_id(event), event, track) for event, track in tracks if len(track)]

    def store(self, everything: bool = False) -> None:
        name, tell = self._camera.name, self._client.tell
        self._stored_s = self._now_s
        self._coverage.save()
        if len(ended := self._open.take_ended(everything)):
            passages = self._counter.count(
                ended, self._no_scene if self._moved else self.scene, self._coverage.breaks
            )
            self.vehicles += len(passages)
            self._ended.append(ended)
            if not self._moved:
                tell(
                    CameraRecords.write,
                    partial(replace_passages, camera=name, spans=track_spans(ended), passages=passages),
                )
        if self._ended:
            chunk = Tracks.concatenate(self._ended)
            self._ended = [chunk]
            if everything or len(chunk) >= CHUNK_POINTS or chunk.time.min() < self._now_s - CHUNK_S:
                tell(
                    CameraRecords.write,
                    partial(add_chunks, camera=name, chunks=list(chunks_of(chunk))),
                    bulky=True,
                )
                self._ended = []
        draft = Tracks.concatenate([*self._ended, self._open.tracks()])
        tell(
            CameraRecords.write,
            partial(add_chunks, camera=name, chunks=list(chunks_of(draft)), draft=True),
            "draft",
        )
        self._store_ends()

    def _confirmed(self, points: Tracepoints) -> list[Event]:
        """Rules follow a track from its first detection, and its events wait until it proves to be real."""
        proven = dict(zip(points.ids.tolist(), points.confirmed.tolist(), strict=True))
        events = [event for event in self._doubtful if proven.get(event.track_id)]
        self._doubtful = [event for event in self._doubtful if proven.get(event.track_id) is False]
        for event in events:
            event.raised, event.end = points.time, points.time
        return events

    def _carries_on(self, event: Event) -> bool:
        if self._cut and len(track := self._open.tracks([event.track_id])):
            for place, sighting in enumerate(self._cut):
                if sighting.goes_on_as(event, track, self.scene.lane_width):
                    self._carried_on[self._stored_id(event)] = sighting.event_id
                    self._cut = self._cut[:place] + self._cut[place + 1 :]
                    return True
        return False

    def _stored_id(self, event: Event) -> str:
        identity = event_id(self._camera.name, event)
        return self._carried_on.get(identity, identity)

    def _store_ends(self) -> None:
        ends = {self._stored_id(event): event.end for event in self.incidents}
        for identity, end in ends.items() - self._stored_ends.items():
            self._client.tell(
                CameraRecords.write, partial(move_event_end, event_id=identity, end=end), ("end", identity)
            )
        self._stored_ends = ends
        self.incidents = [event for event in self.incidents if event.end > self._now_s - OVER_AFTER_S]


def _judge_stored(
    store: Store, camera: Camera, scene: Scene, span_s: tuple[float, float], in_view: Ints
) -> None:
    watched = sources(store, camera.name)
    from_s = max(span_s[0], max((source.end_s for source in watched), default=0) - CATCH_UP_S)
    tracks = stored_tracks(store, camera, from_s, span_s[1])
    if len(tracks := tracks[~np.isin(tracks.track_id, in_view)]):
        result = Result.of(Footage(camera.name, tracks, watched), scene)
        events = event_table(result.events, result.footage, scene)
        put_events(store, events.with_columns(pl.col("event_id").str.replace("^.", FOUND_LATER)))
        replace_passages(store, camera.name, track_spans(tracks), result.passages)


def _same(event: Event, known: Event) -> bool:
    return (event.kind, event.track_id) == (known.kind, known.track_id) and event.start <= known.end
