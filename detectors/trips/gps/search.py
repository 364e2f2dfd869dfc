"""Exact nearest-path search and DBSCAN, with no table of all pairs.

Equal paths are held once. Each has a key of four numbers, none of which can differ between two paths by more
than their distance: the bounding box for Hausdorff, the two ends for DTW. Paths with one key share a bucket,
and a search opens only the buckets whose keys are near enough.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from detectors.trips.gps.grid import as_sets
from tracepoints.kernel_cache import njit
from tracepoints.sequences import hausdorff, weighted_dtw
from tracepoints.tracks import Bools, Floats, Ints
from tracepoints.trips import Trips, offsets_of

NOISE = -1
#: Points, their offsets, each bucket's key (sorted), and the buckets' offsets among the paths.
Held = tuple[Floats, Ints, Floats, Ints]


@dataclass
class PathIndex:
    """Paths to search, under DTW or else Hausdorff distance."""

    dtw: bool = False

    def fit(self, paths: Trips) -> Self:
        self.place(paths)
        return self

    def place(self, paths: Trips) -> Ints:
        """Hold these paths, and say which of the held ones each became."""
        distinct, keys, kinds = self._distinct(paths)
        self.keys_, bucket, sizes = np.unique(keys, axis=0, return_inverse=True, return_counts=True)
        order = np.argsort(bucket, kind="stable")
        held = distinct[order]
        self.points_, self.offsets_, self.buckets_ = held.points, held.offsets, offsets_of(sizes)
        return np.argsort(order)[kinds]

    def nearest(self, paths: Trips, among: Bools | None = None, other: bool = False) -> tuple[Ints, Floats]:
        """Each path's nearest held one, and how far it is. With `other`, an equal path does not count."""
        distinct, keys, kinds = self._distinct(paths)
        among = np.ones(len(self.offsets_) - 1, bool) if among is None else among
        found, distances = _nearest(
            self._held, among, distinct.points, distinct.offsets, keys, self.dtw, other
        )
        return found[kinds], distances[kinds]

    def dbscan(self, places: Ints, eps: float, min_paths: int) -> tuple[Ints, Bools]:
        """The cluster of each held path, numbered as scikit-learn would, and whether it is a core path.

        `places` is what `place` returned.
        """
        copies = np.bincount(places)
        core = _cores(self._held, copies, eps, min_paths, self.dtw)
        return _clusters(self._held, core, places, eps, self.dtw), core

    @property
    def _held(self) -> Held:
        return self.points_, self.offsets_, self.keys_, self.buckets_

    def _distinct(self, paths: Trips) -> tuple[Trips, Floats, Ints]:
        paths = paths if self.dtw else as_sets(paths)
        firsts, kinds = paths.distinct(paths.points)
        distinct = paths[firsts]
        return distinct, distinct.ends if self.dtw else distinct.boxes, kinds


@njit(cache=True)
def _distance(path: Floats, points: Floats, offsets: Ints, other: int, limit: float, dtw: bool) -> float:
    held = points[offsets[other] : offsets[other + 1]]
    return weighted_dtw(path, held, np.ones(len(path)), limit) if dtw else hausdorff(path, held, limit)


@njit(cache=True)
def _near_buckets(keys: Floats, key: Floats, radius: float) -> tuple[Ints, Floats]:
    """Those whose keys are within `radius`, likeliest first, and the least distance to a path in each."""
    first = np.searchsorted(keys[:, 0], key[0] - radius)
    count = np.searchsorted(keys[:, 0], key[0] + radius, side="right") - first
    buckets, bounds, sums, found = np.empty(count, np.int64), np.empty(count), np.empty(count), 0
    for bucket in range(first, first + count):
        bound = total = 0.0
        for k in range(4):
            gap = abs(keys[bucket, k] - key[k])
            bound, total = max(bound, gap), total + gap
        if bound <= radius:
            buckets[found], bounds[found], sums[found], found = bucket, bound, total, found + 1
    order = np.argsort(sums[:found])
    return buckets[order], bounds[order]


@njit(cache=True)
def _cores(held: Held, copies: Ints, eps: float, min_paths: int, dtw: bool) -> Bools:
    points, offsets, keys, buckets = held
    core = np.zeros(len(copies), np.bool_)
    for home in range(len(keys)):
        near, _ = _near_buckets(keys, keys[home], eps)
        for i in range(buckets[home], buckets[home + 1]):
            path, neighbours = points[offsets[i] : offsets[i + 1]], 0
            for bucket in near:
                for j in range(buckets[bucket], buckets[bucket + 1]):
                    if neighbours >= min_paths:
                        break
                    if _distance(path, points, offsets, j, eps, dtw) <= eps:
                        neighbours += copies[j]
            core[i] = neighbours >= min_paths
    return core


@njit(cache=True)
def _clusters(held: Held, core: Bools, seeds: Ints, eps: float, dtw: bool) -> Ints:
    points, offsets, keys, buckets = held
    labels, stack, cluster = np.full(len(core), NOISE), np.empty(len(core), np.int64), 0
    # A bucket's paths that have no cluster yet are waiting[buckets[b]:ends[b]].
    waiting, ends = np.arange(len(core)), buckets[1:].copy()
    for seed in seeds:
        if labels[seed] != NOISE or not core[seed]:
            continue
        labels[seed], stack[0], depth = cluster, seed, 1
        while depth:
            depth -= 1
            i = stack[depth]
            path, home = points[offsets[i] : offsets[i + 1]], np.searchsorted(buckets, i, side="right") - 1
            for bucket in _near_buckets(keys, keys[home], eps)[0]:
                for place in range(ends[bucket] - 1, buckets[bucket] - 1, -1):
                    j = waiting[place]
                    if labels[j] == NOISE and _distance(path, points, offsets, j, eps, dtw) <= eps:
                        labels[j] = cluster
                        if core[j]:
                            stack[depth], depth = j, depth + 1
                    if labels[j] != NOISE:
                        ends[bucket] -= 1
                        waiting[place] = waiting[ends[bucket]]
        cluster += 1
    return labels


@njit(cache=True)
def _nearest(
    held: Held, among: Bools, queries: Floats, starts: Ints, query_keys: Floats, dtw: bool, other: bool
) -> tuple[Ints, Floats]:
    points, offsets, keys, buckets = held
    found, distances = np.full(len(query_keys), -1), np.full(len(query_keys), np.inf)
    for i in range(len(found)):
        path, searched, radius, opened = queries[starts[i] : starts[i + 1]], -1.0, 0.0, 0
        while distances[i] > searched and opened < len(keys):
            near, bounds = _near_buckets(keys, query_keys[i], radius)
            for k in range(len(near)):
                if not searched < bounds[k] < distances[i]:
                    continue
                for j in range(buckets[near[k]], buckets[near[k] + 1]):
                    if among[j] and bounds[k] < distances[i]:
                        distance = _distance(path, points, offsets, j, distances[i], dtw)
                        if distance < distances[i] and not (other and distance == 0):
                            found[i], distances[i] = j, distance
            searched, radius, opened = radius, min(2 * radius + 1, distances[i]), len(near)
    return found, distances
