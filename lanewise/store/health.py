"""How each live camera is doing. `watch` writes it about once a second; a folder from `analyze` has none."""

import json
import time
from dataclasses import astuple, dataclass, replace
from typing import Literal

from lanewise.store import Store

#: `watching` alone raises events. `learning` also sees the road. In every other state nothing is counted.
State = Literal["connecting", "learning", "watching", "offline", "frozen", "black", "moved", "stopped"]
SEEING = "learning", "watching"
#: With no word from `watch` for this long, what it last wrote cannot be believed.
STALE_S = 15.0
#: Stored in place of the state of a camera that is no longer in the settings.
RETIRED = "retired"


@dataclass(frozen=True)
class Health:
    camera: str
    state: State
    detail: str = ""
    """A sentence for an operator, or empty."""
    learned: float = 0.0
    """From 0 to 1: how far learning the first scene has come. It is 1 once there is a scene."""
    lag_s: float = 0.0
    """From a frame's arrival until its rules have run."""
    detection_hz: float = 0.0
    degraded: tuple[str, ...] = ()
    """A sentence for each thing that limits the results, such as overload or a full disk."""
    updated_unix: float = 0.0


def put_health(store: Store, health: Health) -> None:
    row = astuple(health)
    store.execute(
        "INSERT OR REPLACE INTO health VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        (*row[:6], json.dumps(health.degraded), health.updated_unix),
    )


def camera_health(store: Store) -> list[Health]:
    """The health of each camera that is not retired. That of a `watch` which fell silent reads `stopped`."""
    found = []
    query = (
        "SELECT health.* FROM cameras JOIN health ON name = camera WHERE state != ? ORDER BY cameras.rowid"
    )
    for row in store.execute(query, (RETIRED,)):
        health = Health(**{**row, "degraded": tuple(json.loads(row["degraded"]))})
        if health.state != "stopped" and time.time() - health.updated_unix > STALE_S:
            health = replace(health, state="stopped", detail="Nothing is heard from `lanewise watch`.")
        found.append(health)
    return found


def retire(store: Store, camera: str) -> None:
    """Take a camera off the wall, and keep its records. It returns with the next `put_health`."""
    query = "UPDATE health SET state = ?1, detail = '', degraded = '[]' WHERE camera = ?2 AND state != ?1"
    if store.execute(query, (RETIRED, camera)).rowcount:
        log_health(store, camera, time.time(), "stopped", "It is no longer in the settings.")


def retired_cameras(store: Store) -> list[str]:
    return [name for (name,) in store.execute("SELECT camera FROM health WHERE state = ?", (RETIRED,))]


def log_health(store: Store, camera: str, at_unix: float, state: State, detail: str) -> None:
    store.execute("INSERT INTO health_log VALUES (?, ?, ?, ?)", (camera, at_unix, state, detail))


def health_log(store: Store, camera: str, most: int = 100) -> list[tuple[float, State, str]]:
    """The latest changes of state, newest first: when, to what, and why."""
    query = "SELECT at_unix, state, detail FROM health_log WHERE camera = ? ORDER BY at_unix DESC LIMIT ?"
    return [tuple(row) for row in store.execute(query, (camera, most))]
