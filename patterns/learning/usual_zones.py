"""Zones for what is usual in a place: vehicles waiting or parked, and people walking."""

import numpy as np
import scipy

from patterns.matching.surroundings import AHEAD_LANES
from patterns.road.layout import Road
from patterns.scene.model import Zone
from tracepoints.paths import Paths
from tracepoints.polyline import interpolate
from tracepoints.tracks import Bools, Floats, Ints, Tracks

#: A vehicle has waited if it lost this long between two points of its path, at under this share of free speed.
WAIT_S, WAIT_SPEED = 4.0, 0.2
#: Waits or walks this many lane widths apart are in one place, and a zone reaches this far past them.
PLACE_LANES, MARGIN_LANES = 3.0, 0.4
#: A recording shorter than this may hold a single red phase, so it need not show that waits recur.
ONE_CYCLE_S = 300.0
#: Waiting is usual where it spreads over this share of the recording, and takes in this share of the traffic.
USUAL_SPAN, USUAL_SHARE = 0.5, 0.1
#: This many different road users make a place usual.
USUAL_USERS = 3
#: A stop line has this share of an approach's waits that are first in line and last this long.
STOP_LINE_SHARE, RED_S = 0.25, 10.0
#: They are this share of all its traffic. Breakdowns are rarer.
TRAFFIC_SHARE = 0.015
#: Kerbside parking lies between these many lane widths from a centre line.
KERB_LANES = (0.7, 3.0)
#: A parked vehicle is seen for this long, or for half of a shorter recording.
PARKED_S = 60.0
#: Evidence enough for a zone's outline.
MOST_PLACES = 4000


