"""A process on a node that watches some of the cameras. It is a Ray actor, and keeps nothing of its own."""

import logging
import threading
import time

from lanewise.cluster.model import Model
from lanewise.live.cluster.ray_backend import CallQueue, Orders, RayBackend, Report, drained
from lanewise.live.workers.camera_group import TICK_S, CameraGroup


class CameraWorker:
    """Addresses reach it only in `Orders`: Ray would keep and show what an actor is created with."""

    def prepare(self, model: Model) -> None:
        self._queue, log = CallQueue(), logging.getLogger("lanewise")
        log.addHandler(self._queue)
        log.setLevel(logging.INFO)
        log.propagate = False
        self._group, self._ticked_s = CameraGroup(), 0.0
        self._group.start([], model.load())
        self._closing = threading.Thread(target=self._group.close, daemon=True)

    def exchange(self, orders: Orders) -> Report:
        """Returns at the next tick, or as soon as a camera has something urgent."""
        group, queue = self._group, self._queue
        queue.ahead_s.append(orders.sent_unix - time.time())
        queue.scenes |= orders.scenes
        for ticket, value in orders.answers.items():
            answer = queue.asked.pop(ticket)
            (answer.set_exception if isinstance(value, Exception) else answer.set_result)(value)
        for settings in orders.start:
            group.add(settings, RayBackend(settings, queue))
        for name in group.cameras.keys() & orders.dismiss:
            group.cameras[name].stopping.set()
        if orders.close and not self._closing.ident:
            self._closing.start()
        queue.urgent.wait(max(self._ticked_s + TICK_S - time.monotonic(), 0))
        before, now_s = set(group.cameras), time.monotonic()
        if now_s >= self._ticked_s + TICK_S:
            self._ticked_s = now_s
            group.tick()
        closed = orders.close and not self._closing.is_alive()
        queue.urgent.clear()
        return Report(drained(queue.calls), drained(queue.log), [*before - {*group.cameras}], closed)
