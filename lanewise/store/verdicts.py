"""What people said of events. A verdict belongs to a camera, a kind, a time and a place, never to a track."""

import json
import sqlite3
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

import numpy as np
import polars as pl

from lanewise.footage import Source
from lanewise.store import Store
from lanewise.store.cameras import sources

Verdict = Literal["confirmed", "dismissed"]

#: Two runs saw one incident if its starts differ by less than a following car's headway, or than this
#: share of the shorter event.
SAME_S, SAME_SHARE = 1.5, 0.5
#: And if its places differ by this many lane widths, plus what fast traffic covers between the two alarms.
SAME_LANES, LANES_PER_S = 1.0, 6.0


def confirmed_event_ids(store: Store) -> set[str]:
    query = "SELECT event_id FROM verdicts WHERE verdict = 'confirmed' AND event_id IS NOT NULL"
    return {row[0] for row in store.execute(query)}


def acknowledge(store: Store, event_id: str) -> bool:
    """Record that someone has seen the event. False if there is no such event."""
    query = (
        'SELECT e.camera, kind, start, raised, "end", start_unix, path, start - IFNULL(shift_s, 0), x, y '
        "FROM events e LEFT JOIN sources s ON s.camera = e.camera AND s.start_s <= start WHERE event_id = ? "
        "ORDER BY s.start_s DESC LIMIT 1"
    )
    if not (row := store.execute(query, (event_id,)).fetchone()):
        return False
    file = row["path"] and json.dumps(Path(json.loads(row["path"])).name)
    store.execute(
        "INSERT OR IGNORE INTO verdicts VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, NULL, '', ?)",
        (event_id, *row[:6], file, *row[7:], time.time()),
    )
    return True


def put_verdict(store: Store, event_id: str, verdict: Verdict | None) -> None:
    if acknowledge(store, event_id):
        query = "UPDATE verdicts SET verdict = ?, given_unix = ? WHERE event_id = ?"
        store.execute(query, (verdict, time.time(), event_id))


def put_note(store: Store, event_id: str, note: str) -> None:
    if acknowledge(store, event_id):
        store.execute("UPDATE verdicts SET note = ? WHERE event_id = ?", (note, event_id))


def stored_verdicts(store: Store) -> pl.DataFrame:
    """event_id, verdict and note."""
    rows = store.execute("SELECT event_id, verdict, NULLIF(note, '') FROM verdicts WHERE event_id NOT NULL")
    columns = dict.fromkeys(("event_id", "verdict", "note"), pl.String)
    return pl.DataFrame(list(map(tuple, rows)), columns, orient="row")


def reattach_verdicts(store: Store, camera: str, lane_width: float) -> None:
    """After the camera's events were replaced: give each verdict the closest event that is its incident.

    One that finds none is kept, and comes back with its event.
    """
    watched, pairs = sources(store, camera), []
    for said in store.execute("SELECT rowid, * FROM verdicts WHERE camera = ?", (camera,)).fetchall():
        if (start := _start_now(said, watched)) is None:
            continue
        lasted_s = said["end"] - said["start"]
        reach_s = max(SAME_S, SAME_SHARE * lasted_s)
        query = (
            'SELECT event_id, start, raised, "end", x, y FROM events '
            "WHERE camera = ? AND start BETWEEN ? AND ? AND kind = ?"
        )
        for event in store.execute(query, (camera, start - reach_s, start + reach_s, said["kind"])):
            apart_s = abs(event["start"] - start)
            lanes = np.hypot(event["x"] - said["x"], event["y"] - said["y"]) / lane_width
            in_time = apart_s <= max(SAME_S, SAME_SHARE * min(lasted_s, event["end"] - event["start"]))
            moved_s = max(apart_s, abs(event["raised"] - start - said["raised"] + said["start"]))
            if in_time and lanes <= SAME_LANES + LANES_PER_S * min(moved_s, SAME_S):
                pairs.append((lanes + LANES_PER_S * apart_s, -said["given_unix"], said["rowid"], event[0]))
    store.execute("UPDATE verdicts SET event_id = NULL WHERE camera = ?", (camera,))
    store.executemany(  # an event that is taken stays so, since event_id is unique
        "UPDATE OR IGNORE verdicts SET event_id = ? WHERE rowid = ? AND event_id IS NULL",
        [(event_id, rowid) for *_, rowid, event_id in sorted(pairs)],
    )


def _start_now(said: sqlite3.Row, watched: Sequence[Source]) -> float | None:
    """The incident's start on today's timeline, which moves when files are added. None if nobody watched then."""
    name = said["source"] and json.loads(said["source"])
    namesakes = [s.shift_s + said["source_start"] for s in watched if s.path and s.path.name == name]
    if namesakes:
        return float(min(namesakes, key=lambda start: abs(start - said["start"])))
    clocks = [(s, s.clock.timestamp()) for s in watched if s.clock and s.clock.tzinfo]
    if said["start_unix"] is None or not clocks:
        return float(said["start"])
    starts = ((source, said["start_unix"] - zero + source.shift_s) for source, zero in clocks)
    return next((at for source, at in starts if source.start_s - SAME_S <= at <= source.end_s + SAME_S), None)
