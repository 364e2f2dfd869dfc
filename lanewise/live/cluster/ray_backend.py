"""The `Backend` of a camera on another node: its calls wait in a queue until the run folder's machine collects them."""

import io
import logging
import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

from lanewise.footage import Source
from lanewise.incidents import Incident
from lanewise.live.backend.camera_backend import CameraBackend
from lanewise.live.backend.interface import Alert, Readings, ResumeState, TrafficUpdate
from lanewise.live.config.settings import CameraSettings
from lanewise.live.storage.files import Latest
from lanewise.store.health import State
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

    calls: list[Call] = field(default_factory=list)
    log: list[tuple[int, str]] = field(default_factory=list)
    ended: list[str] = field(default_factory=list)
    """Cameras that have made their last call."""
    closed: bool = False


class CallQueue(logging.Handler):
    """It takes the log too, so that none of it stays in Ray's files."""

    def __init__(self) -> None:
        super().__init__()
        self.urgent, self.calls, self.scenes = threading.Event(), deque[Call](), dict[str, Scene]()
        self.ahead_s = deque([-float("inf")], COMPARED)
        self._log, self._tickets, self._asked = deque[tuple[int, str]](), count(), dict[int, Future]()

    def emit(self, record: logging.LogRecord) -> None:
        self._log.append((record.levelno, self.format(record)))

    def ask(
        self, camera: str, method: Callable[Concatenate[CameraBackend, P], T], *args: P.args, **_: P.kwargs
    ) -> T:
        answer = self._asked[ticket := next(self._tickets)] = Future[T]()
        self.calls.append(Call(camera, method, args, ticket))
        self.urgent.set()
        return answer.result()

    def deliver(self, orders: Orders) -> None:
        self.ahead_s.append(orders.sent_unix - time.time())
        self.scenes |= orders.scenes
        for ticket, value in orders.answers.items():
            answer = self._asked.pop(ticket)
            (answer.set_exception if isinstance(value, Exception) else answer.set_result)(value)

    def collect(self, ended: list[str], closed: bool) -> Report:
        self.urgent.clear()
        return Report(drained(self.calls), drained(self._log), ended, closed)


class RayBackend:
    def __init__(self, settings: CameraSettings, queue: CallQueue) -> None:
        self._camera, self._target, self._queue = str(settings.name), settings.address.target, queue

    @property
    def scene(self) -> Scene:
        return self._queue.scenes[self._camera]

    def now_unix(self) -> float:
        return time.time() + max(self._queue.ahead_s.copy())

    def file(self) -> io.BufferedReader:
        read: Any = partial(self._queue.ask, self._camera)
        return io.BufferedReader(_RemoteFile(self._target, partial(read, _read_file)), PIECE_BYTES)

    def resume(self) -> ResumeState:
        return self._queue.ask(self._camera, CameraBackend.resume)

    def enter(self, state: State, detail: str, at_unix: float) -> None:
        self._tell(CameraBackend.enter, state, detail, at_unix)

    def report(self, readings: Readings) -> None:
        self._tell(CameraBackend.report, readings)

    def reserve_ids(self, last_track_id: int) -> None:
        self._tell(CameraBackend.reserve_ids, last_track_id)

    def put_source(self, source: Source) -> None:
        self._tell(CameraBackend.put_source, source)

    def put_latest(self, jpeg: bytes, latest: Latest, state: State) -> None:
        self._tell(CameraBackend.put_latest, jpeg, latest, state)

    def put_traffic(self, update: TrafficUpdate) -> None:
        self._tell(CameraBackend.put_traffic, update)

    def put_incidents(self, incidents: Sequence[Incident]) -> None:
        self._tell(CameraBackend.put_incidents, incidents)

    def raise_alert(self, alert: Alert) -> None:
        self._tell(CameraBackend.raise_alert, alert)
        self._queue.urgent.set()

    def keep_clip(self, event_id: str, span_s: tuple[float, float], mp4: bytes) -> None:
        self._tell(CameraBackend.keep_clip, event_id, span_s, mp4)

    def finish(self) -> None:
        self._tell(CameraBackend.finish)

    def _tell(
        self, method: Callable[Concatenate[CameraBackend, P], None], *args: P.args, **_: P.kwargs
    ) -> None:
        self._queue.calls.append(Call(self._camera, method, args))


def _read_file(backend: CameraBackend, offset: int, size: int) -> tuple[bytes, int]:
    """A piece of the file that the camera replays, and the file's length."""
    with Path(backend.file()).open("rb") as stream:
        stream.seek(offset)
        return stream.read(size), stream.seek(0, io.SEEK_END)


class _RemoteFile(io.RawIOBase):
    def __init__(self, name: str, read: Callable[[int, int], Any]) -> None:
        self.name, self._read, self._offset = name, read, 0

    def readable(self) -> bool:
        return True

    seekable = readable

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self._offset = offset + (self._read(0, 0)[1] if whence == io.SEEK_END else self._offset * whence)
        return self._offset

    def readinto(self, buffer: Any) -> int:
        piece, _ = self._read(self._offset, len(buffer))
        buffer[: len(piece)] = piece
        self._offset += len(piece)
        return len(piece)


def drained(queue: deque) -> list:
    """Other threads may go on adding to it."""
    return [queue.popleft() for _ in range(len(queue))]
