"""How a camera is doing, from what it reports and what the run folder knows of it."""

import logging
import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial

from lanewise.live.backend.alert_dispatcher import AlertDispatcher
from lanewise.live.backend.scene_store import SceneStore
from lanewise.live.storage.writer import Writer
from lanewise.store.health import Health, State, log_health

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Readings:
    """A camera's own measurements. Its totals start again when it moves to another node."""

    learned: float | None = None
    """None until it has a picture."""
    outlook: str = ""
    """How far learning is."""
    problems: tuple[str, ...] = ()
    lag_s: float = 0.0
    detection_hz: float = 0.0
    slowdown: float = 1.0
    frames: int = 0
    skipped: int = 0
    connections: int = 0
    vehicles: int = 0
    events: Mapping[tuple[str, str], int] = field(default_factory=dict)
    """By kind and severity."""


class Status:
    def __init__(self, name: str, scene_store: SceneStore, alerts: AlertDispatcher, writer: Writer) -> None:
        self.readings = Readings()
        self._name, self._scene_store, self._alerts, self._writer = name, scene_store, alerts, writer
        self._state: tuple[State, str] = "connecting", ""

    def enter(self, state: State, detail: str, at_unix: float) -> None:
        if (state, detail) != self._state:
            self._state = state, detail
            self._writer.submit(
                partial(log_health, camera=self._name, at_unix=at_unix, state=state, detail=detail)
            )
            level = logging.INFO if state in ("learning", "watching", "stopped") else logging.WARNING
            log.log(level, "%s: %s", self._name, f"{state}. {detail}" if detail else state)

    def measure(self, readings: Readings) -> None:
        self.readings = readings

    def health(self) -> Health:
        (state, detail), now = self._state, self.readings
        if state == "learning":
            detail = now.outlook
        elif state == "watching" and self._scene_store.proposal.exists():
            detail = "A new scene is proposed."
        learned = float(self._scene_store.path.exists()) if now.learned is None else now.learned
        degraded = tuple(filter(None, (self._alerts.problem, *now.problems)))
        return Health(self._name, state, detail, learned, now.lag_s, now.detection_hz, degraded, time.time())
