"""Zones learned from the traffic: guide lanes, where vehicles usually wait, and where people usually walk."""

import numpy as np
from scipy.sparse.csgraph import connected_components
from scipy.spatial import ConvexHull, cKDTree

from patterns.bundle import STATIONS
from patterns.road import Road
from patterns.scene import Zone, ZoneKind
from tracepoints.paths import Paths
from tracepoints.polyline import interpolate, normals
from tracepoints.tracks import Floats, Ints, Tracks

#: Guide lanes reach at most this many lane widths (about 85 m) back from where they part.
GUIDE_LANES = 25.0
#: A vehicle has waited if it lost this long between two points of its path, at under this share of free speed.
WAIT_S, WAIT_SPEED = 4.0, 0.2
#: Waits or walks this many lane widths apart are in one place, and a zone reaches this far past them.
PLACE_LANES, MARGIN_LANES = 3.0, 0.5
#: A recording shorter than this may hold a single red phase, so it need not show that waits recur.
ONE_CYCLE_S = 300.0
#: Waiting is usual where it spreads over this share of the recording. Less is one jam.
USUAL_SPAN = 0.5
#: This many different road users make a place usual.
USUAL_USERS = 3
#: Evidence enough for a zone's outline.
MOST_PLACES = 4000


def guide_zones(road: Road) -> list[Zone]:
    """A strip between each two neighbouring lanes of an approach that lead to different exits."""
    zones, covered = [], np.zeros_like(road.shares)
    solid = road.trusted
    for a, b in np.argwhere(road.same_entry & road.neighbours.any(axis=2) & np.outer(solid, solid)):
        nearest = np.clip(np.rint(road.lie.index[a, b]).astype(int), 0, STATIONS - 1)
        here, there = road.shares[a] & solid[:, None], road.shares[b][:, nearest] & solid[:, None]
        differ = ((road.same_exit @ here) != (road.same_exit @ there))[solid].any(axis=0)
        entered = np.maximum.accumulate(road.in_junction[a]) | np.maximum.accumulate(
            road.in_junction[b, nearest]
        )
        stations = np.flatnonzero(road.neighbours[a, b] & differ & ~entered)
        if len(stations) < 3 or covered[a, b, stations].mean() > 0.5:
            continue
        stations = np.arange(stations[0], min(stations[-1] + 2, STATIONS))
        stations = stations[road.along[a, stations[-1]] - road.along[a, stations] < GUIDE_LANES]
        ours, theirs = here[:, stations].mean(axis=1) > 0.5, there[:, stations].mean(axis=1) > 0.5
        covered[np.outer(ours, theirs) | np.outer(theirs, ours)] = True
        line, across = (
            road.lines[a, stations],
            (normals(road.lines[a]) * road.lie.gap[a, b][:, None])[stations],
        )
        if len(stations) > 1:
            zones.append(_zone(road, "guide", np.r_[line - 0.1 * across, (line + 1.1 * across)[::-1]]))
    return zones


