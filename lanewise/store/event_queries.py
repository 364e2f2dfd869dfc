"""Events with their verdicts: filtered, in pages, and tallied."""

import json
import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, get_args

import polars as pl

from detectors.core.events import Severity
from lanewise.store import Store
from lanewise.store.event_index import event_index
from tracepoints.errors import InputError

Order = Literal["gravest", "oldest", "newest"]
Standing = Literal["open", "confirmed", "dismissed"]
Axis = Literal["start", "start_unix", "start_clock"]

_JOINED = "events e LEFT JOIN verdicts v USING (event_id)"
_GRAVITY = "CASE severity WHEN 'critical' THEN 0 WHEN 'violation' THEN 1 ELSE 2 END"
#: Marks the id of a live camera's event that a review or a first scene found afterwards. It raised no alert.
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

    def events(self, store: Store) -> pl.LazyFrame:
        tests = [
            pl.col(name).cast(pl.String).is_in(values)
            for name in ("camera", "kind", "severity", "verdict")
            if (values := list(getattr(self, name)))
        ]
        tests += [] if self.since is None else [pl.col(self.axis) >= self.since]
        tests += [] if self.until is None else [pl.col(self.axis) <= self.until]
        return event_index(store).lazy().filter(True, *tests)


def time_axis(store: Store) -> Axis:
    """Cameras share an axis of wall-clock time if all of their sources have one, with a zone."""
    query = "SELECT 1 FROM sources WHERE clock IS NULL OR clock NOT GLOB '*T*[-+]*'"
    return "start" if store.execute(query).fetchone() else "start_unix"


def has_clocks(store: Store) -> bool:
    """Whether every source has a wall clock, with or without a zone."""
    return store.execute("SELECT MIN(clock NOT NULL) FROM sources").fetchone()[0] != 0


def event_page(
    store: Store, chosen: Filter, order: Order, size: int, after: str | None = None
) -> tuple[list[sqlite3.Row], str | None]:
    """A page, and the `after` of the next if there is one. Verdicts given meanwhile make no page skip a row."""
    gravity = pl.col("severity").to_physical() * int(order == "gravest")
    # Clocks in different zones, or in the hour that the end of summer time repeats, do not tell the order.
    axis = "start_unix" if chosen.axis == "start_clock" and time_axis(store) == "start_unix" else chosen.axis
    time = pl.col(axis) * (-1 if order == "newest" else 1)
    keyed = chosen.events(store).select(gravity=gravity, time=time, id="event_id")
    if after:
        beyond = pl.lit(False)
        for name, last in reversed(_cursor(after).items()):
            beyond = (pl.col(name) > last) | ((pl.col(name) == last) & beyond)
        keyed = keyed.filter(beyond)
    keys = keyed.sort("gravity", "time", "id").head(size + 1).collect().rows()
    rows = [row for *_, event_id in keys[:size] if (row := one_event(store, event_id))]
    return rows, json.dumps(keys[size - 1]) if len(keys) > size else None


def one_event(store: Store, event_id: str) -> sqlite3.Row | None:
    query = (
        "SELECT e.*, verdict, IFNULL(note, '') AS note, IFNULL(given_by, '') AS given_by, s.reason AS suppressed, "
        "IFNULL(verdict_revision, '') AS verdict_revision, IFNULL(note_revision, '') AS note_revision "
        f"FROM {_JOINED} LEFT JOIN suppressed USING (event_id) LEFT JOIN suppressions s ON s.id = suppression "
        "WHERE e.event_id = ?"
    )
    row: sqlite3.Row | None = store.execute(query, (event_id,)).fetchone()
    return row


def tallies(store: Store, chosen: Filter) -> list[dict[str, Any]]:
    """For each camera, kind and severity: how many events are open, confirmed and dismissed."""
    keys = "camera", "kind", "severity"
    counts = {standing: (pl.col("verdict") == standing).sum() for standing in get_args(Standing)}
    return chosen.events(store).group_by(keys).agg(**counts).sort(keys).collect().to_dicts()


def histogram(
    store: Store, chosen: Filter, since: float, until: float, bins: int
) -> list[tuple[int, Severity, int]]:
    """Bin, severity and count, for the bins that have events."""
    number = ((pl.col(chosen.axis) - since) / (until - since) * bins).clip(0, bins - 1).cast(pl.Int64)
    return chosen.events(store).group_by(number.alias("bin"), "severity").len().sort("bin").collect().rows()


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


def events_revision(store: Store) -> str:
    """Changes when a scene is saved or the rules are run again, and not when retention deletes a live alert."""
    query = (
        "SELECT (SELECT MAX(id) FROM scenes), IIF(EXISTS (SELECT 1 FROM health), "
        f"(SELECT COUNT(*) FROM events WHERE event_id GLOB '{FOUND_LATER}*'), events_deleted) FROM marks"
    )
    return ":".join(map(str, store.execute(query).fetchone()))


def newest_event_id(store: Store) -> str | None:
    row = store.execute("SELECT event_id FROM events ORDER BY rowid DESC LIMIT 1").fetchone()
    return row and row[0]


def _cursor(after: str) -> dict[str, float | str]:
    try:
        gravity, time_s, event_id = json.loads(after)
        return {"gravity": float(gravity), "time": float(time_s), "id": str(event_id)}
    except (ValueError, TypeError, OverflowError):
        raise InputError("`after` must be the `next` of the page before") from None
