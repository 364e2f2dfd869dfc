"""Timed suppression of alerts, for roadworks and contraflow. Events are still raised and stored."""

import json
import sqlite3
import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from lanewise.store import Store
from tracepoints.errors import InputError

#: A forgotten suppression hides wrong-way drivers, so none lasts longer than this.
LONGEST_DAYS = 90

Polygon = Sequence[tuple[float, float]]
State = Literal["planned", "in force", "over", "cancelled"]


@dataclass(frozen=True)
class Suppression:
    id: int
    camera: str
    zone: str
    """A name for the polygon; empty for the whole picture."""
    polygon: Polygon
    kinds: Sequence[str]
    """Empty for every kind."""
    start_unix: float
    end_unix: float
    reason: str
    added_by: str
    added_unix: float
    ended_by: str | None
    """Who ended it early, at `end_unix`."""

    def state_at(self, unix: float) -> State:
        if self.end_unix <= self.start_unix:
            return "cancelled"
        return "planned" if unix < self.start_unix else "in force" if unix < self.end_unix else "over"

    def covers(self, kind: str, x: float, y: float) -> bool:
        from patterns.scene.polygons import in_polygon

        inside = not self.polygon or in_polygon(np.array(self.polygon), np.array([[x, y]]))[0]
        return bool(inside) and (not self.kinds or kind in self.kinds)


def add_suppression(
    store: Store,
    camera: str,
    minutes: float,
    reason: str,
    by: str,
    *,
    zone: str = "",
    polygon: Polygon = (),
    kinds: Sequence[str] = (),
    start_unix: float | None = None,
) -> Suppression:
    """Hold back a camera's alerts, from now or from `start_unix`. Raises InputError.

    For one zone, give its name and its `polygon` from the scene, which is copied so that edits cannot widen it.
    """
    if not store.execute("SELECT 1 FROM cameras WHERE name = ?", (camera,)).fetchone():
        raise InputError(f"there is no camera {camera!r}")
    if not 0 < minutes <= LONGEST_DAYS * 24 * 60:
        raise InputError(f"a suppression must last some time, and at most {LONGEST_DAYS} days")
    if not reason.strip():
        raise InputError("a suppression needs a reason")
    if (zone or len(polygon)) and (len(polygon) < 3 or not np.isfinite(polygon).all()):
        raise InputError("a suppression's zone needs at least three corners")
    now = time.time()
    start = now if start_unix is None else start_unix
    if start + 60 * minutes <= now:
        raise InputError("that suppression would already be over")
    shape = zone or "drawn" * bool(len(polygon)), json.dumps(np.array(polygon, float).tolist())
    added = store.execute(
        "INSERT INTO suppressions VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, NULL)",
        (camera, *shape, json.dumps(list(kinds)), start, start + 60 * minutes, reason.strip(), by, now),
    ).lastrowid
    return _suppression(store.execute("SELECT * FROM suppressions WHERE id = ?", (added,)).fetchone())


def end_suppression(store: Store, suppression_id: int, by: str) -> None:
    """End it now. Raises InputError if it is unknown or over."""
    query = "UPDATE suppressions SET end_unix = ?1, ended_by = ?2 WHERE id = ?3 AND end_unix > ?1"
    if not store.execute(query, (time.time(), by, suppression_id)).rowcount:
        raise InputError(f"suppression {suppression_id} does not exist, or is over")


def suppressions(store: Store, active_at_unix: float | None = None) -> list[Suppression]:
    """The whole log, newest first; or only those in force at that time."""
    query = (
        "SELECT * FROM suppressions WHERE ?1 IS NULL OR (start_unix <= ?1 AND ?1 < end_unix) ORDER BY id DESC"
    )
    return [_suppression(row) for row in store.execute(query, (active_at_unix,))]


def mark_suppressed(store: Store, event_id: str, suppression_id: int) -> None:
    store.execute("INSERT OR IGNORE INTO suppressed VALUES (?, ?)", (event_id, suppression_id))


def suppressed_by(store: Store, event_id: str) -> int | None:
    """The suppression that held back the event's alert. It is stored with the event, so a page need not sound."""
    row = store.execute("SELECT suppression FROM suppressed WHERE event_id = ?", (event_id,)).fetchone()
    return row and row[0]


def _suppression(row: sqlite3.Row) -> Suppression:
    polygon = [tuple(corner) for corner in json.loads(row["polygon"])]
    return Suppression(**{**row, "polygon": polygon, "kinds": json.loads(row["kinds"])})
