"""The cameras of one process, which share a detector and a pace."""

import ctypes
import platform
import sys
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

import cv2

from lanewise.live.backend.camera_backend import CameraBackend
from lanewise.live.backend.interface import Backend
from lanewise.live.camera.clips import Clips
from lanewise.live.camera.live_camera import LiveCamera
from lanewise.live.camera.load_control import next_slowdown, opening_slowdown
from lanewise.live.config.settings import CameraSettings
from lanewise.live.workers.warm_up import warm_up
from vision import Detector

#: How often the pace is set and readings are taken.
TICK_S = 0.5
#: How often disk and memory are tidied.
TIDY_EVERY_S = 120.0
#: One Python process keeps about this many cores busy, so a larger node of a cluster gets several camera groups.
CORES_PER_GROUP = 2
#: At a stop, cameras get this long to hang up.
HANG_UP_S = 6.0
#: A frame gives up the interpreter hundreds of times, and would wait up to 5 ms each time to get it back.
SWITCH_S = 0.0005


class CameraGroup:
    """The `Workers` of a site that has no cluster, and what each worker of a cluster runs."""

    def __init__(self) -> None:
        self.cameras: dict[str, LiveCamera] = {}
        """Those that have not ended."""
        self._encoder, self._slowdown, self._tidied_s = ThreadPoolExecutor(1, "encoder"), 1.0, 0.0

    def start(self, backends: Sequence[CameraBackend], detector: Detector) -> None:
        warm_up(detector)
        self._detector = detector
        for backend in backends:
            self.add(backend.settings, backend)

    def problems(self) -> list[str]:
        return []

    def add(self, settings: CameraSettings, backend: Backend) -> None:
        camera = LiveCamera(settings, backend, self._detector, Clips(backend, self._encoder))
        self.cameras[camera.name] = camera
        if len(self.cameras) > 1:
            cv2.setNumThreads(1)  # the cameras' own threads fill the cores
            sys.setswitchinterval(SWITCH_S)
        for each in self.cameras.values():
            each.opening_slowdown = opening_slowdown(len(self.cameras))
        camera.thread.start()

    def tick(self) -> bool:
        cameras = list(self.cameras.values())
        self.cameras = {camera.name: camera for camera in cameras if camera.thread.is_alive()}
        delays_s = [delay_s for camera in cameras if (delay_s := camera.delay_s(TICK_S)) is not None]
        self._slowdown = next_slowdown(self._slowdown, delays_s)
        for camera in cameras:
            camera.slowdown = self._slowdown
            camera.watch_over(TICK_S)
            camera.send_readings()
        # glibc gives each new thread another pool and shrinks none, so each reconnection would look like a leak.
        if time.monotonic() >= self._tidied_s + TIDY_EVERY_S and platform.libc_ver()[0] == "glibc":
            self._tidied_s = time.monotonic()
            ctypes.CDLL(None).malloc_trim(0)
        return bool(self.cameras)

    def close(self) -> None:
        cameras, until_s = list(self.cameras.values()), time.monotonic() + HANG_UP_S
        for camera in cameras:
            camera.stopping.set()
        for camera in cameras:
            camera.thread.join(max(until_s - time.monotonic(), 0))
        self._encoder.shutdown()
