"""A camera's scene.json: read whenever it changes, written once when it is learned, and never replaced."""

import logging
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from lanewise.live.backend.services import SiteServices
from lanewise.live.learning.pool import LearningJob
from lanewise.live.storage.files import PROPOSED_SCENE
from lanewise.scenes.file import SCENE, load_scene, save_scene
from lanewise.scenes.picture import decode_picture
from lanewise.store.cameras import Camera
from patterns.scene.model import Scene
from tracepoints.errors import InputError

log = logging.getLogger(__name__)

#: What tells one version of the file from another. It is None while there is no file.
Stamp = tuple[int, ...] | None
#: How a learning job ended. It is `outdated` if the user has edited the scene meanwhile.
Outcome = Literal["saved", "nothing", "outdated"]


@dataclass(frozen=True)
class SceneUpdate:
    stamp: Stamp
    scene: Scene | None = None
    """Only if the file has changed, and can be used."""
    error: str | None = None
    """Why a changed file cannot be."""
    outcome: Outcome | None = None


class SceneStore:
    def __init__(self, camera: Camera, services: SiteServices) -> None:
        self.path = services.folder / camera.folder / SCENE
        self.proposal = self.path.with_name(PROPOSED_SCENE)
        self._name, self._services = camera.name, services
        self._job: tuple[Future[Scene | None], Stamp, bool] | None = None

    def scene_update(self, known: Stamp) -> SceneUpdate:
        """For a camera that last heard of that version. What a finished learning job gave is saved first."""
        outcome = self._finish_job()
        if (stamp := self._stamp()) == known:
            return SceneUpdate(stamp, outcome=outcome)
        try:
            scene = load_scene(self.path)
            decode_picture(scene)
        except (InputError, OSError) as error:
            return SceneUpdate(stamp, error=str(error), outcome=outcome)
        return SceneUpdate(stamp, scene, outcome=outcome)

    def start_learning(self, since_s: float, moved: bool, scene: Scene, final: bool, known: Stamp) -> None:
        """Start a `LearningJob`."""
        self.drop_job()
        job = LearningJob(self._services.folder, self._name, since_s, moved, scene, final)
        self._job = self._services.learning_pool.submit(job), known, not (scene.patterns or moved)

    def drop_job(self) -> None:
        if self._job:
            self._job[0].cancel()
        self._job = None

    def _finish_job(self) -> Outcome | None:
        if not (self._job and self._job[0].done()):
            return None
        (job, known, first), self._job = self._job, None
        if known != self._stamp():
            return "outdated"
        try:
            if scene := job.result():
                self._save(scene, first and not self._is_broken())
                return "saved"
        except Exception as error:
            log.warning("%s: learning failed, and will be tried again: %s", self._name, error)
        return "nothing"

    def _save(self, scene: Scene, first: bool) -> None:
        save_scene(scene, self.path if first else self.proposal)
        if first:
            log.info("%s: learned %d patterns", self._name, len(scene.patterns))
        else:
            log.info("%s: a new scene is proposed in %s", self._name, self.proposal)

    def _is_broken(self) -> bool:
        """A file that cannot be read may be someone's unfinished edit."""
        return bool(self.scene_update(None).error)

    def _stamp(self) -> Stamp:
        with suppress(OSError):
            status = self.path.stat()
            return status.st_mtime_ns, status.st_size, status.st_ino
        return None
