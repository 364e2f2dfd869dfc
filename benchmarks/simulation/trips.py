"""What each road user really did."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tracepoints.tracks import Bools, Floats

#: The simulation's time step: short against a lane change, yet cheap.
STEP_S = 0.2
#: Slower than this is standing still.
HALT_MPS = 0.1
#: Typical length, width and height.
SIZES_M = {
    "car": (4.4, 1.8, 1.5),
    "van": (5.5, 2.0, 2.3),
    "truck": (10.5, 2.5, 3.6),
    "bus": (12.0, 2.55, 3.2),
    "person": (0.5, 0.6, 1.7),
}


class Body(NamedTuple):
    label: str
    size_m: tuple[float, float, float]

    @classmethod
    def draw(cls, label: str, rng: np.random.Generator) -> "Body":
        length, width, height = np.array(SIZES_M[label]) * (1 + rng.uniform(-1, 1, 3) * [0.12, 0.04, 0.1])
        return cls(label, (length, width, height))


@dataclass(eq=False)
class Trip:
    """One road user, every `STEP_S`."""

    role: str
    """Either "ordinary" or what was planted."""
    body: Body
    time: Floats
    xy_m: Floats
    """The centre of the footprint."""
    heading: Floats
    """Radians, unwrapped: the way the body faces."""
    speed_mps: Floats
    """Negative against the lane."""
    lane: NDArray[np.str_]
    """edge_index; it starts with a colon inside a junction, and is empty on foot."""
    offset_m: Floats
    """To the left of the lane's centre: zero except while changing lane."""
    seen: Bools
    """In the camera's view."""
    stop_lane: str = ""
    """Where it makes a planned stop."""

    @property
    def edge(self) -> NDArray[np.str_]:
        return np.char.rpartition(self.lane, "_")[:, 0]


def lane_index(lane: str) -> int:
    return int(lane.rpartition("_")[2])


def runs(mask: Bools) -> list[slice]:
    """Each unbroken stretch of True."""
    changes = np.flatnonzero(np.diff(np.r_[False, mask, False]))
    return [slice(start, stop) for start, stop in changes.reshape(-1, 2)]


def travelled_m(xy_m: Floats) -> Floats:
    return np.r_[0, np.cumsum(np.hypot(*np.diff(xy_m, axis=0).T))]


def interpolate(at: Floats, known: Floats, xy: Floats) -> Floats:
    return np.stack([np.interp(at, known, column) for column in xy.T], axis=1)


def direction(xy_m: Floats) -> Floats:
    dx, dy = np.gradient(xy_m, axis=0).T
    return np.unwrap(np.arctan2(dy, dx))
