"""The `Backend` of a camera on another node: its calls wait in a queue until the run folder's machine collects them."""

import io
import logging
import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import count
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

from lanewise.live.backend.camera_backend import CameraBackend
from lanewise.live.backend.interface import ResumeState
from lanewise.live.config.settings import CameraSettings
from patterns.scene.model import Scene

#: A file that is replayed is fetched this much at a time.
PIECE_BYTES = 2**20
#: The clocks are compared over this many exchanges, and the one that travelled fastest is believed.
COMPARED = 20

P = ParamSpec("P")
T = TypeVar("T")


@dataclass(frozen=True)
class Call:
    camera: str
    method: Callable[..., Any]
    """It takes the camera's `CameraBackend` first."""
    args: tuple
    ticket: int | None = None
    """Set if an answer is wanted."""


@dataclass
class Orders:
    """From the run folder's machine."""

    sent_unix: float
    answers: dict[int, Any]
    """By ticket. An exception is raised in whoever asked."""
    scenes: dict[str, Scene]
    """Those that have changed, by camera."""
    start: list[CameraSettings]
    dismiss: list[str]
    close: bool


@dataclass(frozen=True)
class Report:
    """To the run folder's machine."""

    calls: list[Call]
    log: list[tuple[int, str]]
    ended: list[str]
    """Cameras that have made their last call."""
    closed: bool


class CallQueue(logging.Handler):
    """It takes the log too, so that none of it stays in Ray's files."""

    def __init__(self) -> None:
        super().__init__()
        self.urgent, self.calls, self.scenes = threading.Event(), deque[Call](), dict[str, Scene]()
        self.ahead_s = deque([-float("inf")], COMPARED)
        self.log, self._tickets, self.asked = deque[tuple[int, str]](), count(), dict[int, Future]()

    def emit(self, record: logging.LogRecord) -> None:
        self.log.append((record.levelno, self.format(record)))

    def ask(self, camera: str, method: Callable[..., T], *args: Any) -> T:
        answer = self.asked[ticket := next(self._tickets)] = Future[T]()
        self.calls.append(Call(camera, method, args, ticket))
        self.urgent.set()
        return answer.result()


def _queued(method: Callable[Concatenate[CameraBackend, P], None]) -> Callable[Concatenate[Any, P], None]:
    """A method of `RayBackend` with the signature of the one that it stands for."""

    def call(backend: "RayBackend", /, *args: P.args, **_: P.kwargs) -> None:
        backend.queue.calls.append(Call(backend.camera, method, args))
        if method is CameraBackend.raise_alert:
            backend.queue.urgent.set()

    return call


class RayBackend:
    enter = _queued(CameraBackend.enter)
    report = _queued(CameraBackend.report)
    reserve_ids = _queued(CameraBackend.reserve_ids)
    put_source = _queued(CameraBackend.put_source)
    put_latest = _queued(CameraBackend.put_latest)
    put_traffic = _queued(CameraBackend.put_traffic)
    put_incidents = _queued(CameraBackend.put_incidents)
    raise_alert = _queued(CameraBackend.raise_alert)
    keep_clip = _queued(CameraBackend.keep_clip)
    finish = _queued(CameraBackend.finish)

    def __init__(self, settings: CameraSettings, queue: CallQueue) -> None:
        self.camera, self._target, self.queue = str(settings.name), settings.address.target, queue

    @property
    def scene(self) -> Scene:
        return self.queue.scenes[self.camera]

    def now_unix(self) -> float:
        return time.time() + max(self.queue.ahead_s.copy())

    def file(self) -> "_RemoteFile":
        return _RemoteFile(self._target, partial(self.queue.ask, self.camera, _read_file))

    def resume(self) -> ResumeState:
        return self.queue.ask(self.camera, CameraBackend.resume)


def _read_file(backend: CameraBackend, number: int) -> tuple[bytes, int]:
    """A piece of the file that the camera replays, and the file's length."""
    with Path(backend.file()).open("rb") as stream:
        stream.seek(number * PIECE_BYTES)
        return stream.read(PIECE_BYTES), stream.seek(0, io.SEEK_END)


class _RemoteFile:
    def __init__(self, name: str, fetch: Callable[[int], Any]) -> None:
        self.name, self._fetch, self._offset = name, lru_cache(2)(fetch), 0

    def seek(self, offset: int = 0, whence: int = io.SEEK_CUR) -> int:
        self._offset = offset + (0, self._offset, self._fetch(0)[1] if whence == io.SEEK_END else 0)[whence]
        return self._offset

    tell = seek

    def read(self, size: int) -> bytes:
        number, start = divmod(self._offset, PIECE_BYTES)
        self._offset += len(content := self._fetch(number)[0][start : start + size])
        return content


def drained(queue: deque) -> list:
    """Other threads may go on adding to it."""
    return [queue.popleft() for _ in range(len(queue))]
