"""How busy each camera is, hour by hour."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from detectors.trips.anpr.missed_reads import MOST_CAMERAS
from detectors.trips.lookup import rows_in
from tracepoints.tracks import Floats, Ints
from tracepoints.trips import Trips

#: A camera that sees next to nobody would otherwise outweigh all the rest of a trip.
HEAVIEST = 4.0


@dataclass
class Volumes:
    """Reads at each camera in each hour. Outside the hours fitted, the mean for that hour of the day."""

    def fit(self, trips: Trips) -> Self:
        assert trips.camera is not None and trips.cameras is not None
        self.keys_, self.counts_ = np.unique(
            hours_of(trips) * MOST_CAMERAS + trips.camera, return_counts=True
        )
        hour, camera = np.divmod(self.keys_, MOST_CAMERAS)
        self.hours_, rows = np.unique(hour, return_inverse=True)
        self.working_ = len(np.unique(camera))
        self.means_ = np.bincount(rows, self.counts_) / self.working_
        self.daily_ = np.zeros((len(trips.cameras.names) + 1, 24))  # the last row is for cameras added since
        np.add.at(self.daily_, (camera, hour % 24), self.counts_)
        self.daily_ /= np.maximum(np.bincount(self.hours_ % 24, minlength=24), 1)
        return self

    def weights(self, trips: Trips) -> Floats:
        """(n,) the mean camera's volume at the time of each read, over its own camera's, both plus one."""
        assert trips.camera is not None
        hours = hours_of(trips)
        mean = np.r_[self.means_, np.nan][rows_in(self.hours_, hours)]
        volume = np.r_[self.counts_, 0.0][rows_in(self.keys_, hours * MOST_CAMERAS + trips.camera)]
        new = np.isnan(mean)
        mean[new] = self.daily_.sum(axis=0)[hours[new] % 24] / self.working_
        volume[new] = self.daily_[np.minimum(trips.camera[new], len(self.daily_) - 1), hours[new] % 24]
        return np.minimum((mean + 1) / (volume + 1), HEAVIEST)


def hours_of(trips: Trips) -> Ints:
    """(n,) whole hours since 1970."""
    return (
        np.zeros(len(trips.points), np.int64) if trips.time is None else (trips.time // 3600).astype(np.int64)
    )
