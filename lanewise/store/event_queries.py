"""Events with their verdicts: filtered, in pages, and tallied. The index `events_to_filter` covers each scan."""

import json
import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from detectors.events import Severity
from lanewise.store import Store
from tracepoints.errors import InputError

Order = Literal["gravest", "oldest", "newest"]
Standing = Literal["open", "confirmed", "dismissed"]
Axis = Literal["start", "start_unix"]

_JOINED = "events e LEFT JOIN verdicts v USING (event_id)"
_STANDING = "IFNULL(v.verdict, 'open')"
_GRAVITY = "CASE severity WHEN 'critical' THEN 0 WHEN 'violation' THEN 1 ELSE 2 END"
#: Marks the id of a live camera's event that a review found afterwards. Nobody was alerted to it.
FOUND_LATER = "r"


@dataclass(frozen=True)
class Filter:
    """An empty list allows anything."""

    axis: Axis = "start"
    """The column that `since` and `until` are compared with."""
    camera: Sequence[str] = ()
    kind: Sequence[str] = ()
    severity: Sequence[str] = ()
    verdict: Sequence[Standing] = ()
    since: float | None = None
    until: float | None = None

    @property
    def time(self) -> str:
        return "e.start" if self.axis == "start" else "IFNULL(e.start_unix, 0)"

    def sql(self) -> tuple[str, list[Any]]:
        """FROM and WHERE, with their parameters."""
        lists = {"e.camera": self.camera, "e.kind": self.kind, "severity": self.severity}
        tests = {
            f"{column} IN ({', '.join('?' * len(values))})": list(values)
            for column, values in (lists | {_STANDING: self.verdict}).items()
            if values
        }
        limits = {f"{self.time} >= ?": self.since, f"{self.time} <= ?": self.until}
        every: dict[str, list[Any]] = tests | {test: [at] for test, at in limits.items() if at is not None}
        table = "events e INDEXED BY events_to_filter LEFT JOIN verdicts v USING (event_id)"
        return f"FROM {table} WHERE {' AND '.join(every) or 1}", [v for each in every.values() for v in each]


def time_axis(store: Store) -> Axis:
    """Cameras share an axis of wall-clock time if all of their sources have one, with a zone."""
    query = "SELECT 1 FROM sources WHERE clock IS NULL OR clock NOT GLOB '*T*[-+]*'"
    return "start" if store.execute(query).fetchone() else "start_unix"


def event_page(
    store: Store, chosen: Filter, order: Order, size: int, after: str | None = None
) -> tuple[list[sqlite3.Row], str | None]:
    """A page, and the `after` of the next if there is one. Verdicts given meanwhile make no page skip a row."""
    gravity, sign = _GRAVITY if order == "gravest" else "0", "-" * (order == "newest")
    key = f"{gravity}, {sign}{chosen.time}, e.event_id"
    source, values = chosen.sql()
    if after:
        source, values = f"{source} AND ({key}) > (?, ?, ?)", [*values, *_cursor(after)]
    keys = store.execute(f"SELECT {key} {source} ORDER BY 1, 2, 3 LIMIT ?", [*values, size + 1]).fetchall()
    rows = [row for *_, event_id in keys[:size] if (row := one_event(store, event_id))]
    return rows, json.dumps(tuple(keys[size - 1])) if len(keys) > size else None


def one_event(store: Store, event_id: str) -> sqlite3.Row | None:
    query = (
        "SELECT e.*, verdict, IFNULL(note, '') AS note, s.reason AS suppressed "
        f"FROM {_JOINED} LEFT JOIN suppressed USING (event_id) LEFT JOIN suppressions s ON s.id = suppression "
        "WHERE e.event_id = ?"
    )
    row: sqlite3.Row | None = store.execute(query, (event_id,)).fetchone()
    return row


def tallies(store: Store, chosen: Filter) -> list[dict[str, Any]]:
    """For each camera, kind and severity: how many events are open, confirmed and dismissed."""
    source, values = chosen.sql()
    query = (
        "SELECT e.camera, e.kind, severity, COUNT(*) - COUNT(verdict) AS open, "
        "COUNT(NULLIF(verdict, 'dismissed')) AS confirmed, COUNT(NULLIF(verdict, 'confirmed')) AS dismissed "
        f"{source} GROUP BY 1, 2, 3"
    )
    return [dict(row) for row in store.execute(query, values)]


def histogram(store: Store, chosen: Filter, first: float, bin_s: float) -> list[tuple[int, Severity, int]]:
    """Bin, severity and count, for the bins that have events. Bin 0 starts at `first`."""
    source, values = chosen.sql()
    query = f"SELECT CAST(({chosen.time} - ?) / ? AS INTEGER), severity, COUNT(*) {source} GROUP BY 1, 2"
    return [tuple(row) for row in store.execute(query, [first, bin_s, *values])]


def events_showing(store: Store, camera: str, from_s: float, to_s: float, most: int) -> list[sqlite3.Row]:
    """Those not dismissed that overlap that time, the gravest first."""
    query = (
        f'SELECT e.event_id FROM {_JOINED} WHERE e.camera = ?1 AND e.start <= ?3 AND e."end" >= ?2 '
        f"AND verdict IS NOT 'dismissed' ORDER BY {_GRAVITY}, e.start DESC LIMIT ?4"
    )
    found = store.execute(query, (camera, from_s, to_s, most)).fetchall()
    return [row for (event_id,) in found if (row := one_event(store, event_id))]


def ringing_event_ids(store: Store) -> list[str]:
    """The critical alerts of live cameras that are neither acknowledged nor suppressed, newest first."""
    query = (
        "SELECT e.event_id FROM events e INDEXED BY events_critical LEFT JOIN verdicts v USING (event_id) "
        "WHERE severity = 'critical' AND e.camera IN (SELECT camera FROM health) AND v.event_id IS NULL "
        "AND e.event_id NOT IN (SELECT event_id FROM suppressed) AND e.event_id NOT GLOB ? "
        "ORDER BY e.start_unix DESC"
    )
    return [row[0] for row in store.execute(query, (f"{FOUND_LATER}*",))]


def newest_event_id(store: Store) -> str | None:
    row = store.execute("SELECT event_id FROM events ORDER BY rowid DESC LIMIT 1").fetchone()
    return row and row[0]


def _cursor(after: str) -> tuple[float, float, str]:
    try:
        gravity, time_s, event_id = json.loads(after)
        return float(gravity), float(time_s), str(event_id)
    except (ValueError, TypeError):
        raise InputError("`after` must be the `next` of the page before") from None
