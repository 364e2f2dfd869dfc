"""A `BackendClient` on another node: its calls wait in a queue until the run folder's machine collects them."""

import io
import logging
import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from lanewise.live.backend.client import BackendClient
from lanewise.live.backend.records import CameraRecords
from lanewise.live.config.settings import CameraSettings

#: A file that is replayed is fetched this much at a time.
PIECE_BYTES = 2**20
#: The clocks are compared over this many exchanges, and the one that travelled fastest is believed.
COMPARED = 20


@dataclass(frozen=True)
class Call:
    camera: str
    method: Callable[..., Any]
    args: tuple
    kwargs: dict[str, Any]
    ticket: int | None = None
    """Set if an answer is wanted."""


@dataclass
class Orders:
    """From the run folder's machine."""

    sent_unix: float = 0.0
    answers: dict[int, Any] = field(default_factory=dict)
    """By ticket. An exception is raised in whoever asked."""
    start: list[CameraSettings] = field(default_factory=list)
    dismiss: list[str] = field(default_factory=list)
    close: bool = False


@dataclass(frozen=True)
class Report:
    """To it."""

    calls: list[Call]
    log: list[tuple[int, str]]
    ended: list[str]
    """Cameras that have made their last call."""
    closed: bool


class CallQueue(logging.Handler):
    """It takes the log too, so that none of it stays in Ray's files."""

    def __init__(self) -> None:
        super().__init__()
        self.urgent = threading.Event()
        self._calls, self._log = deque[Call](), deque[tuple[int, str]]()
        self._tickets, self._asked = count(), dict[int, Future]()
        self._ahead_s = deque([-float("inf")], COMPARED)

    def emit(self, record: logging.LogRecord) -> None:
        self._log.append((record.levelno, self.format(record)))

    def post(self, camera: str, method: Any, args: tuple, kwargs: dict, answer: Future | None = None) -> None:
        ticket = None
        if answer:
            self._asked[ticket := next(self._tickets)] = answer
        self._calls.append(Call(camera, method, args, kwargs, ticket))

    def deliver(self, orders: Orders) -> None:
        self._ahead_s.append(orders.sent_unix - time.time())
        for ticket, value in orders.answers.items():
            answer = self._asked.pop(ticket)
            (answer.set_exception if isinstance(value, Exception) else answer.set_result)(value)

    def collect(self, ended: list[str], closed: bool) -> Report:
        self.urgent.clear()
        return Report(drained(self._calls), drained(self._log), ended, closed)

    def now_unix(self) -> float:
        return time.time() + max(self._ahead_s.copy())


class RemoteBackendClient(BackendClient):
    def __init__(self, camera: str, call_queue: CallQueue) -> None:
        self._camera, self._call_queue = camera, call_queue

    def tell(self, method: Callable[..., None], *args: Any, **kwargs: Any) -> None:
        self._call_queue.post(self._camera, method, args, kwargs)

    def ask(self, method: Callable[..., Any], *args: Any, **kwargs: Any) -> Future:
        self._call_queue.post(self._camera, method, args, kwargs, answer := Future[Any]())
        return answer

    def hurry(self) -> None:
        self._call_queue.urgent.set()

    def now_unix(self) -> float:
        return self._call_queue.now_unix()

    def source(self, target: str) -> io.BufferedReader:
        return io.BufferedReader(_RemoteFile(target, self), PIECE_BYTES)


class _RemoteFile(io.RawIOBase):
    def __init__(self, name: str, client: BackendClient) -> None:
        self.name, self._client, self._offset = name, client, 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        if whence == io.SEEK_END:
            offset += self._client.get(CameraRecords.read_file, 0, 0)[1]
        self._offset = offset + self._offset * (whence == io.SEEK_CUR)
        return self._offset

    def readinto(self, buffer: Any) -> int:
        piece, _ = self._client.get(CameraRecords.read_file, self._offset, len(buffer))
        buffer[: len(piece)] = piece
        self._offset += len(piece)
        return len(piece)


def drained(queue: deque) -> list:
    """Other threads may go on adding to it."""
    return [queue.popleft() for _ in range(len(queue))]
