"""A camera's scene.json: read whenever it changes, written once when it is learned, and never replaced."""

import logging
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from lanewise.live.files import PROPOSED_SCENE
from lanewise.live.learner import Lesson
from lanewise.live.run import Run
from lanewise.live.stills import Stills
from lanewise.scene_file import SCENE, load_scene, save_scene
from lanewise.scene_view import decode_picture
from lanewise.store.cameras import Camera
from patterns.edit import resized
from patterns.scene import Scene
from tracepoints.errors import InputError

log = logging.getLogger(__name__)

#: A view is first learned after this many vehicles and seconds, which is a cycle of most traffic lights.
#: Until its scene settles, it is learned again after this many times the vehicles.
FIRST_VEHICLES, FIRST_S, RETRY_FACTOR = 40, 90.0, 1.4
#: A scene in use is checked against the traffic after this many vehicles, then after this many times more,
#: but at least daily.
CHECK_VEHICLES, CHECK_FACTOR, CHECK_EVERY_S = 200, 4, 86400.0


@dataclass
class Course:
    """The traffic of one view, and when it is next learned from."""

    since_s: float
    moved: bool = False
    vehicles: int = 0
    watched_s: float = 0.0
    tried_vehicles: int = 0
    tried_s: float = 0.0
    settled: bool = False

    @property
    def wanted(self) -> int:
        least, factor = (CHECK_VEHICLES, CHECK_FACTOR) if self.settled else (FIRST_VEHICLES, RETRY_FACTOR)
        return max(least, round(self.tried_vehicles * factor))

    @property
    def outlook(self) -> str:
        if self.vehicles < self.wanted:
            return f"{self.wanted - self.vehicles} more are needed"
        return (
            "lanes are being learned" if self.progress >= 1 else f"{FIRST_S - self.watched_s:.0f} s are left"
        )

    @property
    def progress(self) -> float:
        """It is due at 1."""
        daily = (
            self.watched_s >= self.tried_s + CHECK_EVERY_S
            and self.vehicles >= self.tried_vehicles + FIRST_VEHICLES
        )
        return 1.0 if daily else min(self.vehicles / self.wanted, self.watched_s / FIRST_S, 1)


class SceneKeeper:
    def __init__(self, camera: Camera, north_deg: float, course: Course, run: Run) -> None:
        self.scene = Scene(north_deg=north_deg)
        """It has no patterns until they are learned."""
        self.course = course
        self.problem: str | None = None
        self._camera, self._run = camera, run
        self._path = run.folder / camera.folder / SCENE
        self._stamp: tuple[int, ...] | None = None
        self._lesson: Future[Scene | None] | None = None
        self._asked: tuple[object, int] = None, 0

    @property
    def proposal(self) -> Path:
        return self._path.with_name(PROPOSED_SCENE)

    def reload(self) -> bool:
        """Whether the file holds another scene than before. If it cannot be used, the last one stays."""
        stamp = None
        with suppress(OSError):
            status = self._path.stat()
            stamp = status.st_mtime_ns, status.st_size, status.st_ino
        if stamp == self._stamp:
            return False
        self._stamp = stamp
        try:
            scene = load_scene(self._path)
            decode_picture(scene)
        except (InputError, OSError) as error:
            outcome = "The last good scene stays in use" if self.scene.patterns else "No scene is in use"
            self.problem = f"{outcome}, since {error}."
            return False
        changed, self.scene, self.problem = scene != self.scene, scene, None
        return changed

    def begin(self, course: Course) -> None:
        """What is being learned from the earlier course no longer applies."""
        self.course, self._lesson = course, None

    def study(self, stills: Stills, final: bool = False) -> None:
        """Start a lesson if one is due, and save what the last one gave. A `final` one is waited for."""
        camera, course = self._camera, self.course
        if final or (not self._lesson and course.progress >= 1):
            if self.scene.patterns and not course.moved:
                scene = resized(self.scene, camera.frame_size)
            elif course.moved:
                notices = ["The camera has moved. These are the lanes of its new view."]
                scene = Scene(north_deg=self.scene.north_deg, picture=stills.clean(), notices=notices)
            else:
                scene = resized(self.scene, camera.frame_size).model_copy(
                    update={"picture": stills.clean(), "notices": []}
                )
            self._lesson = self._run.learner.submit(
                Lesson(self._run.folder, camera.name, course.since_s, course.moved, scene, final)
            )
            self._asked = self._stamp, course.vehicles
        if self._lesson and (final or self._lesson.done()):
            lesson, self._lesson = self._lesson, None
            if self._asked[0] == self._stamp:  # else the user has edited since, and it is asked again
                course.tried_vehicles, course.tried_s = self._asked[1], course.watched_s
                self._save(lesson)

    def _save(self, lesson: Future[Scene | None]) -> None:
        try:
            if scene := lesson.result():
                # A file that cannot be read may be someone's unfinished edit.
                first = not (
                    self.scene.patterns or self.course.moved or (self.problem and self._path.exists())
                )
                save_scene(scene, self._path if first else self.proposal)
                self.course.settled = True
                log.info(
                    "%s: %s",
                    self._camera.name,
                    f"learned {len(scene.patterns)} patterns"
                    if first
                    else f"a new scene is proposed in {self.proposal}",
                )
        except Exception as error:
            log.warning("%s: learning failed, and will be tried again: %s", self._camera.name, error)
