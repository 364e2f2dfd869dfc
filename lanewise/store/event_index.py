"""Every event's few filtered columns and its verdict, held in memory: SQL takes thirty times as long to scan them.

The store's triggers change a mark whenever an event is deleted or a verdict changes, so what is held is never stale.
"""

from dataclasses import dataclass
from datetime import UTC, datetime
from functools import lru_cache
from threading import Lock
from typing import Any, get_args

import polars as pl

from detectors.core.events import Severity
from lanewise.store import Store

#: Severities sort with the gravest first.
_COLUMNS: dict[str, Any] = {
    "rowid": pl.Int64,
    **dict.fromkeys(("event_id", "camera", "kind"), pl.String),
    "severity": pl.Enum(get_args(Severity)[::-1]),
    **dict.fromkeys(("start", "start_unix"), pl.Float64),
}
_DERIVED: dict[str, Any] = {"start_clock": pl.Float64, "verdict": pl.String}
_reading = Lock()


@dataclass
class _Held:
    table: pl.DataFrame
    marks: tuple[int | None, int | None] = (None, None)


def event_index(store: Store) -> pl.DataFrame:
    """event_id, camera, kind, severity, start, start_unix, start_clock and verdict ("open" for none).

    Without a clock, start_unix is 0 and start_clock is start.
    """
    with _reading:
        held = _held(store.execute("PRAGMA database_list").fetchone()["file"])
        marks = tuple(store.execute("SELECT events_deleted, verdicts_changed FROM marks").fetchone())
        table = held.table if marks[0] == held.marks[0] else held.table.clear()
        query = (
            "SELECT rowid, event_id, camera, kind, severity, start, IFNULL(start_unix, 0) "
            "FROM events WHERE rowid > ? ORDER BY rowid"
        )
        added = _frame(store, _COLUMNS, query, table["rowid"][-1] if len(table) else 0)
        if len(added):
            table = pl.concat([table.drop("verdict"), _with_clock(store, added)], rechunk=True)
        if len(added) or marks != held.marks:
            query = "SELECT event_id, verdict FROM verdicts WHERE verdict NOT NULL AND event_id NOT NULL"
            verdicts = _frame(store, {"event_id": pl.String, "verdict": pl.String}, query)
            table = table.select(*_COLUMNS, "start_clock").join(
                verdicts, "event_id", how="left", maintain_order="left"
            )
            held.table, held.marks = table.with_columns(pl.col("verdict").fill_null("open")), marks
        return held.table


def face_s(clock: datetime) -> float:
    """What the clock shows, whatever its zone, as seconds since it showed 1970."""
    return clock.replace(tzinfo=UTC).timestamp()


def _with_clock(store: Store, events: pl.DataFrame) -> pl.DataFrame:
    rows = [
        (camera, start_s, face_s(datetime.fromisoformat(clock)) - shift_s if clock else 0.0)
        for camera, start_s, shift_s, clock in store.execute(
            "SELECT camera, start_s, shift_s, clock FROM sources ORDER BY start_s"
        )
    ]
    sources = pl.DataFrame(
        rows, {"camera": pl.String, "start": pl.Float64, "ahead_s": pl.Float64}, orient="row"
    )
    # An event may start a moment before its camera's first source does.
    sources = sources.with_columns(
        start=pl.when(pl.col("camera").is_first_distinct()).then(-1e18).otherwise("start")
    )
    joined = events.sort("start").join_asof(sources, on="start", by="camera", check_sortedness=False)
    start_clock = (pl.col("start") + pl.col("ahead_s").fill_null(0)).round(6)
    return joined.sort("rowid").select(*_COLUMNS, start_clock=start_clock)


@lru_cache(2)
def _held(file: str) -> _Held:
    return _Held(pl.DataFrame(schema=_COLUMNS | _DERIVED))


def _frame(store: Store, columns: dict[str, Any], query: str, *values: int) -> pl.DataFrame:
    cursor = store.cursor()
    cursor.row_factory = None
    return pl.DataFrame(cursor.execute(query, values).fetchall(), columns, orient="row")
