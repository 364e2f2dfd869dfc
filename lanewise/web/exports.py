"""Keeping the exported files up to date. The store records that they are due, so no crash leaves them stale."""

import logging
import sqlite3
import threading
from collections import Counter
from pathlib import Path

from lanewise.export.files import REPORT, SCENE_PICTURE, export_events, export_run
from lanewise.export.pictures import write_scene_picture
from lanewise.footage import Footage
from lanewise.report.document import report
from lanewise.run.camera_record import CameraRecord, camera_records
from lanewise.run.lock import is_locked
from lanewise.scenes.file import SCENE
from lanewise.store import Store, is_read_only, opened
from lanewise.store.findings import stored_passages
from lanewise.store.tracks import stored_tracks
from tracepoints.atomic import atomic_path
from tracepoints.errors import InputError

#: The files are written once the operator has paused for this long, and for a second more for every so many
#: events, so that writing them never gets in the way of reviewing.
PAUSE_S, EVENTS_PER_S = 3.0, 1000


def mark_exports_due(store: Store) -> None:
    """All of them, after a change of scene. A verdict marks its own, by a trigger."""
    store.execute("UPDATE marks SET exports_due = random() | 1, counts_due = random() | 1")


class Exporter:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._timing, self._writing = threading.Lock(), threading.Lock()
        self._timer: threading.Timer | None = None

    def soon(self) -> None:
        """Write the files after a pause, if they are due."""
        with opened(self._folder) as store:
            if not any(_due(store)):
                return
            pause_s = PAUSE_S + store.execute("SELECT COUNT(*) FROM events").fetchone()[0] / EVENTS_PER_S
        with self._timing:
            if self._timer:
                self._timer.cancel()
            self._timer = threading.Timer(pause_s, self._export)
            self._timer.start()

    def close(self) -> None:
        """Finish any export that is due."""
        if self._timer:
            self._timer.cancel()
            self._export()

    def _export(self) -> None:
        try:
            with self._writing, opened(self._folder) as store:
                if not is_read_only(self._folder):
                    _export_due(store, self._folder)
        except (InputError, OSError, sqlite3.Error) as error:
            logging.getLogger(__name__).warning("The exported files are out of date: %s", error)


def _due(store: Store) -> tuple[int, int]:
    return tuple(store.execute("SELECT exports_due, counts_due FROM marks").fetchone())


def _export_due(store: Store, folder: Path) -> None:
    exports_due, counts_due = _due(store)
    records = camera_records(store, folder).values()
    if counts_due:
        export_run(folder, with_tracks=False)
        for record in records:
            _redraw_scene(record)
    elif exports_due:
        export_events(folder)
        if any(record.is_live for record in records) and is_locked(folder):
            return  # `watch` writes the report when it stops
        with atomic_path(folder / REPORT) as draft:
            draft.write_bytes(report(store, folder))
    store.execute("UPDATE marks SET exports_due = 0 WHERE exports_due = ?", (exports_due,))
    store.execute("UPDATE marks SET counts_due = 0 WHERE counts_due = ?", (counts_due,))


def _redraw_scene(record: CameraRecord) -> None:
    """If scene.png is older than the scene. `watch` draws a live camera's."""
    scene, picture = record.file(SCENE), record.file(SCENE_PICTURE)
    if (
        record.is_live
        or not scene.exists()
        or (picture.exists() and picture.stat().st_mtime > scene.stat().st_mtime)
    ):
        return
    tracks = stored_tracks(record.store, record.camera)
    footage = Footage(record.name, tracks, record.sources, notices=record.camera.notices)
    counts = Counter(stored_passages(record.store, record.name)["pattern"].to_list())
    write_scene_picture(picture, footage, record.scene, counts)
