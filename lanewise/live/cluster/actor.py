"""A process on a node that watches some of the cameras. It is a Ray actor, and keeps nothing of its own."""

import logging
import threading
import time

from lanewise.cluster.model import Model
from lanewise.live.cluster.ray_backend import CallQueue, Orders, RayBackend, Report
from lanewise.live.workers.camera_group import TICK_S, TIDY_EVERY_S, CameraGroup, release_free_memory
from lanewise.live.workers.warm_up import warm_up


class CameraWorker:
    """Addresses reach it only in `Orders`: Ray would keep and show what an actor is created with."""

    def prepare(self, model: Model) -> None:
        self._call_queue, log = CallQueue(), logging.getLogger("lanewise")
        log.addHandler(self._call_queue)
        log.setLevel(logging.INFO)
        log.propagate = False
        detector = model.load()
        warm_up(detector)
        self._group = CameraGroup(detector)
        self._closing = threading.Thread(target=self._group.close, daemon=True)
        self._ticked_s = self._tidied_s = time.monotonic()

    def exchange(self, orders: Orders) -> Report:
        """Returns at the next tick, or as soon as a camera has something urgent."""
        group, call_queue = self._group, self._call_queue
        call_queue.deliver(orders)
        for settings in orders.start:
            group.add(settings, RayBackend(settings, call_queue))
        for name in group.cameras.keys() & orders.dismiss:
            group.cameras[name].stopping.set()
        if orders.close and not self._closing.ident:
            self._closing.start()
        call_queue.urgent.wait(max(self._ticked_s + TICK_S - time.monotonic(), 0))
        before, now_s = set(group.cameras), time.monotonic()
        if now_s >= self._ticked_s + TICK_S:
            self._ticked_s = now_s
            group.tick()
        if now_s >= self._tidied_s + TIDY_EVERY_S:
            self._tidied_s = now_s
            release_free_memory()
        return call_queue.collect(
            list(before - group.cameras.keys()), orders.close and not self._closing.is_alive()
        )
