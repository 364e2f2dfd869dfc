"""Join the groups of paths that are one lane or movement. This is what lets k be 1."""

import heapq
from itertools import count

import numpy as np

from patterns.ground.homography import Ground
from patterns.learning.bundle import Bundle, fit_bundle
from patterns.road.beside import STATIONS
from tracepoints.polyline import arc_lengths, interpolate, project
from tracepoints.tracks import Floats

#: Two halves of one crowd lie up to 3.5 of their own standard deviations apart. Two lanes lie further.
LANES_APART_SIGMAS = 3.6
#: Small groups part by chance, so they must lie this much further apart, over their paths' number.
CHANCE_SIGMAS = 8.0
#: A valley between two crowds is real when this many standard deviations deep.
VALLEY_SIGMAS = 3.0
#: Lines are two lanes wherever they lie this many of their points' standard deviations apart.
POINTWISE_SIGMAS = 5.5
#: Where the ground has a scale: lines nearer than the first are one lane, and further than the second, two.
SAME_LANE, OTHER_LANE = 0.42, 0.8
#: With no scale, lines nearer than this share of their length are one lane: no camera sees a kilometre of road.
NARROWEST_SHARE = 1 / 280
#: The usual spread counts as this many paths in judging a group's own.
PRIOR_PATHS = 5.0
#: Lines must run together for this share of the shorter.
LEAST_OVERLAP = 0.4
#: A line whose end heads away from another by more than this takes another exit.
FORK = np.cos(np.radians(25))
#: Each group is compared with this many of the nearest.
NEAREST = 6
_WINDOW = np.ones(STATIONS // 6) / (STATIONS // 6)


def merge_bundles(bundles: list[Bundle], paths: Floats, ground: Ground, usual_spread: float) -> list[Bundle]:
    """Join the least separate pair until all are separate."""
    alive: dict[int, Bundle] = {}
    queue: list[tuple[float, int, int]] = []
    numbers = count()

    def compare(number: int) -> None:
        others = [other for other in alive if other != number]
        if others:
            nearness = _nearness(alive[number], np.array([alive[other].line for other in others]))
            for other in np.array(others)[np.argsort(nearness)[:NEAREST]].tolist():
                apart = separation(alive[number], alive[other], ground.scaled, usual_spread)
                if apart < 1:
                    heapq.heappush(queue, (apart, number, other))

    alive.update(zip(numbers, bundles, strict=False))
    for number in alive:
        compare(number)
    while queue:
        _, first, second = heapq.heappop(queue)
        if first in alive and second in alive:
            pair = alive.pop(first), alive.pop(second)
            seed = max(pair, key=lambda bundle: arc_lengths(bundle.line)[-1] * len(bundle) ** 0.2).line
            number = next(numbers)
            members = np.union1d(pair[0].members, pair[1].members)
            alive[number] = fit_bundle(paths, members, seed, ground, max(pair[0].reach, pair[1].reach))
            compare(number)
    return list(alive.values())


def separation(a: Bundle, b: Bundle, scaled: bool, usual_spread: float) -> float:
    """Below 1 where the two are one lane or movement."""
    near = SAME_LANE if scaled else max(2 * usual_spread, 0.05 * np.hypot(*np.ptp(a.line, axis=0)))
    (gap_a, shared_a, forks_a), (gap_b, shared_b, forks_b) = _gap(a, b, near), _gap(b, a, near)
    if max(shared_a, shared_b) < LEAST_OVERLAP or forks_a or forks_b:
        return np.inf
    if not (gap_a.any() and gap_b.any()):
        return 0.0
    widest = max(np.convolve(np.abs(gap), _WINDOW, "valid").max() for gap in (gap_a, gap_b))
    # Each path's place on the scale from its own line (0) to the other (1), where the two differ most.
    places = np.concatenate([_places(a, gap_a), _places(b, gap_b)])
    freedom = max(len(places) - 2, 0)
    squares = np.minimum(places**2, (4 * np.median(np.abs(places))) ** 2).sum() if freedom else 0.0
    typical = max(np.sqrt((gap**4).sum() / (gap**2).sum()) for gap in (gap_a, gap_b))
    variance = (squares + PRIOR_PATHS * (usual_spread / typical) ** 2) / (freedom + PRIOR_PATHS)
    apart = 1 / np.sqrt(variance + 1e-12) / (LANES_APART_SIGMAS + CHANCE_SIGMAS / (len(a) + len(b)))
    # A valley between two crowds parts them even where they overlap.
    valley, peaks = (np.abs(places - 0.5) < 0.15).sum(), (np.abs(places) < 0.15).sum() / 2
    if variance < 1 / 9:
        apart = max(
            apart, (peaks - valley) / np.sqrt(peaks / 2 + valley + 1) / VALLEY_SIGMAS * (len(places) > 30)
        )
    # Lane changers blur the paths' places, but most points still lie in a lane.
    apart = max(
        apart,
        min(_pointwise(a, b, gap_a, usual_spread), _pointwise(b, a, gap_b, usual_spread)) / POINTWISE_SIGMAS,
    )
    if not scaled:
        return float(min(apart, widest / (NARROWEST_SHARE * arc_lengths(a.line)[-1])))
    return float(np.clip(apart * widest / 0.6, widest / OTHER_LANE, widest / SAME_LANE))


def _gap(a: Bundle, b: Bundle, near: float) -> tuple[Floats, float, bool]:
    """How far to the side b is at each station of a (0 where b is not), a's share beside b, and if a turns off."""
    index, offset = project(a.line, b.line)
    overlap = (index > -1) & (index < STATIONS)
    agreement = (a.heading * interpolate(b.heading, index)).sum(axis=1)
    ends = np.array([np.arange(4), np.arange(-4, 0)])
    turns_off = (
        (agreement[ends].mean(axis=1) < FORK) & (np.abs(offset[[0, -1]]) > near) & overlap[ends].any(axis=1)
    )
    crosses = (overlap & (agreement < 0.5)).sum() > STATIONS // 10
    return np.where(overlap, -offset, 0), float(overlap.mean()), bool(turns_off.any() or crosses)


def _pointwise(a: Bundle, b: Bundle, gap: Floats, usual_spread: float) -> float:
    """The gap over the points' own spread, where that is greatest."""
    other = np.interp(project(a.line, b.line)[0], np.arange(STATIONS), b.spread)
    squares = len(a) * a.spread**2 + len(b) * other**2 + PRIOR_PATHS * usual_spread**2
    spread = np.sqrt(squares / (len(a) + len(b) - 2 + PRIOR_PATHS))
    return (
        np.convolve(np.abs(gap), _WINDOW, "valid") / (np.convolve(spread, _WINDOW, "valid") + 1e-30)
    ).max()


def _places(bundle: Bundle, gap: Floats) -> Floats:
    seen = ~np.isnan(bundle.offsets)
    weight = seen @ gap**2
    enough = weight > 0.3 * (gap**2).sum()
    return (np.where(seen, bundle.offsets, 0) @ gap)[enough] / weight[enough]


def _nearness(bundle: Bundle, lines: Floats) -> Floats:
    """(lines,) a rough distance to each, that only ranks them."""
    index, offset = project(lines[:, ::4], bundle.line)
    overlap = (index > -1) & (index < STATIONS)
    usable = (overlap.sum(axis=1) > 1) & (index[:, -1] > index[:, 0])
    return np.where(usable, np.where(overlap, np.abs(offset), 0).max(axis=1), np.inf)