def waiting_zones(road: Road, tracks: Tracks, paths: Paths, pattern: Ints, standing: Paths) -> list[Zone]:
    """Red lights, give-way lines and parking places.

    `pattern` is that of each of the moving `paths`, or -1. `standing` are the vehicles that never moved.
    """
    times, points = interpolate(tracks.time, paths.row), road.ground.of(paths.xy)
    lanes = np.linalg.norm(np.diff(points, axis=1), axis=2) / np.median(road.widths, axis=1)[pattern, None]
    free_s = lanes / np.array([p.lanes_per_s or np.inf for p in road.patterns])[pattern, None]
    taken_s = np.diff(times, axis=1)
    lost_s = np.where(taken_s * WAIT_SPEED > free_s, taken_s - free_s, 0)
    # A path's points are means, so one stop is spread over two of its steps.
    stood_s = (lost_s[:, 1:] + lost_s[:, :-1]).max(axis=1)
    path, step = np.nonzero((lost_s > WAIT_S / 2) & (stood_s[:, None] > WAIT_S))
    path, step = (values[:: len(values) // MOST_PLACES + 1] for values in (path, step))
    places, duration_s = (points[path, step] + points[path, step + 1]) / 2, np.ptp(tracks.time)
    off_road = _lanes_off(road, places) > KERB_LANES[0]

    zones, own = [], pattern[path]
    station = np.linalg.norm(road.lines[own] - places[:, None], axis=2).argmin(axis=1)
    before = road.junction.before[own, station] & (not road.main_road)
    in_lane = ~off_road & (own >= 0) & ~road.junction.inside[own, station]
    for rows in _clusters(road, places, np.where(in_lane, 2 * road.arms.approach[own] + before, -1)):
        waiters = np.unique(path[rows])
        spells = np.histogram(times[path[rows], step[rows]], 10, (tracks.time.min(), tracks.time.max()))[0]
        recurs = (spells > 0).mean() >= USUAL_SPAN and len(waiters) >= USUAL_USERS
        common = (
            len(waiters)
            > USUAL_SHARE
            * np.isin(
                pattern, np.flatnonzero(np.isin(road.arms.approach, road.arms.approach[own[rows]]))
            ).sum()
        )
        if len(waiters) > 1 and (before[rows[0]] or (common and (recurs or duration_s < ONE_CYCLE_S))):
            zones.append(road.zone("waiting", _hull(road, places[rows]), WAIT_S))
            spans = times[path[rows, None], step[rows, None] + (0, 1)]
            heads = rows[_first_in_line(road, places[rows], road.headings[own[rows], station[rows]], spans)]
            zones += _stop_lines(
                road,
                places[heads],
                path[heads],
                stood_s[path[heads]],
                np.isin(pattern, pattern[waiters]).sum(),
            )

    seen_s = np.ptp(interpolate(tracks.time, _whole_rows(tracks, standing)), axis=1)
    # Beside a main road, a stop is a breakdown however many others stopped there. Only what never leaves belongs.
    parked_s = duration_s / 2 if road.main_road else min(PARKED_S, duration_s / 2)
    parked = road.ground.of(standing.xy[seen_s >= parked_s]).mean(axis=1)
    pulled_in = np.unique(path[off_road & (not road.main_road)], return_index=True)[1]
    return zones + _parking(road, np.r_[parked, places[off_road][pulled_in]])


def footways(road: Road, paths: Paths) -> list[Zone]:
    """Where several of the people and cyclists whose `paths` are given were on or beside the carriageway."""
    path = np.repeat(np.arange(len(paths)), paths.xy.shape[1] // 2)
    places = road.ground.of(paths.xy[:, ::2]).reshape(-1, 2)
    rows = np.flatnonzero(_lanes_off(road, places) < 1)
    rows = rows[:: len(rows) // MOST_PLACES + 1]
    if not len(rows):
        return []
    near = scipy.spatial.cKDTree(places[rows]).query_ball_point(places[rows], _lane_width(road, places[rows]))
    places = places[rows[[len(set(path[rows[others]])) >= USUAL_USERS for others in near]]]
    clusters = _clusters(road, places, np.zeros(len(places), int), step_lanes=1.0)
    return [road.zone("footway", _hull(road, places[members])) for members in clusters]


def _first_in_line(road: Road, places: Floats, headings: Floats, spans: Floats) -> Bools:
    """Which waits were at the front of all waiting, with no other just ahead at the time.

    `spans` are their (n, 2) times.
    """
    place, heading, middle = places @ (1, 1j), headings @ (1, 1j), spans.mean(axis=1, keepdims=True)
    one, other = np.nonzero((spans[:, 0] < middle) & (middle < spans[:, 1]))
    relative = (place[other] - place[one]) / heading[one] / _lane_width(road, places)[one]
    ahead = (relative.real > 0.5) & (relative.real < AHEAD_LANES) & (np.abs(relative.imag) < 0.6)
    # A jam has heads anywhere. Past a stop line, hardly anyone ever waits.
    onward = ((place[:: len(place) // 200 + 1] - place[:, None]) / heading[:, None]).real
    last = (onward > PLACE_LANES * _lane_width(road, places)[:, None]).mean(axis=1) < USUAL_SHARE
    return last & ~np.isin(np.arange(len(places)), one[ahead])


def _stop_lines(road: Road, places: Floats, vehicle: Ints, stood_s: Floats, traffic: int) -> list[Zone]:
    """Where queues have their heads again and again, and for how long."""
    long = stood_s > RED_S
    clusters = _clusters(road, places, np.where(long, 0, -1), step_lanes=1.2)
    return [
        road.zone("waiting", _hull(road, places[rows], 0.7), round(float(np.quantile(stood_s[rows], 0.9)), 1))
        for rows in clusters
        if len(np.unique(vehicle[rows]))
        >= max(2, TRAFFIC_SHARE * traffic, STOP_LINE_SHARE * len(np.unique(vehicle[long])))
    ]


def _parking(road: Road, places: Floats) -> list[Zone]:
    """Zones with no time limit, where several vehicles stood off the lanes of a street."""
    away = _lanes_off(road, places)
    at_kerb = (away > KERB_LANES[0]) & (away < KERB_LANES[1])
    clusters = _clusters(road, places, np.where(at_kerb, 0, -1))
    return [road.zone("waiting", _hull(road, places[rows], 1.0)) for rows in clusters if len(rows) > 1]


def _whole_rows(tracks: Tracks, paths: Paths) -> Floats:
    """(paths, 2) the first and last row of each path's track."""
    track = tracks.track_of(paths.row[:, 0])
    return np.c_[tracks.offsets[track], tracks.offsets[track + 1] - 1].astype(float)


def _lane_width(road: Road, places: Floats) -> Floats:
    return road.widths.ravel()[scipy.spatial.cKDTree(road.lines.reshape(-1, 2)).query(places)[1]]


def _lanes_off(road: Road, places: Floats) -> Floats:
    index, offset = road.coordinates(places)
    return np.where(road.alongside(index), np.abs(offset), np.inf).min(axis=0)


def _clusters(road: Road, places: Floats, group: Ints, step_lanes: float = PLACE_LANES) -> list[Ints]:
    """Rows of one group, other than -1, that chain together in short steps."""
    found: list[Ints] = []
    for number in np.unique(group[group >= 0]):
        rows = np.flatnonzero(group == number)
        tree, step = (
            scipy.spatial.cKDTree(places[rows]),
            step_lanes * np.median(_lane_width(road, places[rows])),
        )
        near = tree.sparse_distance_matrix(tree, step, output_type="coo_matrix")
        near.data[:] = 1
        count, labels = scipy.sparse.csgraph.connected_components(near, directed=False)
        found += [rows[labels == label] for label in range(count)]
    return found


def _hull(road: Road, places: Floats, margin_lanes: float = MARGIN_LANES) -> Floats:
    # Towards the places' own long axis, so that the outline does not depend on which way the picture is turned.
    axis = np.linalg.svd(places - places.mean(axis=0), full_matrices=False)[2][0]
    around = np.exp(1j * np.arange(8) * np.pi / 4) * complex(*axis) * margin_lanes
    margins = np.c_[around.real, around.imag] * _lane_width(road, places)[:, None, None]
    corners = (places[:, None] + margins).reshape(-1, 2)
    return corners[scipy.spatial.ConvexHull(corners).vertices]
