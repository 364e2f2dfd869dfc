"""A trip against its standard group: AWLCS similarity, AWDTW difference, and the time that its route costs."""

import numpy as np

from detectors.trips.anpr.link_times import Timetable, link_seconds
from detectors.trips.anpr.standard import Groups
from tracepoints.kernel_cache import njit
from tracepoints.sequences import weighted_dtw, weighted_lcs
from tracepoints.tracks import Floats, Ints

#: A route that this share of a pair's trips take is never an outlier, however slow: it is the scenic one, or
#: the bus's. Nor is a route slow if this share of them take slower ones.
POPULAR_SHARE = 0.15
#: The threshold already allows about this factor over the usual time, so those slower routes get no more.
POPULAR_LEEWAY = 1.15
#: The columns that `measure` returns.
MEASURES = ("similarity", "difference", "share", "route_s", "usual_s", "nearest")


@njit(cache=True)
def spacing_weights(path: Floats) -> Floats:
    """The share of a route that each of its cameras stands for.

    The paper's `equidistant` cancels out, so it is left out, and a round trip is no special case.

    >>> spacing_weights(np.array([[0.0, 0.0], [999.0, 0.0], [0.0, 0.0]])).round(2).tolist()
    [0.33, 0.33, 0.33]
    """
    weights, last = np.ones(len(path)), len(path) - 1  # a metre each, for cameras that share a pole
    for i in range(last):
        step = np.hypot(path[i + 1, 0] - path[i, 0], path[i + 1, 1] - path[i, 1])
        weights[i] += step if i == 0 else step / 2
        weights[i + 1] += step if i + 1 == last else step / 2
    return weights / weights.sum()


@njit(cache=True)
def measure(
    reads: tuple[Ints, Floats, Floats, Ints],
    by_pair: tuple[Ints, Ints],
    when: tuple[Ints, Floats],
    groups: Groups,
    fitted: Ints,
    xy: Floats,
    table: Timetable,
    weighted: bool,
) -> Floats:
    """(trips, 6) as `MEASURES` names them, and NaN for a trip with no standard group.

    `reads` is the trips' cameras, times, volume weights and offsets; `by_pair` the trips in order of pair, and
    the pairs' offsets. `fitted` is the cameras that `groups` points into.
    """
    camera, time, volume_weights, offsets = reads
    out = np.full((len(offsets) - 1, len(MEASURES)), np.nan)
    for pair in np.flatnonzero(groups.standards):
        first = groups.offsets[pair]
        routes = [fitted[start:end] for start, end in groups.rows[first : groups.offsets[pair + 1]]]
        paths = [xy[route] for route in routes[: groups.standards[pair]]]
        weights, spread = [_shares(path, weighted) for path in paths], _spread(paths)
        common_s = _common_seconds(table, routes, groups.taken[first:], groups.trips[pair])
        for trip in by_pair[0][by_pair[1][pair] : by_pair[1][pair + 1]]:
            rows, hour, pace = slice(offsets[trip], offsets[trip + 1]), when[0][trip], when[1][trip]
            own, taken = camera[rows], 1.0
            nearest, similarity, apart = 0, 0.0, np.inf
            same = _place_among(routes, own)
            if same >= 0:
                taken = max(groups.taken[first + same], 1.0)
            if 0 <= same < len(paths):
                nearest, similarity, apart = same, 1.0, 0.0
            else:
                path = xy[own]
                shares = _shares(path, weighted)
                for k in range(len(paths)):
                    # Both ways: a detour adds cameras, and an evasion lacks them.
                    alike = min(
                        weighted_lcs(own, routes[k], shares), weighted_lcs(routes[k], own, weights[k])
                    )
                    if alike > similarity:
                        nearest, similarity = k, alike
                    apart = min(apart, weighted_dtw(path, paths[k], volume_weights[rows], apart))
            near_s, first_s = _seconds(table, routes[nearest], hour), _seconds(table, routes[0], hour)
            route_s = 0.0
            for i in range(rows.start + 1, rows.stop):
                route_s += link_seconds(
                    table, camera[i - 1], camera[i], hour, (time[i] - time[i - 1] + 1) / pace
                )
            out[trip, 0], out[trip, 1] = similarity, (apart - spread) / spread
            out[trip, 2], out[trip, 3] = taken / groups.trips[pair], route_s * pace
            out[trip, 4], out[trip, 5] = (
                max(np.sqrt(near_s * first_s), common_s / POPULAR_LEEWAY) * pace,
                first + nearest,
            )
    return out


@njit(cache=True)
def _shares(path: Floats, weighted: bool) -> Floats:
    return spacing_weights(path) if weighted else np.full(len(path), 1 / len(path))


@njit(cache=True)
def _spread(paths: list[Floats]) -> float:
    """The greatest distance within the group, or the gap between two cameras where all take one route."""
    steps = paths[0][1:] - paths[0][:-1]
    spread = max(np.sqrt((steps**2).sum(axis=1)).mean(), 1.0)
    for i in range(len(paths)):
        ones = np.ones(len(paths[i]))
        for j in range(i):
            spread = max(spread, weighted_dtw(paths[i], paths[j], ones, np.inf))
    return spread


@njit(cache=True)
def _place_among(routes: list[Ints], own: Ints) -> int:
    for k in range(len(routes)):
        if len(routes[k]) == len(own) and np.array_equal(routes[k], own):
            return k
    return -1


@njit(cache=True)
def _seconds(table: Timetable, route: Ints, hour: int) -> float:
    seconds = 0.0
    for i in range(1, len(route)):
        seconds += link_seconds(table, route[i - 1], route[i], hour, 1.0)
    return seconds


@njit(cache=True)
def _common_seconds(table: Timetable, routes: list[Ints], taken: Floats, trips: float) -> float:
    """The time that a popular share of the trips need, or more, by the routes that they take."""
    seconds, slower = np.array([_seconds(table, route, -1) for route in routes]), 0.0
    for k in np.argsort(-seconds):
        slower += taken[k]
        if slower >= POPULAR_SHARE * trips:
            return seconds[k]
    return 0.0
