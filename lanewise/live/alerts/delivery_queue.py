"""At-least-once delivery of alerts to one destination."""

import base64
import json
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Protocol, get_args

from detectors.core.events import Severity
from lanewise.live.config.settings import Destination
from lanewise.live.storage.writer import Writer
from lanewise.store import opened
from lanewise.store.outbox import Message, remove_alert, waiting_alerts

#: An alert waits this long for its event to be committed. A full or busy disk must not hold it back longer.
COMMIT_WAIT_S = 0.5
#: A destination that cannot be reached is tried this often.
UNREACHABLE_S = 1.0
#: An alert that is refused is offered again after the first figure, doubling to the second, or the third if critical.
FIRST_RETRY_S, LONGEST_RETRY_S, LONGEST_CRITICAL_RETRY_S = 0.5, 60.0, 4.0


class UnreachableError(Exception):
    """No alert can get through. The message names the cause, and quotes no address."""


class RefusedError(Exception):
    """The destination answered, and did not take this alert."""


class Sender(Protocol):
    def send(self, message: Message, body: bytes) -> None:
        """Return once the alert is acknowledged, or raise one of the two errors above."""

    def close(self) -> None: ...


@dataclass
class _QueuedAlert:
    message: Message
    stored: threading.Event | None = None
    snapshot: bytes | None = None
    """Only if it could not be saved."""
    refusals: int = 0
    due_s: float = 0.0


def rank(severity: str) -> int:
    return get_args(Severity).index(severity)


class DeliveryQueue:
    """Sends the gravest first. It starts with what the outbox holds, and clears the outbox as it delivers."""

    def __init__(self, settings: Destination, sender: Sender, folder: Path, writer: Writer) -> None:
        self.name, self.sender, self.delivered = str(settings.name), sender, 0
        self.problem: str | None = None
        self._least, self._folder, self._writer = rank(settings.severity), folder, writer
        with opened(folder) as store:
            self._alerts = {each["event_id"]: _QueuedAlert(each) for each in waiting_alerts(store, self.name)}
        self._lock, self._wake, self._closed = threading.Lock(), threading.Event(), False
        self._thread = threading.Thread(target=self._run, name=self.name, daemon=True)
        self._thread.start()

    @property
    def waiting(self) -> int:
        return len(self._alerts)

    def wants(self, severity: Severity) -> bool:
        return rank(severity) >= self._least

    def add(self, message: Message, stored: threading.Event, snapshot: bytes | None) -> None:
        with self._lock:
            self._alerts[message["event_id"]] = _QueuedAlert(message, stored, snapshot)
        self._wake.set()

    def close(self, grace_s: float) -> None:
        """What is still undelivered after `grace_s` stays in the outbox for the next run."""
        until_s = time.monotonic() + grace_s
        while self._alerts and not self.problem and time.monotonic() < until_s:
            time.sleep(0.02)
        self._closed = True
        self._wake.set()
        self._thread.join(max(until_s - time.monotonic(), 0))
        self.sender.close()

    def _run(self) -> None:
        while not self._closed:
            self._wake.clear()
            with self._lock:
                now_s = time.monotonic()
                due = [queued for queued in self._alerts.values() if queued.due_s <= now_s]
            if not due:
                self._wake.wait(FIRST_RETRY_S / 2)
            elif not self._deliver(
                min(due, key=lambda each: (-rank(each.message["severity"]), each.refusals))
            ):
                self._wake.wait(UNREACHABLE_S)

    def _deliver(self, queued: _QueuedAlert) -> bool:
        """Whether the destination could be reached."""
        if queued.stored:
            queued.stored.wait(0 if self._writer.problem else COMMIT_WAIT_S)
            queued.stored = None
        event_id = queued.message["event_id"]
        try:
            self.sender.send(queued.message, self._body(queued))
        except Exception as error:
            known = isinstance(error, UnreachableError | RefusedError)
            self.problem = f"Alerts to {self.name} are waiting: {error if known else type(error).__name__}."
            if isinstance(error, UnreachableError):
                return False
            longest_s = (
                LONGEST_CRITICAL_RETRY_S if queued.message["severity"] == "critical" else LONGEST_RETRY_S
            )
            queued.due_s = time.monotonic() + min(FIRST_RETRY_S * 2 ** min(queued.refusals, 20), longest_s)
            queued.refusals += 1
            return True
        self._writer.submit(partial(remove_alert, destination=self.name, event_id=event_id), urgent=True)
        with self._lock:
            del self._alerts[event_id]
        self.problem, self.delivered = None, self.delivered + 1
        return True

    def _body(self, queued: _QueuedAlert) -> bytes:
        jpeg = queued.snapshot
        if jpeg is None and queued.message["snapshot"]:
            with suppress(OSError):
                jpeg = (self._folder / queued.message["snapshot"]).read_bytes()
        return json.dumps(
            queued.message | {"snapshot_jpeg": jpeg and base64.b64encode(jpeg).decode()}
        ).encode()
