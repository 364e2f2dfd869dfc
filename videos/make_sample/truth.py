"""What the sample really shows, in its pixels and seconds. Positions are a vehicle's middle, on the road."""

from typing import Any

from videos.make_sample.camera import SIZE, in_view, project
from videos.make_sample.layout import MOVEMENTS
from videos.make_sample.traffic import DURATION_S, Trip, Violation

#: Every so many points of a movement's line are enough to describe it.
CENTRE_STRIDE = 8


def describe(traffic: dict[str, list[Trip]], violations: list[Violation], fps: int) -> dict[str, Any]:
    return {
        "frame_size": SIZE,
        "fps": fps,
        "duration_s": DURATION_S,
        "violations": [_violation(violation) for violation in violations],
        "movements": [_movement(name, trips) for name, trips in traffic.items()],
    }


def _violation(violation: Violation) -> dict[str, Any]:
    times_s = violation.trip.time_s[violation.during]
    x, y = project([violation.trip.position_m(times_s.mean())])[0]
    return {
        "kind": violation.kind,
        "start_s": round(times_s[0], 2),
        "end_s": round(times_s[-1], 2),
        "x": round(x),
        "y": round(y),
        "movements": violation.movements,
    }


def _movement(name: str, trips: list[Trip]) -> dict[str, Any]:
    line = MOVEMENTS[name]
    centre = project(line[in_view(line)][::CENTRE_STRIDE])
    return {"name": name, "count": len(trips), "centre": centre.round(1).tolist()}
