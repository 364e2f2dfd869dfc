"""The run folder's end of one `CameraWorker`.

A worker's records count only once they are collected here. So one that has been given up for lost can double
nothing, even if it lives on behind a broken network.
"""

import logging
import threading
import time
from collections import deque
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import ray
from ray.util.scheduling_strategies import NodeAffinitySchedulingStrategy

from lanewise.cluster.model import Model
from lanewise.live.backend.camera_backend import CameraBackend
from lanewise.live.cluster.actor import CameraWorker
from lanewise.live.cluster.ray_backend import Call, Orders, Report, drained
from lanewise.live.config.settings import CameraSettings
from patterns.scene.model import Scene

log = logging.getLogger(__name__)

#: A worker answers twice a second, and is lost after this much silence. Ray itself takes 15 s to notice a
#: node that refuses connections, and 65 s for one that has lost power.
SILENT_S = 10

_Actor = ray.remote(CameraWorker)


class Link(threading.Thread):
    """The thread ends when the worker has closed, or is lost."""

    def __init__(self, node_id: str, host: str, model: Model, backends: Mapping[str, CameraBackend]) -> None:
        super().__init__(name=host, daemon=True)
        self.host, self.ready, self.closing = host, False, False
        self.cause = "it has ended"
        """Why it is lost."""
        self.heard_unix = time.time()
        self.cameras: set[str] = set()
        self.to_start, self.to_dismiss, self.ended = deque[CameraSettings](), deque[str](), deque[str]()
        self._node_id, self._model, self._backends = node_id, model, backends

    def run(self) -> None:
        # It reserves no CPU, so that a camera never waits behind recordings for a place to resume.
        place = NodeAffinitySchedulingStrategy(self._node_id, soft=False)
        worker: Any = _Actor.options(num_cpus=0, scheduling_strategy=place).remote()
        try:
            self._answer(worker.prepare.remote(self._model), float("inf"))
            self.ready = True
            self._exchange(worker)
        except TimeoutError:
            self.cause = f"it has not answered for {SILENT_S} s"
        except ray.exceptions.RayError as error:
            # Ray wraps a cause in tracebacks. A worker that is not ready yet has been told no address.
            self.cause = "it cannot be reached" if self.ready else str(error).strip().rpartition("\n")[2]
        finally:
            self.ready = False
            with suppress(ray.exceptions.RayError):
                ray.kill(worker)

    def _exchange(self, worker: Any) -> None:
        report, answers, sent = Report([], [], [], False), dict[int, Any](), dict[str, Scene]()
        while not report.closed:
            start = drained(self.to_start)
            scenes = {name: self._backends[name].scene for name in self.cameras.copy()}
            changed = {name: scene for name, scene in scenes.items() if scene is not sent.get(name)}
            orders = Orders(time.time(), answers, changed, start, drained(self.to_dismiss), self.closing)
            report = self._answer(worker.exchange.remote(orders), SILENT_S)
            self.heard_unix, sent = time.time(), scenes
            for level, line in report.log:
                log.log(level, "%s", line)
            served = [(call.ticket, self._serve(call)) for call in report.calls]
            answers = {ticket: answer for ticket, answer in served if ticket is not None}
            self.ended += report.ended

    def _answer(self, pending: Any, patience_s: float) -> Any:
        """Seconds are counted off one by one, so that a pause of this machine is not taken for the node's."""
        while patience_s > 0 and (self.ready or not self.closing):
            with suppress(ray.exceptions.GetTimeoutError):
                return ray.get(pending, timeout=1)
            patience_s -= 1
        raise TimeoutError

    def _serve(self, call: Call) -> Any:
        try:
            return call.method(self._backends[call.camera], *call.args)
        except Exception as error:
            if call.ticket is None:
                log.exception("%s: a record could not be kept.", call.camera)
            return error
