"""Times read off a local clock, which skips an hour in spring and repeats one in autumn."""

from datetime import datetime, timedelta
from pathlib import Path
from typing import Any, Literal

import numpy as np
import polars as pl
from numpy.typing import NDArray

from tracepoints.errors import InputError
from tracepoints.tracks import Bools, Floats, Ints

#: Order has settled a time if its other reading makes the file's times wander by this much more.
SETTLED_BY_S = 60.0
#: A step within one track counts this many times as much as a step between two.
SAME_TRACK_WEIGHT = 3.0
#: Rows are in order of time if no track begins this long before the one above it.
DISORDER_S = 900.0
#: Clocks change on whole minutes, so each minute of a column is looked up once.
_MINUTE_S = 60


def from_local(
    path: Path, faces: Floats, zone: str, owner: NDArray[Any] | None = None
) -> tuple[Floats, Ints]:
    """Unix seconds, from seconds since 1970 on the zone's clock; and the rows that their order does not settle.

    A time that the clock showed twice is taken as whichever keeps the rows' times closest to one another.
    `owner` is each row's track or vehicle.

    >>> faces = 1729994400 + np.array([-1, 0, 1800, 3599, 0, 1800, 3599, 3600.0])  # 02:00 on 27 October 2024
    >>> np.diff(from_local(Path(), faces, "Europe/Rome")[0]).tolist()
    [1.0, 1800.0, 1799.0, 1.0, 1800.0, 1799.0, 1.0]
    """
    minutes = pl.Series(faces // _MINUTE_S).cast(pl.Int64).unique().sort().to_numpy() * _MINUTE_S
    first_s, last_s = (_offsets_s(minutes, zone, fold) for fold in ("earliest", "latest"))
    if np.isnan(first_s).any():
        skipped = written(minutes[np.isnan(first_s)][0])
        raise InputError(f"{path} has times from {skipped}, which the clocks of {zone} never showed")
    minute = (np.searchsorted(minutes, faces, side="right") - 1).astype(np.int32)
    seconds, twice = faces - first_s[minute], np.flatnonzero((first_s != last_s)[minute])
    if not len(twice):
        return seconds, twice
    owner = np.zeros(len(faces), np.int8) if owner is None else owner
    later_by_s = (first_s - last_s)[minute[twice]]
    margin_s = _second_reading_margins(seconds, twice, later_by_s, owner)
    seconds[twice] += later_by_s * (margin_s >= SETTLED_BY_S)
    return seconds, twice[(np.abs(margin_s) < SETTLED_BY_S) | _out_of_order(seconds, twice, owner)]


def written(face_s: float) -> str:
    return f"{datetime(1970, 1, 1) + timedelta(seconds=float(face_s)):%Y-%m-%d %H:%M}"


def _offsets_s(faces: Ints, zone: str, fold: Literal["earliest", "latest"]) -> Floats:
    clock = pl.Series(faces * 1000).cast(pl.Datetime("ms"))
    zoned = clock.dt.replace_time_zone(zone, ambiguous=fold, non_existent="null")
    return faces - zoned.dt.epoch("ms").to_numpy() / 1000


def _second_reading_margins(seconds: Floats, twice: Ints, later_by_s: Floats, owner: NDArray[Any]) -> Floats:
    """For each of those rows, how much less the times wander at best if it has its second reading.

    This is the min-sum algorithm on a chain with two states a row, passed once in each direction.
    """
    readings = dict(
        zip(twice.tolist(), np.c_[seconds[twice], seconds[twice] + later_by_s].tolist(), strict=True)
    )
    margins = np.zeros(len(twice))
    for way in 1, -1:
        margin = 0.0
        for number in range(len(twice))[::way]:
            row = int(twice[number])
            if not 0 <= (other := row - way) < len(seconds):
                continue
            weight = SAME_TRACK_WEIGHT if owner[row] == owner[other] else 1.0
            before = (
                list(zip(readings[other], (margin, 0), strict=True))
                if other in readings
                else [(seconds[other], 0)]
            )
            first, second = (
                min(cost + weight * abs(here - there) for there, cost in before) for here in readings[row]
            )
            margins[number] += (margin := first - second)
    return margins


def _out_of_order(seconds: Floats, twice: Ints, owner: NDArray[Any]) -> Bools:
    """Which of those rows are of tracks that lie in no order of time, and that do not reach beyond the hour."""
    starts = np.flatnonzero(np.r_[True, owner[1:] != owner[:-1]])
    steps_s = np.diff(seconds[starts])
    astray = np.r_[False, steps_s * np.sign(np.sign(steps_s).sum() or 1) < -DISORDER_S, False]
    block = np.searchsorted(starts, twice, side="right") - 1
    wholly_inside = np.bincount(block, minlength=len(starts)) == np.diff(starts, append=len(owner))
    return (wholly_inside & (astray[:-1] | astray[1:]))[block]
