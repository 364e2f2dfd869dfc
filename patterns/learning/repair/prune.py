"""Drop the groups of paths that are manoeuvres, not lanes: lane changers and wrong-way drivers."""

from typing import Any

import numpy as np

from patterns.learning.bundle import Bundle
from patterns.road.beside import PARALLEL, STATIONS, Beside, beside
from tracepoints.tracks import Bools, Floats

#: A line this many lane widths from another is in its lane.
DUPLICATE_LANES = 0.35
#: A group that moves this much of the way from one lane to another is changing lane.
BRIDGE_SHIFT = 0.35
#: A group against a lane that carries this many times its traffic is driving the wrong way.
OUTNUMBERED = 4
#: Unless it is this many vehicles and this share of that traffic: then it is a single-track road at rush hour.
TIDAL_VEHICLES, TIDAL_SHARE = 20, 0.15


def is_wrong_way(against: Any, along: Any) -> Any:
    """Whether so few vehicles against a lane are offenders. Takes counts, or arrays of them."""
    return (along >= OUTNUMBERED * against) & (against < np.maximum(TIDAL_VEHICLES, TIDAL_SHARE * along))


def prune(bundles: list[Bundle], strays: list[bool], core: float, scaled: bool) -> list[Bundle]:
    """The bundles that are neither a bridge between two better ones, nor against a much larger one.

    `strays` says which lines leave the route that the traffic on them takes; `core` is half a lane's busy middle.
    """
    if len(bundles) < 2:
        return bundles
    lines = np.array([bundle.line for bundle in bundles])
    lie = beside(lines, lines)
    kept: list[int] = []
    for one in np.lexsort(([-len(bundle) for bundle in bundles], strays)):
        # A turn into another lane of the exit is a movement of its own, unless it is the exception.
        turns = bundles[one].heading[3] @ bundles[one].heading[-4] < 0.7
        better = [lane for lane in kept if not turns or len(bundles[lane]) > 2 * len(bundles[one])]
        if not _is_bridge(one, better, kept, lie, PARALLEL[scaled], core):
            kept.append(one)
    return [bundles[one] for one in kept if not _is_against(one, kept, bundles, lie, scaled)]


def duplicates(bundles: list[Bundle], widths: Floats) -> Bools:
    """Which bundles lie wholly within the lane of a larger one."""
    lines = np.array([bundle.line for bundle in bundles])
    lie = beside(lines, lines)
    within = lie.overlap & (lie.agreement > 0.5) & (np.abs(lie.gap) < DUPLICATE_LANES * widths[:, None])
    rank = np.argsort(np.argsort([len(bundle) for bundle in bundles]))
    return ((within.mean(axis=2) > 0.92) & (rank[:, None] < rank)).any(axis=1)


def _is_bridge(
    one: int, origins: list[int], lanes: list[int], lie: Beside, parallel: float, core: float
) -> bool:
    along = lie.overlap[one] & (lie.agreement[one] > 0.7)
    lanes = [lane for lane in lanes if along[lane].mean() > 0.2]
    for first in set(origins) & set(lanes):
        gap_first = lie.gap[one, first]
        at_first = lie.station[one, first]
        for second in lanes:
            apart = lie.gap[one, second] - gap_first
            run = along[first] & along[second] & (np.abs(apart) > 2 * core)
            run &= lie.agreement[first, second, at_first] > parallel
            if run.sum() < 4:
                continue
            place = -gap_first[run] / apart[run]  # 0 on the first lane, 1 on the second
            near = 0.45 * np.median(np.abs(apart[run]))
            on_either = (along & (np.abs(lie.gap[one]) < near))[[first, second]].any(axis=0)
            explained = run | on_either | ~lie.overlap[one, [first, second]].any(axis=0)
            if explained.mean() < 0.85 or not (explained[:3].any() and explained[-3:].any()):
                continue
            sidesteps = min(np.ptp(lie.gap[one, lane][run]) for lane in (first, second))
            if sidesteps < 0.8 * BRIDGE_SHIFT * np.abs(apart[run]).min():
                continue  # it runs straight beside one of them, and the other is a ramp that moves
            between = -0.3 < place.min() < 0.2 and place.max() < 1.3
            if between and place.max() > BRIDGE_SHIFT + max(place.min(), 0):
                return True
    return False


def _is_against(one: int, lanes: list[int], bundles: list[Bundle], lie: Beside, scaled: bool) -> bool:
    against = np.zeros(STATIONS, bool)
    for lane in lanes:
        if is_wrong_way(len(bundles[one]), len(bundles[lane])):
            spread = np.interp(lie.index[one, lane], np.arange(STATIONS), bundles[lane].spread)
            inside = np.abs(lie.gap[one, lane]) < (
                0.45 if scaled else 3 * spread + 1e-3 * np.ptp(bundles[lane].line)
            )
            against |= lie.overlap[one, lane] & (lie.agreement[one, lane] < -0.9) & inside
    return bool(against.mean() > 0.6)
