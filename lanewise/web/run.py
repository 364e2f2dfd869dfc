"""The run folder that a server shows."""

import sqlite3
import threading
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any

from fastapi import Depends, HTTPException, Request

from lanewise.report.wording import Told, told
from lanewise.run.camera_record import CameraRecord, camera_records
from lanewise.store import is_read_only, opened
from lanewise.store.event_queries import one_event
from lanewise.web.exports import Exporter

NO_SUCH_EVENT = "there is no such event; the rules may have been run again"


@dataclass
class SceneSave:
    """It goes on when the page that asked for it is closed."""

    stage: str = "Saving"
    share: float | None = None
    outcome: Future[Any] = field(default_factory=Future)

    def report(self, stage: str, share: float | None) -> None:
        self.stage, self.share = stage, share


class ServedRun:
    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        self.exporter = Exporter(self.folder)
        self.editing = threading.Lock()
        """Held while a save is checked and started."""
        self.saves: dict[str, SceneSave] = {}
        """Each camera's latest."""
        self.saver = ThreadPoolExecutor(1, "scene save")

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
                raise HTTPException(404, NO_SUCH_EVENT)
            record = camera_records(store, self.folder)[row["camera"]]
            yield record, told(row, record), row

    def is_saving(self, camera: str) -> bool:
        return camera in self.saves and not self.saves[camera].outcome.done()

    def close(self) -> None:
        self.saver.shutdown()
        self.exporter.close()


def author(request: Request, name: str) -> str:
    """There are no accounts, so the log holds the name that was typed and the address that it came from."""
    return f"{name.strip() or 'review page'} at {request.client.host if request.client else 'this machine'}"


async def _run(request: Request) -> ServedRun:
    run: ServedRun = request.app.state.run
    return run


async def _writable_run(request: Request) -> ServedRun:
    run = await _run(request)
    if is_read_only(run.folder):
        raise HTTPException(403, "this run folder is read-only; to change it, review a copy")
    return run


ThisRun = Annotated[ServedRun, Depends(_run)]
WritableRun = Annotated[ServedRun, Depends(_writable_run)]
