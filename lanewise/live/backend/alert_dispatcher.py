"""What the run folder does with an alarm: it keeps the row, snapshot and clip, and sends the alerts."""

import logging
import sqlite3
import time
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from pathlib import PurePosixPath

import polars as pl

from lanewise.live.backend.services import SiteServices
from lanewise.store import Store, opened
from lanewise.store.cameras import Camera
from lanewise.store.findings import put_events
from lanewise.store.media import Media, add_clip, put_media
from lanewise.store.outbox import Message, put_alert
from lanewise.store.suppressions import mark_suppressed, suppressions
from tracepoints.atomic import atomic_path
from tracepoints.errors import InputError

log = logging.getLogger(__name__)

MEDIA = "media"


class AlertDispatcher:
    def __init__(self, camera: Camera, services: SiteServices) -> None:
        self.problem: str | None = None
        self._camera, self._services = camera, services

    def raise_alert(self, row: pl.DataFrame, message: Message, time_s: float, snapshot: bytes) -> None:
        """`row` is the event's `event_table`, and the snapshot is of `time_s`."""
        services, name = self._services, self._camera.name
        identity, kind, severity = message["event_id"], message["kind"], message["severity"]
        suppression, media = self._suppression(kind, row["x"][0], row["y"][0]), Media(identity, name, time_s)
        if path := self._saved("snapshot", f"{identity}.jpg", snapshot):
            media = replace(media, snapshot=path, size_bytes=len(snapshot))
        message = message | {"snapshot": path}
        deliveries = [
            delivery for delivery in services.deliveries if delivery.wants(severity) and not suppression
        ]

        def write(store: Store) -> None:
            put_events(store, row)
            put_media(store, media)
            if suppression:
                mark_suppressed(store, identity, suppression)
            for delivery in deliveries:
                put_alert(store, delivery.name, message)

        stored = services.writer.submit(write, urgent=True)
        for delivery in deliveries:
            delivery.add(message, stored, None if path else snapshot)
        if severity != "info":
            held = f", held back by suppression {suppression}" * bool(suppression)
            log.warning("%s: %s, %s, event %s%s", name, kind, severity, identity, held)

    def keep_clip(self, event_id: str, span_s: tuple[float, float], mp4: bytes) -> None:
        if path := self._saved("clip", f"{event_id}.mp4", mp4):
            write = partial(add_clip, event_id=event_id, clip=path, span_s=span_s, size_bytes=len(mp4))
            self._services.writer.submit(write)

    def failed(self, what: str, cause: str) -> None:
        self.problem = f"The last {what} could not be saved: {cause}."

    def _saved(self, what: str, name: str, content: bytes) -> str | None:
        """Its path within the run folder."""
        path = str(PurePosixPath(self._camera.folder, MEDIA, f"{datetime.now(UTC):%Y-%m-%d}", name))
        try:
            with atomic_path(self._services.folder / path) as draft:
                draft.write_bytes(content)
        except OSError as error:
            self.failed(what, cause_of(error))
            return None
        self.problem = None
        return path

    def _suppression(self, kind: str, x: float, y: float) -> int | None:
        """If the store cannot be read, the alert goes out."""
        try:
            with opened(self._services.folder) as store:
                active = suppressions(store, time.time())
        except (sqlite3.Error, InputError):
            return None
        ours = (each for each in active if each.camera == self._camera.name)
        return next((each.id for each in ours if each.covers(kind, x, y)), None)


def cause_of(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error)