def waiting_zones(road: Road, tracks: Tracks, paths: Paths, pattern: Ints) -> list[Zone]:
    """Red lights, give-way lines and parking places. `pattern` is each path's, or -1."""
    times = interpolate(tracks.time, paths.row)
    points = road.ground.of(paths.xy)
    lanes = np.linalg.norm(np.diff(points, axis=1), axis=2) / np.median(road.widths, axis=1)[pattern, None]
    free_s = lanes / np.array([p.lanes_per_s or np.inf for p in road.patterns])[pattern, None]
    taken_s = np.diff(times, axis=1)
    lost_s = np.where(taken_s * WAIT_SPEED > free_s, taken_s - free_s, 0)
    path, step = np.nonzero((lost_s > WAIT_S / 2) & (lost_s.sum(axis=1, keepdims=True) > WAIT_S))
    path, step = (values[:: len(values) // MOST_PLACES + 1] for values in (path, step))
    places, lane = _locate(road, (points[path, step] + points[path, step + 1]) / 2)
    own_gap = np.linalg.norm(road.lines[pattern[path]] - places[:, None], axis=2)
    off_road = np.abs(_lanes_off(road, places)) > 0.7
    group = np.where(off_road | (pattern[path] < 0), -1, road.approach[pattern[path]])
    duration_s, zones = np.ptp(tracks.time), []
    for rows in _clusters(places, lane, group):
        waiters = np.unique(path[rows])
        recurs = (
            np.ptp(times[path[rows], step[rows]]) > USUAL_SPAN * duration_s and len(waiters) >= USUAL_USERS
        )
        if group[rows[0]] < 0:
            if recurs and off_road[rows].mean() > 0.5:
                zones.append(_zone(road, "waiting", _hull(places[rows], lane[rows])))
            continue
        station = own_gap[rows].argmin(axis=1)
        ahead = np.arange(STATIONS) >= station[:, None] - 3
        before_junction = (road.in_junction[pattern[path[rows]]] & ahead).any(axis=1).mean() > 0.5
        common = len(waiters) > 0.1 * np.isin(pattern, pattern[waiters]).sum() and len(waiters) > 1
        if (before_junction and len(waiters) > 1) or (common and (recurs or duration_s < ONE_CYCLE_S)):
            longest_s = np.quantile(lost_s[waiters].sum(axis=1), 0.9)
            zones.append(_zone(road, "waiting", _hull(places[rows], lane[rows]), round(float(longest_s), 1)))
    return zones


def footways(road: Road, paths: Paths) -> list[Zone]:
    """Where several of the people and cyclists whose `paths` are given were on or beside the carriageway."""
    path = np.repeat(np.arange(len(paths)), paths.xy.shape[1] // 2)
    places, lane = _locate(road, road.ground.of(paths.xy[:, ::2]).reshape(-1, 2))
    rows = np.flatnonzero(np.abs(_lanes_off(road, places)) < 1)
    rows = rows[:: len(rows) // MOST_PLACES + 1]
    near = cKDTree(places[rows]).query_ball_point(places[rows], lane[rows])
    rows = rows[[len(set(path[rows[others]])) >= USUAL_USERS for others in near]] if len(rows) else rows
    clusters = _clusters(places[rows], lane[rows] / PLACE_LANES, np.zeros(len(rows), int))
    return [_zone(road, "footway", _hull(places[rows[members]], lane[rows[members]])) for members in clusters]


def _locate(road: Road, places: Floats) -> tuple[Floats, Floats]:
    """The places, and the width of the lane nearest each."""
    return places, road.widths.ravel()[cKDTree(road.lines.reshape(-1, 2)).query(places)[1]]


def _lanes_off(road: Road, places: Floats) -> Floats:
    from tracepoints.polyline import project

    found = np.full(len(places), np.inf)
    for line, width in zip(road.lines, road.widths, strict=True):
        index, offset = project(places, line)
        within = (index > -2) & (index < STATIONS + 1)
        found = np.minimum(found, np.where(within, np.abs(offset) / interpolate(width, index), np.inf))
    return found


def _clusters(places: Floats, lane: Floats, group: Ints) -> list[Ints]:
    """Rows of one group that chain together in steps of under PLACE_LANES."""
    found = []
    for number in np.unique(group):
        rows = np.flatnonzero(group == number)
        tree = cKDTree(places[rows])
        near = tree.sparse_distance_matrix(
            tree, PLACE_LANES * np.median(lane[rows]), output_type="coo_matrix"
        )
        near.data[:] = 1
        count, labels = connected_components(near, directed=False)
        found += [rows[labels == label] for label in range(count)]
    return found


def _hull(places: Floats, lane: Floats) -> Floats:
    # Towards the places' own long axis, so that the outline does not depend on which way the picture is turned.
    axis = np.linalg.svd(places - places.mean(axis=0), full_matrices=False)[2][0]
    around = np.exp(1j * np.arange(8) * np.pi / 4) * complex(*axis) * MARGIN_LANES
    corners = (places[:, None] + np.c_[around.real, around.imag] * lane[:, None, None]).reshape(-1, 2)
    return corners[ConvexHull(corners).vertices]


def _zone(road: Road, kind: ZoneKind, outline: Floats, wait_s: float | None = None) -> Zone:
    return Zone(kind=kind, polygon=road.ground.to_input(outline).tolist(), wait_s=wait_s)
