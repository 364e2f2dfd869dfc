"""Every event's few filtered columns and its verdict, held in memory: SQL takes thirty times as long to scan them.

The store's triggers change a mark whenever an event is deleted or a verdict changes, so what is held is never stale.
"""

from dataclasses import dataclass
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
_reading = Lock()


@dataclass
class _Held:
    table: pl.DataFrame
    marks: tuple[int | None, int | None] = (None, None)


def event_index(store: Store) -> pl.DataFrame:
    """event_id, camera, kind, severity, start, start_unix (0 without a clock), and verdict ("open" for none)."""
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
            table = pl.concat([table.drop("verdict"), added], rechunk=True)
        if len(added) or marks != held.marks:
            query = "SELECT event_id, verdict FROM verdicts WHERE verdict NOT NULL AND event_id NOT NULL"
            verdicts = _frame(store, {"event_id": pl.String, "verdict": pl.String}, query)
            table = table.select(*_COLUMNS).join(verdicts, "event_id", how="left", maintain_order="left")
            held.table, held.marks = table.with_columns(pl.col("verdict").fill_null("open")), marks
        return held.table


@lru_cache(2)
def _held(file: str) -> _Held:
    return _Held(pl.DataFrame(schema=_COLUMNS | {"verdict": pl.String}))


def _frame(store: Store, columns: dict[str, Any], query: str, *values: int) -> pl.DataFrame:
    cursor = store.cursor()
    cursor.row_factory = None
    return pl.DataFrame(cursor.execute(query, values).fetchall(), columns, orient="row")
