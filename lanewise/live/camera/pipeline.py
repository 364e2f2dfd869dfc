"""One camera's frames to everything that `watch` keeps of them. It has no thread and reads no network."""

from concurrent.futures import Executor
from dataclasses import replace

import numpy as np

from detectors.core.events import Event
from lanewise.live.backend.client import BackendClient
from lanewise.live.backend.records import CameraRecords
from lanewise.live.camera.active_scene import ActiveScene, LearningSchedule
from lanewise.live.camera.coverage import Coverage
from lanewise.live.camera.event_recorder import EventRecorder
from lanewise.live.camera.picture_check import PictureCheck
from lanewise.live.camera.stills import Stills, jpeg_of, live_boxes, snapshot_of
from lanewise.live.camera.traffic import TrafficAnalysis
from lanewise.live.camera.view_check import ViewCheck
from lanewise.live.storage.files import Latest
from lanewise.scenes.picture import view_of
from lanewise.store.health import State
from patterns.edit import resized
from vision import Detector, Frame, OnlineTracker, Tracepoints, View
from vision.online import LONGEST_HOLE_S
from vision.pictures import Size

#: How often the latest picture is saved and scene.json is looked at.
UPKEEP_EVERY_S = 1.0
#: A camera with no scene yet that has shown another view for this long starts learning that one.
NEW_VIEW_AFTER_S = 30.0
#: Track ids are taken this many at a time, since a busy road uses ten a second and each would be a write.
RESERVED_IDS = 100


