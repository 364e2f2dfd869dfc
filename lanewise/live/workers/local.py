"""Who runs a site's cameras: by default, this process."""

from collections.abc import Sequence
from typing import Protocol

from lanewise.live.backend.camera_backend import CameraBackend
from lanewise.live.workers.camera_group import CameraGroup
from lanewise.live.workers.warm_up import warm_up
from vision import Detector


class Workers(Protocol):
    def start(self, backends: Sequence[CameraBackend], detector: Detector) -> None: ...

    def tick(self) -> bool:
        """Called every `TICK_S`. Returns whether any camera has yet to end."""

    def problems(self) -> list[str]: ...

    def close(self) -> None:
        """Stop the cameras. Once it returns, the backends have all that will come."""


class LocalWorkers:
    def start(self, backends: Sequence[CameraBackend], detector: Detector) -> None:
        warm_up(detector)
        self._group = CameraGroup(detector)
        for backend in backends:
            self._group.add(backend.settings, backend)

    def tick(self) -> bool:
        self._group.tick()
        return bool(self._group.cameras)

    def problems(self) -> list[str]:
        return []

    def close(self) -> None:
        self._group.close()
