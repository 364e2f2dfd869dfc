"""Events and counted vehicles."""

import math

import polars as pl

from lanewise.store import Store
from lanewise.tables.events import EVENT_COLUMNS
from tracepoints.tracks import Tracks

#: A track's id, and its first and last second.
Span = tuple[int | str, float, float]
_PASSAGE_COLUMNS = {"time": pl.Float64, "pattern": pl.Int64, "class": pl.String, "speed_kmh": pl.Float64}


def put_events(store: Store, events: pl.DataFrame) -> None:
    """Add the rows of an `event_table`. For an event that is already there, only its end moves."""
    store.executemany(
        f"INSERT INTO events VALUES ({', '.join('?' * len(EVENT_COLUMNS))}) "
        'ON CONFLICT (event_id) DO UPDATE SET "end" = excluded."end"',
        events.select(*EVENT_COLUMNS).iter_rows(),
    )


def move_event_end(store: Store, event_id: str, end: float) -> None:
    store.execute('UPDATE events SET "end" = ? WHERE event_id = ?', (end, event_id))


def stored_events(store: Store, camera: str) -> pl.DataFrame:
    """As `event_table` gives them, without the probabilities and with ids as text."""
    columns = {name: kind for name, kind in EVENT_COLUMNS.items() if name != "probabilities"}
    names = ", ".join("CAST(track_id AS TEXT)" if name == "track_id" else f'"{name}"' for name in columns)
    rows = store.execute(f"SELECT {names} FROM events WHERE camera = ? ORDER BY raised, rowid", (camera,))
    return pl.DataFrame(list(map(tuple, rows)), columns, orient="row")


def put_passages(store: Store, camera: str, passages: pl.DataFrame) -> None:
    rows = passages.select(pl.lit(camera), "track_id", *_PASSAGE_COLUMNS).iter_rows()
    store.executemany("INSERT OR IGNORE INTO passages VALUES (?, ?, ?, ?, ?, ?)", rows)


def track_spans(tracks: Tracks) -> list[Span]:
    columns = tracks.ids, tracks.time[tracks.offsets[:-1]], tracks.time[tracks.offsets[1:] - 1]
    return list(zip(*(column.tolist() for column in columns), strict=True))


def replace_passages(store: Store, camera: str, spans: list[Span], passages: pl.DataFrame) -> None:
    """Count these tracks afresh: they may have been counted under another scene, or while still in view."""
    store.executemany(
        "DELETE FROM passages WHERE camera = ? AND track_id = ? AND time BETWEEN ? AND ?",
        ((camera, *span) for span in spans),
    )
    put_passages(store, camera, passages)


def stored_passages(store: Store, camera: str, since_s: float = -math.inf) -> pl.DataFrame:
    query = f"SELECT {', '.join(_PASSAGE_COLUMNS)} FROM passages WHERE camera = ? AND time >= ?"
    rows = store.execute(query, (camera, since_s))
    return pl.DataFrame(list(map(tuple, rows)), _PASSAGE_COLUMNS, orient="row")


def clear_findings(store: Store, camera: str) -> None:
    """Before the rules are run again on the same tracks."""
    for table in ("events", "passages"):
        store.execute(f"DELETE FROM {table} WHERE camera = ?", (camera,))
