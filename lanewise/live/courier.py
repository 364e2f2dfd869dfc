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

from detectors.events import Severity
from lanewise.live.config import Destination
from lanewise.live.writer import Writer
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
class _Parcel:
    message: Message
    stored: threading.Event | None = None
    snapshot: bytes | None = None
    """Only if it could not be saved."""
    refusals: int = 0
    due_s: float = 0.0


def rank(severity: str) -> int:
    return get_args(Severity).index(severity)


class Courier:
    """Sends the gravest first. It starts with what the outbox holds, and clears the outbox as it delivers."""

    def __init__(self, settings: Destination, sender: Sender, folder: Path, writer: Writer) -> None:
        self.name, self.sender, self.delivered = str(settings.name), sender, 0
        self.problem: str | None = None
        self._least, self._folder, self._writer = rank(settings.severity), folder, writer
        with opened(folder) as store:
            self._parcels = {each["event_id"]: _Parcel(each) for each in waiting_alerts(store, self.name)}
        self._lock, self._wake, self._closed = threading.Lock(), threading.Event(), False
        self._thread = threading.Thread(target=self._run, name=self.name, daemon=True)
        self._thread.start()

    @property
    def waiting(self) -> int:
        return len(self._parcels)

    def wants(self, severity: Severity) -> bool:
        return rank(severity) >= self._least

    def add(self, message: Message, stored: threading.Event, snapshot: bytes | None) -> None:
        with self._lock:
            self._parcels[message["event_id"]] = _Parcel(message, stored, snapshot)
        self._wake.set()

    def close(self, grace_s: float) -> None:
        """What is still undelivered after `grace_s` stays in the outbox for the next run."""
        until_s = time.monotonic() + grace_s
        while self._parcels and not self.problem and time.monotonic() < until_s:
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
                due = [parcel for parcel in self._parcels.values() if parcel.due_s <= now_s]
            if not due:
                self._wake.wait(FIRST_RETRY_S / 2)
            elif not self._deliver(
                min(due, key=lambda each: (-rank(each.message["severity"]), each.refusals))
            ):
                self._wake.wait(UNREACHABLE_S)

    def _deliver(self, parcel: _Parcel) -> bool:
        """Whether the destination could be reached."""
        if parcel.stored:
            parcel.stored.wait(0 if self._writer.problem else COMMIT_WAIT_S)
            parcel.stored = None
        event_id = parcel.message["event_id"]
        try:
            self.sender.send(parcel.message, self._body(parcel))
        except Exception as error:
            known = isinstance(error, UnreachableError | RefusedError)
            self.problem = f"Alerts to {self.name} are waiting: {error if known else type(error).__name__}."
            if isinstance(error, UnreachableError):
                return False
            longest_s = (
                LONGEST_CRITICAL_RETRY_S if parcel.message["severity"] == "critical" else LONGEST_RETRY_S
            )
            parcel.due_s = time.monotonic() + min(FIRST_RETRY_S * 2 ** min(parcel.refusals, 20), longest_s)
            parcel.refusals += 1
            return True
        self._writer.submit(partial(remove_alert, destination=self.name, event_id=event_id), urgent=True)
        with self._lock:
            del self._parcels[event_id]
        self.problem, self.delivered = None, self.delivered + 1
        return True

    def _body(self, parcel: _Parcel) -> bytes:
        jpeg = parcel.snapshot
        if jpeg is None and parcel.message["snapshot"]:
            with suppress(OSError):
                jpeg = (self._folder / parcel.message["snapshot"]).read_bytes()
        return json.dumps(
            parcel.message | {"snapshot_jpeg": jpeg and base64.b64encode(jpeg).decode()}
        ).encode()
