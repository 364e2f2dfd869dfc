"""Replacing a scene.json, so that every version of it stays in the store."""

import hashlib
import json
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any

from detectors.plugins import RULES
from lanewise.scenes.file import SCENE, parse_scene, save_scene
from lanewise.store import STORE, Store, opened
from lanewise.store.cameras import cameras
from lanewise.store.scenes import SceneVersion, add_scene, scene_content, scene_versions
from patterns.scene.model import Scene
from tracepoints.errors import InputError

#: The copies that Lanewise 0.2 kept beside a scene. They start its history.
OLD_BACKUPS = ("scene-until-*.json", "scene.previous.json", "previous-scene.json")
#: The history of a scene that is in no run folder is a store of its own, named after it with this added.
HISTORY_SUFFIX = ".history"
#: A change is told in at most this many parts.
MOST_PARTS = 6
#: Fields that no built-in rule reads.
_LABELS: dict[str, Any] = {
    "patterns": {"__all__": {"name"}},
    "zones": {"__all__": {"name"}},
    "north_deg": True,
}
_UNREAD: dict[str, Any] = dict.fromkeys(("notices", "relations", "picture"), True)


@dataclass(frozen=True)
class SceneHistory:
    store: Store
    camera: str
    path: Path

    def versions(self) -> list[SceneVersion]:
        """Newest first."""
        return scene_versions(self.store, self.camera)

    def is_in_use(self) -> bool:
        """Whether the file holds the newest version."""
        return self.path.is_file() and self.path.read_bytes() == scene_content(self.store, self.camera)

    def scene(self, version: int) -> Scene:
        if not 0 < version < 2**63 or not (content := scene_content(self.store, self.camera, version)):
            raise InputError(f"the scene's history has no version {version}")
        try:
            return parse_scene(json.loads(content))
        except (InputError, ValueError) as error:
            raise InputError(f"version {version} of the scene cannot be used: {error}") from None

    def replace(self, scene: Scene, by: str) -> None:
        """Write the scene. What the file held before is committed to the history first."""
        self.catch_up()
        save_scene(scene, self.path)
        self._add(self.path, by, time.time())

    def catch_up(self) -> None:
        """Add the file as it is now, if something else has written it."""
        old = (
            [] if self.versions() else [file for name in OLD_BACKUPS for file in self.path.parent.glob(name)]
        )
        for file in [*sorted(old, key=lambda file: file.stat().st_mtime), self.path]:
            if file.is_file() and (file == self.path or not file.is_symlink()):
                self._add(file, f"found in {file.name}", file.stat().st_mtime)

    def _add(self, file: Path, by: str, saved_unix: float) -> None:
        content, before = file.read_bytes(), scene_content(self.store, self.camera)
        if content != before:
            with self.store:
                add_scene(self.store, self.camera, content, saved_unix, by, _change(before, content))


@contextmanager
def history_of(path: Path) -> Iterator[SceneHistory]:
    """In the store of the run folder that the scene belongs to, or else in one beside it."""
    path = path.resolve()
    for folder in path.parents[:2]:
        if (folder / STORE).is_file():
            with opened(folder) as store:
                for camera in cameras(store):
                    if folder / camera.folder / SCENE == path:
                        yield SceneHistory(store, camera.name, path)
                        return
    if not (path.is_file() or path.with_name(path.name + HISTORY_SUFFIX).is_file()):
        raise InputError(f"the scene {path} does not exist")
    with opened(path.parent, create=True, name=path.name + HISTORY_SUFFIX) as store:
        yield SceneHistory(store, "", path)


def rules_digest(scene: Scene) -> str:
    """The same for two scenes that give the same events and counts. A plugin's rule may read names."""
    built_in = all(point.module.startswith("detectors.") for point in entry_points(group=RULES))
    text = scene.model_dump_json(exclude=_UNREAD | (_LABELS if built_in else {}))
    return hashlib.sha256(text.encode()).hexdigest()


def _change(before: bytes | None, after: bytes) -> str:
    if not (new := _parsed(after)):
        return "Not a valid scene"
    if not (old := before and _parsed(before)):
        return f"Patterns: {len(new.patterns)}, zones: {len(new.zones)}"
    parts = list(_differences(old, new)) or ["no change to the road"]
    text = "; ".join(parts[:MOST_PARTS]) + f"; and {len(parts) - MOST_PARTS} more" * (len(parts) > MOST_PARTS)
    return text[0].upper() + text[1:]


def _parsed(content: bytes) -> Scene | None:
    with suppress(InputError, ValueError, RecursionError):
        return parse_scene(json.loads(content))
    return None


def _differences(old: Scene, new: Scene) -> Iterator[str]:
    former = {pattern.id: pattern for pattern in old.patterns}
    for pattern in new.patterns:
        if not (was := former.pop(pattern.id, None)):
            yield f"added “{pattern.name}”"
            continue
        if pattern.name != was.name:
            yield f"renamed “{was.name}” to “{pattern.name}”"
        if pattern.allowed != was.allowed:
            yield f"{'allowed' if pattern.allowed else 'forbade'} “{pattern.name}”"
        if pattern.centre != was.centre:
            yield f"{'flipped' if pattern.centre == was.centre[::-1] else 'moved'} “{pattern.name}”"
    yield from (f"deleted “{pattern.name}”" for pattern in former.values())
    if len(new.zones) != len(old.zones):
        yield f"zones: {len(old.zones)} to {len(new.zones)}"
    elif new.zones != old.zones:
        yield "changed a zone"
    if new.calibration != old.calibration:
        yield "changed the calibration"
    if new.north_deg != old.north_deg:
        yield "turned north"
