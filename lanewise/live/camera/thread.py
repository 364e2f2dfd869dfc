"""One camera's thread: it connects, feeds the pipeline, and connects again whatever goes wrong."""

import logging
import threading
import time
import traceback
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import replace

import numpy as np

from lanewise.live.backend.client import BackendClient
from lanewise.live.backend.status import Readings, Status
from lanewise.live.camera.coverage import Coverage
from lanewise.live.camera.load_control import frame_slowdown
from lanewise.live.camera.pipeline import Pipeline
from lanewise.live.config.settings import CameraSettings
from lanewise.live.stream.feed import Feed
from lanewise.live.stream.opening import FeedError, LoginRefusedError
from lanewise.store.health import State
from vision import Detector, Frame

log = logging.getLogger(__name__)

#: The wait before connecting again doubles from the first figure to the second.
FIRST_RETRY_S, LONGEST_RETRY_S = 0.25, 2.0
#: Cameras lock an account after many wrong passwords, so those are tried less often.
LOGIN_RETRY_S = 5.0
#: A frame that has waited this long is skipped, unless none has been used for the second figure.
LATE_S, LONGEST_SKIP_S = 0.7, 0.3
#: Lag, the detection rate and skipping are reported over this long.
REPORTED_OVER_S = 5.0
#: A smaller slowdown changes no frame that is looked at.
NOTICEABLE_SLOWDOWN = 1.3
#: Optical flow cannot bridge frames further apart than this, on an average that gives each this weight.
SLOWEST_STEP_S, STEP_WEIGHT = 0.25, 0.1
DETAILS: dict[State, str] = {
    "black": "The picture is blank. Nothing is counted.",
    "frozen": "The picture does not change. Nothing is counted.",
    "moved": "It shows another view than its scene's. No rule applies until it returns or a new scene is accepted.",
}


