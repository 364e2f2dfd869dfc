"""How long the drive between two cameras takes: usually, and in each hour's traffic."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
import polars as pl

from detectors.trips.anpr.missed_reads import MOST_CAMERAS, links
from detectors.trips.anpr.volumes import hours_of
from detectors.trips.lookup import rows_in
from tracepoints.kernel_cache import njit
from tracepoints.tracks import Floats, Ints
from tracepoints.trips import Trips

#: One vehicle on a link in an hour shows its own habits, and not the traffic. Of two, the quicker counts.
FEWEST_IN_HOUR = 2


class Timetable(NamedTuple):
    """What compiled loops need. An hour is a row of the fitted hours, or -1."""

    links: Ints
    usual_s: Floats
    keys: Ints
    """Sorted: a link's row times `hours`, plus an hour."""
    hourly_s: Floats
    hours: int


@dataclass
class LinkTimes:
    """Medians, with each hour's general pace taken out, so that one driver's stop changes nothing."""

    def fit(self, trips: Trips) -> Self:
        assert trips.time is not None
        link = links(trips)
        hour = np.repeat(hours_of(trips)[trips.offsets[:-1]], trips.sizes)
        steps = pl.LazyFrame({"link": link, "hour": hour, "s": np.diff(trips.time, prepend=0) + 1})
        steps, seconds = steps.filter(pl.col("link") >= 0), pl.col("s")
        pace = (
            steps.with_columns(seconds / seconds.median().over("link"))
            .group_by("hour")
            .agg(pace=seconds.median())
        )
        paces = pace.sort("hour").collect()
        steps = steps.join(paces.lazy(), "hour").with_columns(seconds / pl.col("pace"))
        usual = steps.group_by("link").agg(seconds.median()).sort("link").collect()
        hourly = steps.group_by("link", "hour").agg(seconds.quantile(0.5, "lower"), pl.len())
        busy = hourly.filter(pl.col("len") >= FEWEST_IN_HOUR).sort("link", "hour").collect()
        self.hours_, self.paces_ = (column.to_numpy(writable=True) for column in paces)
        self.links_, self.usual_s_ = (column.to_numpy(writable=True) for column in usual)
        busy_link, busy_hour, self.hourly_s_, _ = (column.to_numpy(writable=True) for column in busy)
        link_row, hour_row = rows_in(self.links_, busy_link), rows_in(self.hours_, busy_hour)
        self.keys_ = link_row * len(self.hours_) + hour_row
        return self

    @property
    def table(self) -> Timetable:
        return Timetable(self.links_, self.usual_s_, self.keys_, self.hourly_s_, len(self.hours_))

    def when(self, trips: Trips) -> tuple[Ints, Floats]:
        """The hour in which each trip began, and how slow all traffic then was: 1 if that is not known."""
        hour = rows_in(self.hours_, hours_of(trips)[trips.offsets[:-1]])
        return hour, np.r_[self.paces_, 1.0][hour]


@njit(cache=True)
def link_seconds(table: Timetable, before: int, after: int, hour: int, unseen_s: float) -> float:
    """From one camera to the next, or `unseen_s` if no trip went that way."""
    link = before * MOST_CAMERAS + after
    row = np.searchsorted(table.links, link)
    if row == len(table.links) or table.links[row] != link:
        return unseen_s
    place = np.searchsorted(table.keys, row * table.hours + hour)
    known = hour >= 0 and place < len(table.keys) and table.keys[place] == row * table.hours + hour
    return table.hourly_s[place] if known else table.usual_s[row]
