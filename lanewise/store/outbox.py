"""Alerts that have yet to be delivered. Each is stored in one transaction with its event."""

import json
import time
from typing import Any

from lanewise.store import Store

#: An alert's fields, as they are sent.
Message = dict[str, Any]


def put_alert(store: Store, destination: str, message: Message) -> None:
    row = destination, message["event_id"], json.dumps(message), time.time()
    store.execute("INSERT OR IGNORE INTO outbox VALUES (?, ?, ?, ?)", row)


def remove_alert(store: Store, destination: str, event_id: str) -> None:
    store.execute("DELETE FROM outbox WHERE destination = ? AND event_id = ?", (destination, event_id))


def waiting_alerts(store: Store, destination: str, most: int) -> tuple[dict[str, Message], int]:
    """So many of the gravest, by event id and oldest first, and how many wait in all.

    Among equals the choice is random, so that alerts which are always refused keep no others from their turn.
    """
    gravity = (
        "CASE json_extract(message, '$.severity') WHEN 'critical' THEN 0 WHEN 'violation' THEN 1 ELSE 2 END"
    )
    query = f"SELECT rowid, event_id, message FROM outbox WHERE destination = ? ORDER BY {gravity}, random() LIMIT ?"
    chosen = sorted(map(tuple, store.execute(query, (destination, most))))
    (count,) = store.execute("SELECT COUNT(*) FROM outbox WHERE destination = ?", (destination,)).fetchone()
    return {event_id: json.loads(message) for _, event_id, message in chosen}, count