class LiveCamera(threading.Thread):
    def __init__(
        self, settings: CameraSettings, client: BackendClient, detector: Detector, encoder: Executor
    ) -> None:
        super().__init__(name=settings.name, daemon=True)
        self.stopping = threading.Event()
        """Set it to end the thread."""
        self.slowdown = self.opening_slowdown = 1.0
        self.frames = self.skipped = self.connections = 0
        self.pipeline: Pipeline | None = None
        self._settings, self._client, self._detector, self._encoder = settings, client, detector, encoder
        self._state: tuple[State, str] = "connecting", ""
        self._skipped_s, self._step_s = -np.inf, 0.0
        #: For each recent frame: when it was done, how long after it arrived, its lag, and the detection passes so far.
        self._recent: deque[tuple[float, float, float, int]] = deque(maxlen=1000)

    def run(self) -> None:
        self._coverage, wait_s = Coverage(self._settings.zone, self._client), FIRST_RETRY_S
        while not self.stopping.is_set():
            began_s = time.monotonic()
            try:
                if self._follow():
                    return self._report("stopped", "The recording has ended.")
            except FeedError as error:
                self._report("offline", str(error))
                if self._settings.address.file:
                    return None
                wait_s = (
                    LOGIN_RETRY_S if isinstance(error, LoginRefusedError) else min(wait_s, LONGEST_RETRY_S)
                )
            except Exception as error:
                log.error("%s: %s", self.name, self._settings.address.scrubbed(traceback.format_exc()))
                self._report(
                    "offline", f"Lanewise failed on this camera ({type(error).__name__}); see its log."
                )
                self.pipeline, wait_s = None, LOGIN_RETRY_S
                self._coverage.stop()
                if self._settings.address.file:
                    return None
            if time.monotonic() - began_s > 5 * LOGIN_RETRY_S:  # it had been working
                wait_s = FIRST_RETRY_S
            self.stopping.wait(wait_s)
            wait_s *= 2
        return self._report("stopped", "")

    def delay_s(self, over_s: float) -> float | None:
        """How long frames have lately taken to get through, or None if there were none."""
        delays = [delay_s for _, delay_s, _, _ in self._frames_within(over_s)]
        return float(np.mean(delays)) if delays else None

    def send_readings(self) -> None:
        readings = Readings(
            slowdown=self.slowdown, frames=self.frames, skipped=self.skipped, connections=self.connections
        )
        if pipeline := self.pipeline:
            schedule = pipeline.active_scene.schedule
            readings = replace(
                readings,
                learned=1.0 if pipeline.traffic.scene.patterns else min(round(schedule.progress, 2), 0.99),
                outlook=f"No alerts yet: {schedule.vehicles} vehicles seen, and {schedule.outlook}.",
                problems=tuple(filter(None, (pipeline.active_scene.problem, *self._problems()))),
                vehicles=pipeline.traffic.vehicles,
                events=pipeline.recorder.raised.copy(),
            )
        if len(recent := self._frames_within(REPORTED_OVER_S)) > 1:
            (first_s, *_, first_passes), (last_s, *_, passes) = recent[0], recent[-1]
            lag_s = max(lag_s for done_s, _, lag_s, _ in recent if done_s >= last_s - 1)
            rate = max(passes - first_passes, 0) / max(last_s - first_s, 1)
            readings = replace(readings, lag_s=round(lag_s, 3), detection_hz=round(rate, 1))
        self._client.tell(Status.measure, readings)

    def _problems(self) -> Iterator[str]:
        if skipping := time.monotonic() - self._skipped_s < REPORTED_OVER_S:
            yield "Overloaded: frames are skipped to stay current."
        elif self.slowdown >= NOTICEABLE_SLOWDOWN:
            yield "Overloaded: road users are looked for less often."
        if self._step_s > SLOWEST_STEP_S and not skipping and self._state[0] != "offline":
            yield f"It sends under {1 / SLOWEST_STEP_S:.0f} frames a second, so fast traffic is lost."

    def _frames_within(self, seconds: float) -> list[tuple[float, float, float, int]]:
        since_s = time.monotonic() - seconds
        return [frame for frame in self._recent.copy() if frame[0] >= since_s]

    def _follow(self) -> bool:
        """One connection. Returns whether it was a recording that has ended."""
        address, client = self._settings.address, self._client
        source = client.source(address.target) if address.file else None
        with closing(Feed(self._settings, self.stopping, source)) as feed:
            start_s, missed_s = self._coverage.connect(client.now_unix(), address.file)
            used_s = last_s = -np.inf
            try:
                for frame in feed.frames(start_s, missed_s):
                    self._count(frame.time - last_s)
                    last_s = frame.time
                    if time.monotonic() - feed.arrived_s > LATE_S and frame.time < used_s + LONGEST_SKIP_S:
                        self.skipped, self._skipped_s = self.skipped + 1, time.monotonic()
                    else:
                        used_s = frame.time
                        self._use(frame, feed)
            finally:
                if self.pipeline:
                    self.pipeline.interrupt()
                    self.pipeline.recorder.cut_clips(feed.packet_buffer, np.inf)
        if self.stopping.is_set():
            return False
        if self.pipeline:
            self.pipeline.finish()
        elif not missed_s:
            raise FeedError("It has no frame that can be decoded.")
        return True

    def _count(self, step_s: float) -> None:
        self.frames += 1
        if step_s == np.inf:
            self.connections += 1
        else:
            self._step_s += (min(step_s, 1) - self._step_s) * STEP_WEIGHT

    def _use(self, frame: Frame, feed: Feed) -> None:
        if not self.pipeline:
            self.pipeline = Pipeline(
                frame.size,
                self._settings.north_deg,
                self._coverage,
                self._client,
                self._detector,
                self._encoder,
            )
        pipeline, taken_s = self.pipeline, feed.arrived_s - max(feed.newest_s - frame.time, 0)
        slowdown = max(self.slowdown, self.opening_slowdown * pipeline.is_opening)
        pipeline.slowdown = frame_slowdown(slowdown, time.monotonic() - feed.arrived_s)
        pipeline.push(frame, self._client.now_unix() - (time.monotonic() - taken_s))
        pipeline.recorder.cut_clips(feed.packet_buffer, frame.time)
        now_s = time.monotonic()
        self._recent.append((now_s, now_s - feed.arrived_s, now_s - taken_s, pipeline.passes))
        self._report(pipeline.state, DETAILS.get(pipeline.state, ""))

    def _report(self, state: State, detail: str) -> None:
        if (state, detail) != self._state:
            self._state = state, detail
            self.send_readings()
            self._client.tell(Status.enter, state, detail, self._client.now_unix())
