"""A camera misses a plate now and then. That is ordinary, so the read is put back before routes are compared."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from detectors.trips.lookup import rows_in
from tracepoints.tracks import Ints
from tracepoints.trips import Trips

#: A then C is A, B, C with a read missed if that is this many times as common: a camera may miss one in four.
COMMONER = 3
#: Two cameras fit in one integer, and three in one of 64 bits.
MOST_CAMERAS = 2**20


@dataclass
class MissedReads:
    """For two cameras read in a row, the one that usually lies between. It restores no run of two or more."""

    def fit(self, routes: Trips, counts: Ints) -> Self:
        """`counts` is how many trips took each route."""
        assert routes.camera is not None
        camera, weight, link = routes.camera, np.repeat(counts, routes.sizes), links(routes)
        direct, direct_count = tally(link[link >= 0], weight[link >= 0])
        middle = np.flatnonzero((link[:-1] >= 0) & (link[1:] >= 0))
        skipping = camera[middle - 1] * MOST_CAMERAS + camera[middle + 1]
        triples, count = tally(skipping * MOST_CAMERAS + camera[middle], weight[middle])
        order = np.argsort(-count, kind="stable")
        best = order[np.unique(triples[order] // MOST_CAMERAS, return_index=True)[1]]
        skips, between = np.divmod(triples[best], MOST_CAMERAS)
        before, after = np.divmod(skips, MOST_CAMERAS)
        likely = (count[best] >= COMMONER * np.r_[direct_count, 1][rows_in(direct, skips)]) & (
            before != after
        )
        halves = before * MOST_CAMERAS + between, between * MOST_CAMERAS + after
        single = likely & ~np.isin(halves, skips[likely]).any(axis=0)
        self.links_, self.between_ = skips[single], between[single]
        return self

    def restored(self, routes: Trips) -> Trips:
        """A read that is put back has the time of the next."""
        assert routes.camera is not None and routes.cameras is not None
        found = rows_in(self.links_, links(routes))
        ends = np.cumsum(1 + (found >= 0))
        rows = np.repeat(np.arange(len(found)), 1 + (found >= 0))
        camera = routes.camera[rows]
        camera[ends[found >= 0] - 2] = self.between_[found[found >= 0]]
        offsets, time = np.r_[0, ends][routes.offsets], None if routes.time is None else routes.time[rows]
        return replace(
            routes, offsets=offsets, camera=camera, time=time, points=routes.cameras.points[camera]
        )


def links(routes: Trips) -> Ints:
    """(n,) each read's camera and the one before, as one integer; -1 at a trip's start."""
    assert routes.camera is not None
    link = np.roll(routes.camera, 1) * MOST_CAMERAS + routes.camera
    link[routes.offsets[:-1]] = -1
    return link


def tally(codes: Ints, weights: Ints) -> tuple[Ints, np.ndarray]:
    """The different codes, sorted, and the weight of each."""
    distinct, rows = np.unique(codes, return_inverse=True)
    return distinct, np.bincount(rows, weights, len(distinct))
