"""Detours and shortcuts among trips that share an origin and a destination.

The measure follows ATDC (Wang et al., 2020): the share of cells that a trip has more or fewer than the
ordinary trips most like it, which counts for more the less of its way it shares with them.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np
from numba import njit
from scipy.spatial import KDTree

from detectors.gps.grid import Grid, as_sets, codes
from detectors.method import NOT_JUDGED, Positive, Scores
from tracepoints.sequences import hausdorff
from tracepoints.tracks import Floats, Ints
from tracepoints.trips import Trips

#: Cells along a trip of median length. Fewer would not show a tenth more or less.
CELLS_PER_TRIP = 80
#: Smaller cells than this count GPS noise.
SMALLEST_CELL_M = 30.0
#: Peers start and end within this share of the trip's extent from its own start and end.
SAME_PLACE_SHARE = 0.2
#: Fewer peers than this do not show what is usual; more than that add nothing.
FEWEST_PEERS, MOST_PEERS = 10, 400
#: Peers within this share of the median length are ordinary, and this many of the most alike are compared.
ORDINARY_LENGTH_SHARE, COMPARED = 0.075, 10
#: A route that this share of the peers keep to is a usual one, whatever its length.
POPULAR_SHARE = 0.15
#: Two trips keep to one route if they share this much of the longer one's cells.
SAME_ROUTE_SHARE = 0.7
#: A trip that strays this share of its extent from nearly all peers is on other roads, whatever its length.
STRAY_SHARE = 0.2
#: "Nearly all" leaves out this share of the peers, who may have made the same detour.
FELLOW_SHARE = 0.03
#: Where ordinary trips vary more than the thresholds allow, these rise to this many times the median.
MEDIANS = 4.0
#: If more trips than this share have no peers, having none is no sign of anything.
LONE_SHARE = 0.1
#: Trips looked up at once, and trips measured to set the thresholds.
BATCH_TRIPS = 2000


@dataclass
class Detour:
    """Flags detours and shortcuts among GPS trips that share an origin and a destination."""

    reads: ClassVar[str] = "gps"

    threshold: Positive = 0.1
    """The least excess or lack of cells that is flagged."""
    cell_m: Positive | None = None

    def __post_init__(self) -> None:
        self.cells = Grid()

    def fit(self, trips: Trips) -> Self:
        usual_m = max(SMALLEST_CELL_M, float(np.median(trips.lengths)) / CELLS_PER_TRIP)
        self.cells.side = self.cell_m or (1.0 if trips.units == "cells" else usual_m)
        routes = self._routes(trips, self.cells.fit(trips))
        self.known_, self.cell_ = np.unique(codes(routes.points), return_inverse=True)
        self.points_, self.offsets_, self.ends_ = routes.points, routes.offsets, trips.ends
        self.lengths_ = trips.lengths
        excess, stray, _ = self._measures(trips.sample(BATCH_TRIPS)).T
        judged = ~np.isnan(excess)
        self.lone_is_odd_ = bool(judged.mean() >= 1 - LONE_SHARE)
        medians = np.median(np.abs([excess, stray])[:, judged], axis=1) if judged.any() else np.zeros(2)
        self.limits_ = np.maximum((self.threshold, STRAY_SHARE), MEDIANS * medians)
        return self

    def score(self, trips: Trips) -> Scores:
        """In thresholds, so that above 1 is an outlier."""
        excess, stray, usual_length = self._measures(trips).T
        by_length, by_place = np.abs(excess) / self.limits_[0], stray / self.limits_[1]
        lone = np.isnan(excess)
        score = np.where(lone, 2.0 * self.lone_is_odd_, np.maximum(by_length, by_place))
        reasons, extents = [""] * len(trips), _extents(trips)
        for i in np.flatnonzero(lone):
            reasons[i] = NOT_JUDGED * (not self.lone_is_odd_) + "few trips start and end near these places"
        for i in np.flatnonzero((score > 1) & ~lone):
            length, usual = trips.spoken(trips.lengths[i]), trips.spoken(usual_length[i])
            facts = [f"{'detour' if excess[i] > 0 else 'shortcut'}: {length} where {usual} is usual"]
            facts = facts if by_length[i] > 1 else []
            if by_place[i] > 1:
                facts.append(f"strays {trips.spoken(stray[i] * extents[i])} from the usual routes")
            reasons[i] = "; ".join(facts)
        return Scores(score, score > 1, reasons, {"excess": excess})

    @staticmethod
    def _routes(trips: Trips, cells: Grid) -> Trips:
        return as_sets(cells.paths(trips, joined=trips.units != "cells"))

    def _measures(self, trips: Trips) -> Floats:
        """(trips, 3) excess, stray as a share of the extent, and the usual length; NaN with too few peers."""
        routes = self._routes(trips, self.cells)
        wanted = codes(routes.points)
        cell = np.minimum(np.searchsorted(self.known_, wanted), len(self.known_) - 1)
        cell[self.known_[cell] != wanted] = len(self.known_)
        fitted = self.points_, self.cell_, self.offsets_, self.lengths_
        measures, marks = np.full((len(trips), 3), np.nan), np.full(len(self.known_) + 1, -1)
        for first, peers in _peers(self.ends_, trips):
            _measure(fitted, (routes.points, cell, routes.offsets), first, peers, marks, measures)
        measures[:, 1] *= self.cells.cell_[0] / _extents(trips)
        return measures


def share_with_peers(trips: Trips) -> float:
    """The share of these trips that this method could judge."""
    sample = trips.sample(BATCH_TRIPS)
    return float(np.mean(next(_peers(trips.ends, sample))[1][:, :FEWEST_PEERS].min(axis=1) >= 0))


def _extents(trips: Trips) -> Floats:
    return np.maximum(np.hypot(*(trips.boxes[:, 2:] - trips.boxes[:, :2]).T), 1.0)


def _peers(fitted_ends: Floats, trips: Trips) -> Iterator[tuple[int, Ints]]:
    """Batch by batch: its first trip, and for each trip its peers, nearest first and padded with -1."""
    tree, ends, radii = KDTree(fitted_ends), trips.ends, SAME_PLACE_SHARE * _extents(trips)
    for first in range(0, len(trips), BATCH_TRIPS):
        batch = slice(first, first + BATCH_TRIPS)
        apart, peers = tree.query(ends[batch], MOST_PEERS, distance_upper_bound=radii[batch].max() * 1.001)
        yield first, np.where(apart <= radii[batch, None], peers, -1)


@njit(cache=True)
def _measure(
    fitted: tuple[Floats, Ints, Ints, Floats],
    judged: tuple[Floats, Ints, Ints],
    first: int,
    all_peers: Ints,
    marks: Ints,
    out: Floats,
) -> None:
    points, cells, offsets, lengths = fitted
    own_points, own_cells, own_offsets = judged
    for trip in range(first, first + len(all_peers)):
        peers = all_peers[trip - first][all_peers[trip - first] >= 0]
        if len(peers) < FEWEST_PEERS:
            continue
        own = own_points[own_offsets[trip] : own_offsets[trip + 1]]
        for i in range(own_offsets[trip], own_offsets[trip + 1]):
            marks[own_cells[i]] = trip
        shared, sizes = np.zeros(len(peers)), np.zeros(len(peers))
        for k in range(len(peers)):
            common = 0
            for i in range(offsets[peers[k]], offsets[peers[k] + 1]):
                common += marks[cells[i]] == trip
            shared[k], sizes[k] = common, offsets[peers[k] + 1] - offsets[peers[k]]
        alike = shared / np.maximum(sizes, len(own))
        same_route = (alike >= SAME_ROUTE_SHARE) & (
            np.abs(sizes - len(own)) <= ORDINARY_LENGTH_SHARE * len(own)
        )
        median = sizes[np.argsort(sizes)[len(peers) // 2]]
        ordinary = np.abs(sizes - median) <= ORDINARY_LENGTH_SHARE * median
        if same_route.sum() >= max(POPULAR_SHARE * len(peers), FEWEST_PEERS / 2):
            ordinary = same_route
        compared = np.flatnonzero(ordinary)
        compared = compared[np.argsort(-(shared / (sizes + len(own) - shared))[compared])[:COMPARED]]
        fellows = max(2, int(FELLOW_SHARE * len(peers)))
        stray = np.inf
        for peer in peers[np.argsort(-alike)[fellows : fellows + 3]]:
            stray = min(stray, hausdorff(own, points[offsets[peer] : offsets[peer + 1]], stray))
        out[trip, 0] = (len(own) - sizes[compared].mean()) * len(own) / max(shared[compared].mean(), 1.0) ** 2
        out[trip, 1], out[trip, 2] = stray, lengths[peers[compared]].mean()
