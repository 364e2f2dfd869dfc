"""All that is kept of one camera on the run folder's machine. It outlasts the camera's move to another node."""

from collections.abc import Callable
from typing import Any

from lanewise.live.backend.alert_dispatcher import AlertDispatcher
from lanewise.live.backend.records import CameraRecords
from lanewise.live.backend.scene_store import SceneStore
from lanewise.live.backend.services import SiteServices
from lanewise.live.backend.status import Status
from lanewise.live.config.settings import CameraSettings
from lanewise.store.cameras import Camera


class CameraBackend:
    def __init__(self, camera: Camera, settings: CameraSettings, services: SiteServices) -> None:
        self.name, self.settings = camera.name, settings
        self.records, self.alerts = (
            CameraRecords(camera, settings.address.file, services),
            AlertDispatcher(camera, services),
        )
        scene_store = SceneStore(camera, services)
        self.status = Status(camera.name, scene_store, self.alerts, services.writer)
        self._parts = {
            type(part).__name__: part for part in (self.records, self.alerts, scene_store, self.status)
        }

    def serve(self, method: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
        """Call a method of one of its parts, such as `CameraRecords.recall`."""
        return method(self._parts[method.__qualname__.partition(".")[0]], *args, **kwargs)