class Pipeline:
    """A camera keeps the size of its first frame ever, and pictures of any other size are scaled to that."""

    def __init__(
        self,
        size: Size,
        north_deg: float,
        coverage: Coverage,
        client: BackendClient,
        detector: Detector,
        encoder: Executor,
    ) -> None:
        known = client.get(CameraRecords.recall)
        self._size, self._bookmark = known.camera.frame_size or size, known.bookmark
        self._coverage, self._client, self._detector = coverage, client, detector
        camera = replace(known.camera, frame_size=self._size)
        client.tell(CameraRecords.put_camera, camera)
        self.slowdown, self.passes = 1.0, 0
        self.recorder = EventRecorder(camera, client, encoder)
        self.traffic = TrafficAnalysis(camera, coverage, client, known.sightings)
        schedule = LearningSchedule(
            known.bookmark.learning_since_s or 0.0, False, known.vehicles, known.watched_s
        )
        self.active_scene = ActiveScene(self._size, north_deg, schedule, client)
        self._scene = self.active_scene.scene
        self._own_schedule = schedule
        self.stills, self._check, self._view_check = Stills(self._size), PictureCheck(), ViewCheck()
        self._tracker: OnlineTracker | None = None
        self._points: Tracepoints | None = None
        self._frame: Frame | None = None
        self._moved, self._ids_before, self._counted = False, 0, 0
        self._upkeep_s = -np.inf

    @property
    def state(self) -> State:
        seeing: State = "watching" if self.traffic.scene.patterns else "learning"
        return self._check.fault or ("moved" if self._moved else seeing)

    @property
    def is_opening(self) -> bool:
        """The tracker has only just started, and is holding its first seconds back."""
        return self._points is None

    def push(self, frame: Frame, unix: float) -> None:
        """`unix` is when the frame was taken, as near as is known."""
        frame, last = replace(frame, size=self._size), self._frame
        if last and frame.time > last.time + LONGEST_HOLE_S:
            self.interrupt()
        self._frame = frame
        if self._upkeep_s == -np.inf:
            self._start(frame.time)
        self._check.check(frame)
        if self._check.fault:
            self._coverage.stop(self._check.since_s)
            self._end_tracks()
        else:
            self._coverage.extend(frame.time, unix, self._moved)
            self._track(frame)
        if frame.time >= self._upkeep_s + UPKEEP_EVERY_S:
            self._do_upkeep(frame, unix)
        self._follow_scene()

    def interrupt(self) -> None:
        """No frame follows the last one directly."""
        if self._tracker:
            self._take(self._tracker.finish())
        self._coverage.stop()
        self._end_tracks()
        self._frame, self._check = None, PictureCheck()

    def finish(self) -> None:
        """After a recording's end: with no scene yet, learn one from what there was, as `analyze` would."""
        if not self.traffic.scene.patterns:
            self.active_scene.start_learning(self.stills, final=True)
            self._follow_scene()

    def _start(self, time_s: float) -> None:
        self.active_scene.reload()
        if self._bookmark.learning_since_s is None:
            self.active_scene.begin(LearningSchedule(time_s, settled=bool(self.active_scene.scene.patterns)))
            if not self.active_scene.scene.patterns:
                self._bookmark.learning_since_s, self._bookmark.reference = time_s, None
                self._save_bookmark()
        self._use_scene()

    def _track(self, frame: Frame) -> None:
        if self._tracker and self._points and self._view_check.disputes(frame, self._moved):
            self._take(self._tracker.finish())
            self._end_tracks()
        if not self._tracker:
            self._tracker = OnlineTracker(self._size, self._detector, self._refer_to_view(), lag_s=0)
            self._ids_before = self._bookmark.last_track_id
        tracker, passes = self._tracker, self._tracker.passes
        tracker.slowdown = self.slowdown
        self._take(tracker.push(frame))
        self.passes += tracker.passes - passes

    def _refer_to_view(self) -> View:
        scene = self.active_scene.scene
        picture = (scene.picture if scene.patterns else None) or self._bookmark.reference
        view = view_of(scene.model_copy(update={"picture": picture}), self._size)
        self._view_check.refer_to(view.picture)
        return view

    def _take(self, instants: list[Tracepoints]) -> None:
        for points in instants:
            points = self._points = replace(points, ids=points.ids + self._ids_before)
            if (newest := int(points.ids.max(initial=0))) > self._bookmark.last_track_id:
                self._bookmark.last_track_id = newest + RESERVED_IDS
                self._client.tell(CameraRecords.put_last_track_id, self._bookmark.last_track_id)
            if points.view_changed != self._moved:
                self._change_view(points)
            self._raise_alert(self.traffic.see(points, hold=self._view_check.doubted))

    def _change_view(self, points: Tracepoints) -> None:
        self._coverage.turn(points.time, points.view_changed)
        self.traffic.break_off()
        self.stills.clear()
        self._moved, self._counted = points.view_changed, self.traffic.vehicles
        if self._moved:
            self._own_schedule = self.active_scene.schedule
        self.active_scene.begin(
            LearningSchedule(points.time, moved=True) if self._moved else self._own_schedule
        )

    def _raise_alert(self, events: list[Event]) -> None:
        frame, points = self._frame, self._points
        if not (events and frame and points):
            return
        rows = [self.traffic.table(event) for event in events]
        self.traffic.store()  # so that the offender's path is there to be shown
        picture = frame.bgr()
        for event, row in zip(events, rows, strict=True):
            snapshot, source = snapshot_of(picture, frame.time, event, points), self._coverage.sources[-1]
            self.recorder.raise_alert(event, row, self.traffic.scene, source, frame.time, snapshot)
        self._client.tell(CameraRecords.put_sightings, self.traffic.sightings())  # only of what has sounded
        self._client.hurry()

    def _end_tracks(self) -> None:
        if self._tracker:
            self.traffic.break_off()
        self._tracker = self._points = None

    def _do_upkeep(self, frame: Frame, unix: float) -> None:
        jpeg, schedule = jpeg_of(frame.bgr()), self.active_scene.schedule
        offset = self._points.offset if self._points else np.zeros(2)
        boxes = live_boxes(self._points, self.traffic.incidents, frame.time) if self._points else []
        self._client.tell(
            CameraRecords.put_latest,
            jpeg,
            Latest(frame.time, unix, self._size, (offset[0], offset[1]), boxes),
        )
        if self._points:
            self._client.tell(CameraRecords.put_sightings, self.traffic.sightings())
            self.stills.offer(frame.time, jpeg, offset)
            schedule.watched_s += min(frame.time - self._upkeep_s, UPKEEP_EVERY_S + LONGEST_HOLE_S)
        self._upkeep_s = frame.time
        self._coverage.save()
        schedule.vehicles += self.traffic.vehicles - self._counted
        self._counted = self.traffic.vehicles
        if self._moved and not self.traffic.scene.patterns and schedule.watched_s >= NEW_VIEW_AFTER_S:
            self._bookmark.learning_since_s = frame.time
            self._adopt_view(None)
        if self.stills.enough:
            if not (self._moved or self._bookmark.reference or self.traffic.scene.picture):
                self._bookmark.reference = self.stills.clean()
                self._refer_to_view()
                self._save_bookmark()
            self.active_scene.start_learning(self.stills)
        self.active_scene.request_update()

    def _follow_scene(self) -> None:
        self.active_scene.apply_update()
        if (before := self._scene) is self.active_scene.scene:
            return
        if self.active_scene.scene.picture != before.picture and (before.patterns or self._moved):
            self._adopt_view(self.active_scene.scene.picture)
        self._use_scene()

    def _adopt_view(self, reference: str | None) -> None:
        """Track against another reference picture from the next frame on."""
        assert self._frame
        now_s = self._frame.time
        self.interrupt()
        self._moved, self._bookmark.reference = False, reference
        self._save_bookmark()
        self.stills.clear()
        self.active_scene.begin(LearningSchedule(now_s, settled=bool(self.active_scene.scene.patterns)))

    def _use_scene(self) -> None:
        self._scene = self.active_scene.scene
        self._raise_alert(self.traffic.use(resized(self._scene, self._size)))
        if self.active_scene.scene.patterns and self._bookmark.learning_since_s is not None:
            self.traffic.catch_up(self._bookmark.learning_since_s)
            self._bookmark.learning_since_s, self.active_scene.schedule.settled = None, True
            self._save_bookmark()

    def _save_bookmark(self) -> None:
        self._client.tell(CameraRecords.put_bookmark, replace(self._bookmark))
