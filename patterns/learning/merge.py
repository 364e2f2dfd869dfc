"""Join the clusters that are one lane: its near and far pieces, or halves that few paths made by chance."""

import heapq
from itertools import count

import numpy as np

from patterns.ground.homography import Ground
from patterns.learning.bundle import Bundle, fit_bundle
from patterns.road.beside import PARALLEL, SAME_WAY, STATIONS
from tracepoints.polyline import arc_lengths, interpolate, project
from tracepoints.tracks import Floats

#: Two halves of one crowd lie up to 3.5 of their own standard deviations apart. Small groups part by chance, so they
#: must lie further apart by the second figure over their paths' number.
APART_SIGMAS, CHANCE_SIGMAS = 3.8, 6.0
#: Large groups that are each this share as wide as a whole lane's traffic are no halves, and need only the second
#: figure.
WHOLE_SHARE, WHOLE_SIGMAS = 0.65, 2.3
#: Where the ground has a scale: lines nearer than the first are one lane, and further than the second, two.
SAME_LANE, OTHER_LANE = 0.42, 0.7
#: With no scale, lines nearer than this share of their length are one lane: no camera sees a kilometre of road.
NARROWEST_SHARE = 1 / 280
#: The usual spread counts as this many paths in judging a group's own.
PRIOR_PATHS = 5.0
#: It takes this many paths to show that a group is twice as wide as that. Or else two lanes that were joined by
#: mistake would take in the next, and so on.
WIDENING_PATHS = 40
#: Lines must run together for this share of the shorter.
LEAST_OVERLAP = 0.4
#: Each group is compared with this many of the nearest.
NEAREST = 6

_WINDOW = np.ones(STATIONS // 6) / (STATIONS // 6)


def merge_bundles(
    bundles: list[Bundle], paths: Floats, ground: Ground, usual_spread: float, of_lanes: bool = True
) -> list[Bundle]:
    """Join the least separate pair until all are separate. `of_lanes` says that the spread is that of whole lanes."""
    alive: dict[int, Bundle] = {}
    queue: list[tuple[float, int, int]] = []
    numbers = count()

    def compare(number: int) -> None:
        others = [other for other in alive if other != number]
        if others:
            nearness = _nearness(alive[number], np.array([alive[other].line for other in others]))
            for other in np.array(others)[np.argsort(nearness)[:NEAREST]].tolist():
                apart = separation(alive[number], alive[other], ground.scaled, usual_spread, of_lanes)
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


def separation(a: Bundle, b: Bundle, scaled: bool, usual_spread: float, of_lanes: bool) -> float:
    """Below 1 where the two are one lane."""
    near = SAME_LANE if scaled else WHOLE_SIGMAS * usual_spread
    (gap_a, sigmas_a, shared_a), (gap_b, sigmas_b, shared_b) = (
        _gap(a, b, near, usual_spread),
        _gap(b, a, near, usual_spread),
    )
    if min(shared_a, shared_b) < 0 or max(shared_a, shared_b) < LEAST_OVERLAP:
        return np.inf
    whole = of_lanes and all(
        len(one) > 2 * PRIOR_PATHS and np.median(one.spread) > WHOLE_SHARE * usual_spread for one in (a, b)
    )
    needed = (WHOLE_SIGMAS if whole else APART_SIGMAS) + CHANCE_SIGMAS / (len(a) + len(b))
    widest, apart = max(gap_a, gap_b), min(sigmas_a, sigmas_b) / needed
    if scaled:
        return float(np.clip(apart, widest / OTHER_LANE, widest / SAME_LANE))
    return min(apart, widest / (NARROWEST_SHARE * arc_lengths(a.line)[-1]))


def _gap(a: Bundle, b: Bundle, near: float, usual_spread: float) -> tuple[float, float, float]:
    """The widest gap from a to b; the same in standard deviations; and a's share beside b, or -1 if it turns off."""
    index, offset = project(a.line, b.line)
    overlap = (index > -1) & (index < STATIONS)
    agreement = (a.heading * interpolate(b.heading, index)).sum(axis=1)
    ends = np.array([np.arange(4), np.arange(-4, 0)])
    turns_off = (
        (agreement[ends].mean(axis=1) < PARALLEL[False])
        & (np.abs(offset[[0, -1]]) > near)
        & overlap[ends].any(axis=1)
    )
    if turns_off.any() or (overlap & (agreement < SAME_WAY)).sum() > STATIONS // 10:
        return np.inf, np.inf, -1
    squares = (
        len(a) * a.spread**2 + len(b) * interpolate(b.spread, index) ** 2 + PRIOR_PATHS * usual_spread**2
    )
    spread = np.convolve(np.sqrt(squares / (len(a) + len(b) - 2 + PRIOR_PATHS)), _WINDOW, "valid")
    spread = np.minimum(spread, usual_spread * (1 + ((len(a) + len(b)) / WIDENING_PATHS) ** 2) or np.inf)
    gap = np.convolve(np.abs(offset) * overlap, _WINDOW, "valid")
    return gap.max(), (gap / (spread + 1e-30)).max(), overlap.mean()


def _nearness(bundle: Bundle, lines: Floats) -> Floats:
    """(lines,) a rough distance to each, that only ranks them."""
    index, offset = project(lines[:, ::4], bundle.line)
    overlap = (index > -1) & (index < STATIONS)
    usable = (overlap.sum(axis=1) > 1) & (index[:, -1] > index[:, 0])
    return np.where(usable, np.where(overlap, np.abs(offset), 0).max(axis=1), np.inf)
