"""The scene that a camera judges by, and when its traffic is learned from."""

import time
from concurrent.futures import Future, wait
from dataclasses import dataclass

from lanewise.live.backend.client import BackendClient
from lanewise.live.backend.scene_store import SceneStore, SceneUpdate, Stamp
from lanewise.live.camera.stills import Stills
from patterns.edit import resized
from patterns.scene.model import Scene
from vision.pictures import Size

#: A view is first learned after this many vehicles and seconds, which is a cycle of most traffic lights.
#: Until its scene settles, it is learned again after this many times the vehicles.
FIRST_VEHICLES, FIRST_S, RETRY_FACTOR = 40, 90.0, 1.4
#: A scene in use is checked against the traffic after this many vehicles, then after this many times more,
#: but at least daily.
CHECK_VEHICLES, CHECK_FACTOR, CHECK_EVERY_S = 200, 4, 86400.0
#: How often a wait for a learning job looks whether it is over.
POLL_S = 0.05


@dataclass
class LearningSchedule:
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
            "patterns are being learned"
            if self.progress >= 1
            else f"{FIRST_S - self.watched_s:.0f} s are left"
        )

    @property
    def progress(self) -> float:
        """It is due at 1."""
        daily = (
            self.watched_s >= self.tried_s + CHECK_EVERY_S
            and self.vehicles >= self.tried_vehicles + FIRST_VEHICLES
        )
        return 1.0 if daily else min(self.vehicles / self.wanted, self.watched_s / FIRST_S, 1)


class ActiveScene:
    def __init__(
        self, size: Size, north_deg: float, schedule: LearningSchedule, client: BackendClient
    ) -> None:
        self.scene = Scene(north_deg=north_deg)
        """It has no patterns until they are learned."""
        self.schedule = schedule
        self.problem: str | None = None
        self._size, self._client = size, client
        self._stamp: Stamp = None
        self._scene_update: Future[SceneUpdate] | None = None
        self._learned_vehicles: int | None = None
        """How many had passed when the learning job that is under way began."""
        client.tell(SceneStore.drop_job)

    def request_update(self) -> None:
        """Ask whether scene.json has changed, or a learning job has ended. `apply_update` takes the answer."""
        self._scene_update = self._scene_update or self._client.ask(SceneStore.scene_update, self._stamp)

    def apply_update(self) -> None:
        """If the file cannot be used, the last scene stays."""
        if not (self._scene_update and self._scene_update.done()):
            return
        scene_update, self._scene_update = self._scene_update.result(), None
        self._stamp = scene_update.stamp
        if scene_update.scene:
            self.scene, self.problem = (
                self.scene if scene_update.scene == self.scene else scene_update.scene,
                None,
            )
        elif scene_update.error:
            outcome = "The last good scene stays in use" if self.scene.patterns else "No scene is in use"
            self.problem = f"{outcome}, since {scene_update.error}."
        if scene_update.outcome and self._learned_vehicles is not None:
            schedule = self.schedule
            if scene_update.outcome != "outdated":  # else it is asked again
                schedule.tried_vehicles, schedule.tried_s = self._learned_vehicles, schedule.watched_s
            schedule.settled |= scene_update.outcome == "saved"
            self._learned_vehicles = None

    def reload(self) -> None:
        """Enquire, and wait to hear."""
        self.request_update()
        self._client.hurry()
        wait([self._scene_update] if self._scene_update else [])
        self.apply_update()

    def begin(self, schedule: LearningSchedule) -> None:
        """What is being learned from the earlier course no longer applies."""
        self.schedule, self._learned_vehicles = schedule, None
        self._client.tell(SceneStore.drop_job)

    def start_learning(self, stills: Stills, final: bool = False) -> None:
        """Start a learning job if one is due. A `final` one is waited for."""
        schedule = self.schedule
        if final:
            self.reload()  # so that the end of an earlier learning job is not taken for this one's
        elif self._learned_vehicles is not None or schedule.progress < 1:
            return
        self._client.tell(
            SceneStore.start_learning,
            schedule.since_s,
            schedule.moved,
            self._given(stills),
            final,
            self._stamp,
        )
        self._learned_vehicles = schedule.vehicles
        while final and self._learned_vehicles is not None:
            time.sleep(POLL_S)
            self.reload()

    def _given(self, stills: Stills) -> Scene:
        """What a `LearningJob` starts from."""
        if self.schedule.moved:
            notices = ["The camera has moved. These are the patterns of its new view."]
            return Scene(north_deg=self.scene.north_deg, picture=stills.clean(), notices=notices)
        scene = resized(self.scene, self._size)
        return (
            scene if scene.patterns else scene.model_copy(update={"picture": stills.clean(), "notices": []})
        )
