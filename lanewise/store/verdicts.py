"""What people said of events, and the log of who said it. export/reattach.py carries it over to new events."""

import json
import secrets
import sqlite3
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import polars as pl

from lanewise.store import Store
from lanewise.tables.events import VERDICT_COLUMNS

Verdict = Literal["confirmed", "dismissed"]
Field = Literal["verdict", "note"]

#: The columns of verdicts that describe the incident.
_INCIDENT = 'camera, kind, start, raised, "end", start_unix, source, source_start, x, y, fingerprint'


@dataclass(frozen=True)
class Judged:
    """What stands for an event now."""

    event_id: str
    verdict: Verdict | None
    note: str
    given_by: str
    """Who last changed the verdict."""
    verdict_revision: str
    note_revision: str


@dataclass(frozen=True)
class Change:
    field: Field | Literal["acknowledged"]
    value: str | None
    replaced: str | None
    given_by: str
    """Empty for a verdict that version 1 stored."""
    given_unix: float


def confirmed_event_ids(store: Store) -> set[str]:
    query = "SELECT event_id FROM verdicts WHERE verdict = 'confirmed' AND event_id IS NOT NULL"
    return {row[0] for row in store.execute(query)}


def acknowledge(store: Store, event_id: str, by: str = "") -> None:
    """Record that someone has seen the event."""
    if _add_row(store, event_id):
        _log(store, event_id, Change("acknowledged", None, None, by, time.time()), "")


def put_verdict(
    store: Store, event_id: str, verdict: Verdict | None, by: str = "", revision: str = ""
) -> None:
    _put(store, event_id, "verdict", verdict, by, revision)
    query = "UPDATE verdicts SET given_by = ?, given_unix = ? WHERE event_id = ?"
    store.execute(query, (by, time.time(), event_id))


def put_note(store: Store, event_id: str, note: str, by: str = "", revision: str = "") -> None:
    _put(store, event_id, "note", note, by, revision)


def judged(store: Store, event_id: str) -> Judged:
    query = f"SELECT {', '.join(Judged.__dataclass_fields__)} FROM verdicts WHERE event_id = ?"
    row = store.execute(query, (event_id,)).fetchone()
    return Judged(*row) if row else Judged(event_id, None, "", "", "", "")


def has_revision(store: Store, event_id: str, revision: str) -> bool:
    query = (
        "SELECT 1 FROM verdicts v JOIN verdict_log ON verdict_id = v.id WHERE event_id = ? AND revision = ?"
    )
    return bool(store.execute(query, (event_id, revision)).fetchone())


def verdict_history(store: Store, event_id: str) -> list[Change]:
    """Newest first."""
    query = (
        "SELECT field, value, replaced, log.given_by, log.given_unix FROM verdicts v "
        "JOIN verdict_log log ON verdict_id = v.id WHERE event_id = ? ORDER BY log.id DESC"
    )
    return [Change(*row) for row in store.execute(query, (event_id,))]


def last_change(store: Store) -> int:
    """A number that grows with every change to a verdict or a note."""
    return int(store.execute("SELECT IFNULL(MAX(id), 0) FROM verdict_log").fetchone()[0])


def judged_since(store: Store, change: int) -> list[Judged]:
    """The events whose verdict or note changed after that `last_change`."""
    query = (
        "SELECT DISTINCT event_id FROM verdict_log log JOIN verdicts v ON verdict_id = v.id "
        "WHERE log.id > ? AND event_id NOT NULL"
    )
    return [judged(store, event_id) for (event_id,) in store.execute(query, (change,)).fetchall()]


def unmatched_verdicts(store: Store) -> list[sqlite3.Row]:
    """The verdicts and notes whose incident no event now shows."""
    query = "SELECT * FROM verdicts WHERE event_id IS NULL AND (verdict NOT NULL OR note != '') ORDER BY camera, start"
    return store.execute(query).fetchall()


def stored_verdicts(store: Store) -> pl.DataFrame:
    """event_id, and the `VERDICT_COLUMNS` of events.csv."""
    rows = store.execute(
        "SELECT event_id, verdict, NULLIF(note, ''), IIF(verdict NOT NULL, NULLIF(given_by, ''), NULL), "
        "IIF(verdict NOT NULL, strftime('%Y-%m-%dT%H:%M:%SZ', given_unix, 'unixepoch'), NULL) "
        "FROM verdicts WHERE event_id NOT NULL"
    )
    columns = dict.fromkeys(("event_id", *VERDICT_COLUMNS), pl.String)
    return pl.DataFrame(list(map(tuple, rows)), columns, orient="row")


def detach_verdict(store: Store, event_id: str, path: list[list[float]]) -> None:
    """Before its event is deleted: keep what is needed to know the incident again."""
    query = f"UPDATE verdicts SET ({_INCIDENT}, path, event_id) = ({'?, ' * 12}NULL) WHERE event_id = ?"
    store.execute(query, (*_incident(store, event_id), json.dumps(path) if path else None, event_id))


def _put(store: Store, event_id: str, field: Field, value: str | None, by: str, revision: str) -> None:
    _add_row(store, event_id)
    revision, replaced = revision or secrets.token_hex(8), getattr(judged(store, event_id), field)
    query = f"UPDATE verdicts SET {field} = ?, {field}_revision = ? WHERE event_id = ?"
    store.execute(query, (value, revision, event_id))
    _log(store, event_id, Change(field, value, replaced, by, time.time()), revision)


def _log(store: Store, event_id: str, change: Change, revision: str) -> None:
    query = "INSERT INTO verdict_log SELECT NULL, id, ?, ?, ?, ?, ?, ? FROM verdicts WHERE event_id = ?"
    store.execute(query, (*vars(change).values(), revision, event_id))


def _add_row(store: Store, event_id: str) -> bool:
    """False if the event has its row already, or does not exist."""
    query = f"INSERT OR IGNORE INTO verdicts ({_INCIDENT}, event_id, given_unix) VALUES ({'?, ' * 12}?)"
    incident = _incident(store, event_id)
    return bool(incident and store.execute(query, (*incident, event_id, time.time())).rowcount)


def _incident(store: Store, event_id: str) -> tuple[object, ...]:
    query = (
        'SELECT e.camera, kind, start, raised, "end", start_unix, s.path, start - IFNULL(shift_s, 0), x, y, '
        "fingerprint FROM events e LEFT JOIN sources s ON s.camera = e.camera AND s.start_s <= start "
        "LEFT JOIN fingerprints f ON f.path = s.path WHERE event_id = ? ORDER BY s.start_s DESC LIMIT 1"
    )
    if not (row := store.execute(query, (event_id,)).fetchone()):
        return ()
    return *row[:6], row["path"] and json.dumps(Path(json.loads(row["path"])).name), *row[7:]
