"""Another vehicle's plate, misread as this one just before or after its trip, would look like a great detour."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from detectors.trips.anpr.missed_reads import MOST_CAMERAS, links, tally
from detectors.trips.lookup import rows_in
from tracepoints.tracks import Ints
from tracepoints.trips import Trips

#: An end read is a misread if, without it, the trip joins places that this many times as many trips join.
LIKELIER = 3
#: And if no more than this share of the reads at the next camera came by the same step, or only this one did.
RAREST_LINK_SHARE = 0.0005


@dataclass
class Misreads:
    """Which steps between cameras are really driven, and which cameras trips really join."""

    def fit(self, routes: Trips, counts: Ints) -> Self:
        """`counts` is how many trips took each route."""
        assert routes.camera is not None
        link, weight = links(routes), np.repeat(counts, routes.sizes)
        steps, driven = tally(link[link >= 0], weight[link >= 0])
        reads = np.bincount(routes.camera, weight)[np.array(np.divmod(steps, MOST_CAMERAS))].min(axis=0)
        self.links_ = steps[driven > np.maximum(RAREST_LINK_SHARE * reads, 1)]
        first, last = routes.camera[routes.offsets[:-1]], routes.camera[routes.offsets[1:] - 1]
        self.pairs_, self.trips_ = tally(first * MOST_CAMERAS + last, counts)
        return self

    def removed(self, trips: Trips) -> Trips:
        """Every trip keeps at least two reads."""
        assert trips.camera is not None
        camera, link, long = trips.camera, links(trips), trips.sizes > 2
        first, last = trips.offsets[:-1][long], trips.offsets[1:][long] - 1

        def joining(starts: Ints, ends: Ints) -> np.ndarray:
            return np.r_[self.trips_, 1][rows_in(self.pairs_, camera[starts] * MOST_CAMERAS + camera[ends])]

        needed, stray = LIKELIER * joining(first, last), np.zeros(len(camera), bool)
        stray[first] = (rows_in(self.links_, link[first + 1]) < 0) & (joining(first + 1, last) >= needed)
        stray[last] = (
            (rows_in(self.links_, link[last]) < 0) & (joining(first, last - 1) >= needed) & ~stray[first]
        )
        return trips.keeping(~stray)
