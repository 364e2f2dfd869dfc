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


def waiting_alerts(store: Store, destination: str) -> list[Message]:
    query = "SELECT message FROM outbox WHERE destination = ? ORDER BY rowid"
    return [json.loads(row[0]) for row in store.execute(query, (destination,))]
