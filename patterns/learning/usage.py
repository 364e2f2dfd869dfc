"""How a learned pattern is used: how fast, and whether only one way."""

import numpy as np

from patterns.road.layout import Road
from tracepoints.paths import Paths
from tracepoints.polyline import interpolate, project
from tracepoints.tracks import Floats, Tracks

#: A path runs against a pattern if this share of it does, within this many lane widths.
AGAINST_SHARE, AGAINST_LANES = 0.3, 0.6
#: Free-flowing traffic is as fast as this quantile of a pattern's tracks.
FREE_QUANTILE = 0.75


def running_against(road: Road, one: int, paths: Floats) -> int:
    """How many of the paths on the ground run backwards along that pattern."""
    index, offset = project(paths, road.lines[one])
    in_lane = road.alongside(index) & (np.abs(offset) < AGAINST_LANES * interpolate(road.widths[one], index))
    return int(((in_lane[:, 1:] & (np.diff(index) < 0)).mean(axis=1) >= AGAINST_SHARE).sum())


def free_speed(road: Road, one: int, tracks: Tracks, members: Paths) -> float | None:
    """In lane widths a second."""
    if not len(members):
        return None
    steps: Floats = np.linalg.norm(np.diff(road.ground.of(members.xy), axis=1), axis=2)
    speeds = np.median(
        steps / np.maximum(np.diff(interpolate(tracks.time, members.row), axis=1), 1e-9), axis=1
    )
    return float(np.quantile(speeds, FREE_QUANTILE) / np.median(road.widths[one])) or None
