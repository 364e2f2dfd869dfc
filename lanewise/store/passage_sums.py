"""Counted vehicles, summed in SQL. `watch` keeps the sums of past days, so a year is read as quickly as a week."""

import io
import math
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import polars as pl

from lanewise.footage import Source
from lanewise.store import Store
from lanewise.store.cameras import Camera, sources
from lanewise.tables.counts import ZONE_STEP_S

DAY_S = 86400
_COLUMNS: dict[str, dict[str, Any]] = {
    "counts": {"time": pl.Float64, "pattern": pl.Int64, "class": pl.String, "count": pl.Int64}
    | {"speed_kmh": pl.Float64, "measured": pl.Int64},
    "speeds": {"pattern": pl.Int64, "speed_kmh": pl.Float64, "count": pl.Int64},
}
_SPAN = "FROM passages WHERE camera = :camera AND time >= :from_s AND time < :to_s"
_QUERIES = {
    "counts": f"SELECT MIN(time), pattern, class, COUNT(*), AVG(speed_kmh), COUNT(speed_kmh) {_SPAN} "
    "GROUP BY CAST((time + :phase_s) / :grain_s AS INTEGER), pattern, class",
    "speeds": f"SELECT pattern, speed_kmh, COUNT(*) {_SPAN} AND speed_kmh NOT NULL GROUP BY pattern, speed_kmh",
}


def summed_passages(store: Store, camera: Camera, bin_s: int, since_s: float = -math.inf) -> pl.DataFrame:
    """Rows that each stand for `count` vehicles of one `pattern` and `class`, all in the bin of `time`.

    `speed_kmh` is the mean of the `measured` among them that have a speed.
    """
    return _days(store, camera, "counts", math.gcd(bin_s, _grain_s(camera)), since_s)


def speed_counts(store: Store, camera: Camera, since_s: float = -math.inf) -> pl.DataFrame:
    """pattern, speed_kmh and count: how many vehicles passed at each speed, the slowest first."""
    days = _days(store, camera, "speeds", _grain_s(camera), since_s)
    return days.group_by("pattern", "speed_kmh").agg(pl.sum("count")).sort("pattern", "speed_kmh")


def keep_sums(store: Store, camera: Camera) -> None:
    """Store the sums of each past day that has none. The store's triggers drop those of a day that changes."""
    grain_s, watched = _grain_s(camera), sources(store, camera.name)
    query = "SELECT day FROM passage_sums WHERE camera = ? AND grain_s = ?"
    kept = {day for (day,) in store.execute(query, (camera.name, grain_s))}
    for day in set(_day_numbers(store, camera.name)[:-1]) - kept:
        files = {kind: io.BytesIO() for kind in _COLUMNS}
        for kind, file in files.items():
            _summed(store, camera.name, kind, watched, grain_s, day * DAY_S, (day + 1) * DAY_S).write_parquet(
                file
            )
        row = camera.name, day, grain_s, *(file.getvalue() for file in files.values())
        store.execute("INSERT OR REPLACE INTO passage_sums VALUES (?, ?, ?, ?, ?)", row)


def _grain_s(camera: Camera) -> int:
    return math.gcd(camera.bin_s, ZONE_STEP_S)


def _day_numbers(store: Store, camera: str, since_s: float = -math.inf) -> list[int]:
    """The days that have passages. Each is found by one look-up in the table's key."""
    days, query = [], "SELECT MIN(time) FROM passages WHERE camera = ? AND time >= ?"
    while (first_s := store.execute(query, (camera, since_s)).fetchone()[0]) is not None:
        days.append(int(first_s // DAY_S))
        since_s = (days[-1] + 1) * DAY_S
    return days


def _days(store: Store, camera: Camera, kind: str, grain_s: int, since_s: float) -> pl.DataFrame:
    query = f"SELECT day, {kind} FROM passage_sums WHERE camera = ? AND grain_s = ? AND day * {DAY_S} >= ?"
    kept = dict(map(tuple, store.execute(query, (camera.name, grain_s, since_s))))
    parts = [pl.read_parquet(list(kept.values())) if kept else pl.DataFrame(schema=_COLUMNS[kind])]
    watched = sources(store, camera.name)
    for day in sorted(set(_day_numbers(store, camera.name, since_s)) - kept.keys()):
        span_s = max(day * DAY_S, since_s), (day + 1) * DAY_S
        parts.append(_summed(store, camera.name, kind, watched, grain_s, *span_s))
    return pl.concat(parts, rechunk=True)


def _summed(
    store: Store, camera: str, kind: str, watched: Sequence[Source], grain_s: int, from_s: float, to_s: float
) -> pl.DataFrame:
    """Source by source, since slots follow each one's clock if all have one, as bins do."""
    by_clock, rows = all(source.clock for source in watched), list[tuple]()
    starts_s = [-math.inf, *(source.start_s for source in watched[1:]), math.inf]
    for source, (start_s, end_s) in zip(watched or [Source(0, 0)], pairwise(starts_s), strict=True):
        if start_s < to_s and end_s > from_s:
            face = source.wall_clock(from_s) if by_clock else None
            into_hour_s = face.minute * 60 + face.second + face.microsecond / 1e6 if face else from_s
            span = {"from_s": max(from_s, start_s), "to_s": min(to_s, end_s), "grain_s": grain_s}
            phase_s = into_hour_s % grain_s - from_s
            rows += map(tuple, store.execute(_QUERIES[kind], span | {"camera": camera, "phase_s": phase_s}))
    return pl.DataFrame(rows, _COLUMNS[kind], orient="row")
