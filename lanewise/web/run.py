"""The run folder that a server shows."""

import logging
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

from fastapi import Depends, HTTPException, Request

from lanewise.export.files import export_run
from lanewise.report.wording import Told, told
from lanewise.run.camera_record import CameraRecord, camera_records
from lanewise.store import opened
from lanewise.store.event_queries import one_event
from tracepoints.errors import InputError

#: The exported files are written again once the operator has paused for this long, and for a second more
#: for every so many events, so that writing them never gets in the way of reviewing.
PAUSE_S, EVENTS_PER_S = 3.0, 1000


class ServedRun:
    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        self.editing = threading.Lock()
        """Held while a scene is saved."""
        self._timing = threading.Lock()
        self._timer: threading.Timer | None = None
        self._due = False

    @contextmanager
    def camera(self, name: str) -> Iterator[CameraRecord]:
        with opened(self.folder) as store:
            if not (record := camera_records(store, self.folder).get(name)):
                raise HTTPException(404, f"this run has no camera {name!r}")
            yield record

    @contextmanager
    def event(self, event_id: str) -> Iterator[tuple[CameraRecord, Told, sqlite3.Row]]:
        with opened(self.folder) as store:
            if not (row := one_event(store, event_id)):
                raise HTTPException(404, "there is no such event; the rules may have been run again")
            record = camera_records(store, self.folder)[row["camera"]]
            yield record, told(row, record), row

    def export_soon(self) -> None:
        with opened(self.folder) as store:
            pause_s = PAUSE_S + store.execute("SELECT COUNT(*) FROM events").fetchone()[0] / EVENTS_PER_S
        with self._timing:
            if self._timer:
                self._timer.cancel()
            self._due, self._timer = True, threading.Timer(pause_s, self._export)
            self._timer.start()

    def close(self) -> None:
        """Finish any export that is due."""
        if self._timer:
            self._timer.cancel()
            self._timer.join()
        if self._due:
            self._export()

    def _export(self) -> None:
        self._due = False
        try:
            export_run(self.folder, with_tracks=False)
        except (InputError, OSError, sqlite3.Error) as error:
            logging.getLogger(__name__).warning("The exported files are out of date: %s", error)


async def _run(request: Request) -> ServedRun:
    run: ServedRun = request.app.state.run
    return run


ThisRun = Annotated[ServedRun, Depends(_run)]
