"""What the classifiers see of a trip, and a trip's oddness in words."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.spatial import KDTree

from detectors.trips.gps.grid import Grid
from detectors.trips.gps.gsp import frequent_runs
from detectors.trips.gps.search import PathIndex
from tracepoints.tracks import Bools, Floats
from tracepoints.trips import Trips

#: Patterns are mined, and reasons worded, from this many trips: enough to measure a share of 5% closely.
SAMPLE_TRIPS = 20_000
#: A trip is described against this many with the nearest ends.
PEERS = 15
#: Ends within this many cells of each other are in the same part of town.
SAME_PLACE_CELLS = 2.0
#: Below this ratio, a difference in length is not worth telling.
NOTABLE_RATIO = 1.3


@dataclass
class TripFeatures:
    """Start, end and length, scaled to the range that they had in fitting."""

    gsp: bool = True
    """Add the Hausdorff distance to the nearest frequent run of cells."""
    reach: bool = True
    """Add how far west, south, east and north the trip goes."""
    support: float = 0.05

    def __post_init__(self) -> None:
        self.cells, self.runs = Grid(), PathIndex()

    def fit(self, trips: Trips) -> Self:
        self.cells.fit(trips)
        sample = trips.sample(SAMPLE_TRIPS)
        self.ends_, self.boxes_, self.lengths_ = sample.ends, sample.boxes, sample.lengths
        if self.gsp:
            self.runs.fit(frequent_runs(self.cells.paths(sample), self.support))
        self.least_, most = np.quantile(self._measures(sample), (0.01, 0.99), axis=0)
        self.range_ = np.maximum(most - self.least_, 1e-6)
        return self

    def of(self, trips: Trips) -> Floats:
        """(trips, features)"""
        return (self._measures(trips) - self.least_) / self.range_

    def reasons(self, trips: Trips, outlier: Bools) -> list[str]:
        """How each outlier differs from the fitted trips that start and end nearest to it."""
        reasons, rows = [""] * len(trips), np.flatnonzero(outlier)
        ranks = np.arange(min(PEERS, len(self.ends_))) + 1
        apart, peers = KDTree(self.ends_).query(trips.ends[rows], ranks, p=np.inf)
        cell = self.cells.cell_[0]
        ratios = trips.lengths[rows] / np.maximum(np.median(self.lengths_[peers], axis=1), 1)
        beyond = (trips.boxes[rows] - np.median(self.boxes_[peers], axis=1)) * (-1, -1, 1, 1)
        for row, far, ratio, outside in zip(rows, apart[:, -1], ratios, beyond, strict=True):
            facts = []
            if far > SAME_PLACE_CELLS * cell:
                facts.append("few trips start and end near these places")
            if ratio > NOTABLE_RATIO:
                facts.append(f"{ratio:.1f} times as long as trips with the nearest ends")
            if outside.max() > cell / 2:
                side = ("west", "south", "east", "north")[outside.argmax()]
                further = trips.spoken(outside.max())
                facts.append(f"goes {further} further {side} than similar trips")
            reasons[row] = "; ".join(facts) or "few trips cross this combination of districts"
        return reasons

    def _measures(self, trips: Trips) -> Floats:
        columns = [trips.ends, trips.lengths]
        if self.gsp:
            columns.append(self.runs.nearest(self.cells.paths(trips))[1])
        if self.reach:
            columns.append(trips.boxes)
        return np.column_stack(columns)
