"""`watch --cluster`: which worker on which node has each camera."""

import logging
import math
import threading
import time
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

import ray

from lanewise.cluster.model import Model
from lanewise.live.backend.camera_backend import CameraBackend
from lanewise.live.backend.interface import Readings
from lanewise.live.camera.load_control import NOTICEABLE_SLOWDOWN
from lanewise.live.cluster.link import SILENT_S, Link
from lanewise.live.cluster.ray_backend import drained
from lanewise.live.config.settings import Site
from lanewise.live.workers.camera_group import CORES_PER_GROUP, HANG_UP_S
from lanewise.live.workers.warm_up import warm_up
from tracepoints.errors import InputError
from vision import Detector

log = logging.getLogger(__name__)

#: How often the nodes are listed, and how long a place stays empty after its worker failed.
LIST_EVERY_S, RESTART_S = 3.0, 15.0
#: At the start, cameras wait this long after the first worker is ready for the others, so that they spread.
GATHER_S = 60.0
#: A move costs a camera some seconds, so an overloaded worker gives up one this often at most.
MOVE_EVERY_S = 30.0
#: At a stop, workers get this long to finish their clips.
CLIPS_S = 60.0

#: A node's id, and the number of a worker on it.
Place = tuple[str, int]


class Cluster:
    """A `Workers`. Workers are started on every node beforehand, so that a camera resumes without loading a model."""

    def __init__(self, site: Site) -> None:
        if device := next((camera for camera in site.cameras if camera.address.is_device), None):
            raise InputError(f"{device.name} is a device of this machine; watch it without --cluster")
        self._model_name = site.model
        self._links: dict[Place, Link] = {}
        self._failed: dict[Place, tuple[float, str]] = {}
        self._nodes, self._closed = _nodes(), threading.Event()
        if not self._nodes:
            raise InputError("no node of the cluster has a CPU")
        self._gathered_s, self._moved_s = math.inf, time.monotonic()
        self._moving: set[str] = set()

    def start(self, backends: Sequence[CameraBackend], detector: Detector) -> None:
        self._backends = {backend.name: backend for backend in backends}
        self._model = Model.of(self._model_name, detector)
        self._waiting = list(self._backends)
        threading.Thread(target=self._list_nodes, daemon=True).start()
        self._start_workers()
        warm_up(replace(detector, network=None))  # for suppressions, and a first scene's past traffic

    def tick(self) -> bool:
        for place, link in list(self._links.items()):
            self._apply_update(place, link)
        if not self._links and self._gathered_s == math.inf:
            raise InputError(f"no node can watch cameras. {self.problems()[0]}")
        self._start_workers()
        ready, now_s = {place: link for place, link in self._links.items() if link.ready}, time.monotonic()
        if ready:
            self._gathered_s = min(self._gathered_s, now_s + GATHER_S * (len(ready) < len(self._links)))
        if ready and now_s >= self._gathered_s:
            self._place(ready)
            if now_s >= self._moved_s + MOVE_EVERY_S:
                self._relieve(list(ready.values()))
        return bool(self._waiting) or any(link.cameras for link in self._links.values())

    def problems(self) -> list[str]:
        """Of the nodes that Ray still lists. They are read from other threads."""
        nodes = self._nodes
        return [text for (node, _), (_, text) in sorted(self._failed.copy().items()) if node in nodes]

    def close(self) -> None:
        self._closed.set()
        for link in self._links.values():
            link.closing = True
        until_s = time.monotonic() + HANG_UP_S + SILENT_S + CLIPS_S
        for link in self._links.values():
            link.join(max(until_s - time.monotonic(), 0))

    def _list_nodes(self) -> None:
        """In a thread, since it waits for as long as the head is away."""
        while not self._closed.wait(LIST_EVERY_S):
            with suppress(ray.exceptions.RayError):
                self._nodes = _nodes()

    def _start_workers(self) -> None:
        """One worker to each node in turn, and at most one more than there are cameras."""
        nodes = self._nodes
        counts = {node: math.ceil(nodes[node]["Resources"]["CPU"] / CORES_PER_GROUP) for node in nodes}
        turns = sorted((number, node) for node, count in counts.items() for number in range(count))
        for number, node in turns[: len(self._backends) + 1]:
            failed_s, _ = self._failed.get((node, number), (-math.inf, ""))
            if (node, number) not in self._links and time.monotonic() >= failed_s + RESTART_S:
                link = Link(node, nodes[node]["NodeManagerAddress"], self._model, self._backends)
                self._links[node, number] = link
                link.start()

    def _apply_update(self, place: Place, link: Link) -> None:
        lost = not link.is_alive()
        for name in drained(link.ended):
            link.cameras.remove(name)
            if name in self._moving:
                self._waiting.append(name)
        if link.ready:
            self._failed.pop(place, None)
        if lost:
            del self._links[place]
            self._failed[place] = time.monotonic(), f"The node {link.host} is out of use: {link.cause}."
            for name in sorted(link.cameras):
                self._backends[name].report(Readings())
                self._backends[name].enter("offline", f"Its node, {link.host}, was lost.", link.heard_unix)
                self._waiting.append(name)

    def _place(self, ready: dict[Place, Link]) -> None:
        on_node = Counter(node for (node, _), link in ready.items() for _ in link.cameras)
        for name in self._waiting:
            place = min(ready, key=lambda each: (len(ready[each].cameras), on_node[each[0]]))
            ready[place].cameras.add(name)
            ready[place].to_start.append(self._backends[name].settings)
            on_node[place[0]] += 1
            self._moving.discard(name)
            log.info("%s: on the node %s (%s)", name, ready[place].host, place[0][:8])
        self._waiting = []

    def _relieve(self, ready: list[Link]) -> None:
        """So that a node that joins, or comes back, is used if it is needed."""
        self._moved_s, by_load = time.monotonic(), sorted(ready, key=lambda link: len(link.cameras))
        for emptier, fuller in zip(by_load, reversed(by_load), strict=True):
            slowdown = max((self._backends[name].readings.slowdown for name in fuller.cameras), default=1)
            if len(fuller.cameras) > len(emptier.cameras) + 1 and slowdown >= NOTICEABLE_SLOWDOWN:
                self._moving.add(name := max(fuller.cameras))
                fuller.to_dismiss.append(name)


def _nodes() -> dict[str, dict[str, Any]]:
    """A node that was started with no CPUs takes no cameras."""
    return {node["NodeID"]: node for node in ray.nodes() if node["Alive"] and node["Resources"].get("CPU")}
