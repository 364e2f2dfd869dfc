"""What is known about one camera's road. This is the content of scene.json."""

from __future__ import annotations

from typing import Literal

import numpy as np
from pydantic import BaseModel, ConfigDict, Field

from tracepoints.tracks import Floats

Point = tuple[float, float]


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


class Pattern(_Strict):
    """One way through the scene: a lane, or a movement through a junction. Movements share lanes."""

    id: int = Field(ge=0)
    name: str
    count: int = Field(ge=0)
    allowed: bool = True
    centre: list[Point] = Field(min_length=2)
    """In driving order."""
    width: list[float]
    """The lane's width at each centre point, at right angles to the centre line."""

    @property
    def line(self) -> Floats:
        return np.array(self.centre)


class Zone(_Strict):
    kind: Literal["guide", "no_change", "ignore"]
    polygon: list[Point] = Field(min_length=3)
    name: str = ""


class Scene(_Strict):
    version: Literal[1] = 1
    frame_size: tuple[int, int] | None = None
    y_axis: Literal["down", "up"] = "down"
    patterns: list[Pattern] = []
    zones: list[Zone] = []
