"""The history of scenes, and which scene each camera's events come from."""

import zlib
from dataclasses import dataclass

from lanewise.store import Store

#: A re-analysis may rename a camera, so the versions of cameras that are gone belong to every camera's history.
_OF_CAMERA = "(camera = ? OR camera NOT IN (SELECT name FROM cameras))"


@dataclass(frozen=True)
class SceneVersion:
    id: int
    camera: str
    saved_unix: float
    saved_by: str
    change: str
    """How it differs from the version before."""


def add_scene(store: Store, camera: str, content: bytes, saved_unix: float, by: str, change: str) -> None:
    row = camera, saved_unix, by, change, zlib.compress(content)
    store.execute("INSERT INTO scenes VALUES (NULL, ?, ?, ?, ?, ?)", row)


def scene_versions(store: Store, camera: str) -> list[SceneVersion]:
    """Newest first."""
    query = f"SELECT id, camera, saved_unix, saved_by, change FROM scenes WHERE {_OF_CAMERA} ORDER BY id DESC"
    return [SceneVersion(*row) for row in store.execute(query, (camera,))]


def scene_content(store: Store, camera: str, version: int | None = None) -> bytes | None:
    """Of that version, or of the newest."""
    query = f"SELECT content FROM scenes WHERE {_OF_CAMERA} AND id = IFNULL(?, id) ORDER BY id DESC LIMIT 1"
    row = store.execute(query, (camera, version)).fetchone()
    return row and zlib.decompress(row[0])


def put_applied_scene(store: Store, camera: str, rules_digest: str) -> None:
    store.execute("INSERT OR REPLACE INTO applied_scenes VALUES (?, ?)", (camera, rules_digest))


def applied_scene(store: Store, camera: str) -> str | None:
    """None for a live camera, and for events that version 1 stored."""
    row = store.execute("SELECT rules_digest FROM applied_scenes WHERE camera = ?", (camera,)).fetchone()
    return row and row[0]
