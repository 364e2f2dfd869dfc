"""Cameras, and the stretches of time that each was watched."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

from lanewise.footage import Source
from lanewise.store import Store
from tracepoints.errors import InputError

DEFAULT_BIN_S = 15 * 60


@dataclass(frozen=True)
class Camera:
    name: str
    folder: str = ""
    """Of its scene.json, within the run folder."""
    detector: str = ""
    frame_size: tuple[int, int] | None = None
    notices: list[str] = field(default_factory=list)
    bin_s: int = DEFAULT_BIN_S
    time_zone: str | None = None

    @property
    def zone(self) -> ZoneInfo | None:
        return ZoneInfo(self.time_zone) if self.time_zone else None


def put_camera(store: Store, camera: Camera) -> None:
    """Add a camera, or update the one of that name and keep its records."""
    size, notices = json.dumps(camera.frame_size), json.dumps(camera.notices)
    store.execute(
        "INSERT INTO cameras VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7) ON CONFLICT (name) DO UPDATE SET folder = ?2, "
        "detector = ?3, frame_size = ?4, notices = ?5, bin_s = ?6, time_zone = ?7",
        (camera.name, camera.folder, camera.detector, size, notices, camera.bin_s, camera.time_zone),
    )


def cameras(store: Store) -> list[Camera]:
    found = []
    for row in store.execute("SELECT * FROM cameras ORDER BY rowid"):
        size = json.loads(row["frame_size"])
        found.append(
            Camera(**{**row, "frame_size": size and tuple(size), "notices": json.loads(row["notices"])})
        )
    return found


def is_watched(store: Store) -> bool:
    """Whether the store is that of `lanewise watch`, running or not."""
    return bool(store.execute("SELECT 1 FROM bookmarks").fetchone())


def check_replaceable(store: Store) -> None:
    """A live camera's records cannot be made again, so no option replaces them."""
    if is_watched(store):
        raise InputError(
            "that folder holds the records of `lanewise watch`, which cannot be made again; choose another folder"
        )


def clear_cameras(store: Store) -> None:
    """Delete every camera with its sources, tracks, events and counts."""
    check_replaceable(store)
    store.execute("DELETE FROM cameras")


def put_sources(store: Store, camera: str, sources: Sequence[Source]) -> None:
    """Add sources, or replace those with the same start."""
    rows = [
        (
            *(camera, source.start_s, source.end_s, source.path and json.dumps(str(source.path))),
            *(source.is_video, source.shift_s, source.clock and source.clock.isoformat()),
            *(json.dumps(source.offset), json.dumps(source.suspended)),
        )
        for source in sources
    ]
    store.executemany("INSERT OR REPLACE INTO sources VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", rows)


def sources(store: Store, camera: str) -> list[Source]:
    return [
        Source(
            row["start_s"],
            row["end_s"],
            row["path"] and Path(json.loads(row["path"])),
            bool(row["is_video"]),
            row["shift_s"],
            row["clock"] and datetime.fromisoformat(row["clock"]),
            tuple(json.loads(row["offset"])),
            tuple(map(tuple, json.loads(row["suspended"]))),
        )
        for row in store.execute("SELECT * FROM sources WHERE camera = ? ORDER BY start_s", (camera,))
    ]
