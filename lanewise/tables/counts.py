"""Counted vehicles as tables: by time, and by turning movement."""

import math
from collections.abc import Sequence
from datetime import datetime

import numpy as np
import polars as pl

from lanewise.footage import Source, source_at
from patterns.road.layout import Road
from patterns.road.names import movements
from patterns.scene.model import Scene
from tracepoints.errors import InputError
from tracepoints.tracks import Floats, Ints

#: Ten years of 15-minute bins. A longer timeline has a wrong time in it.
MOST_BINS = 350_000
#: Every time zone is a whole number of these from UTC, and changes its clocks on one.
ZONE_STEP_S = 900
#: A bin was not watched if only the edge of a hole reaches this far into it.
SLIVER_S = 0.01
_EPOCH = datetime(1970, 1, 1)


def check_span(sources: Sequence[Source], bin_s: int) -> None:
    """Refuse a timeline that would fill a disk with empty bins."""
    span_s = sum(source.end_s - source.start_s for source in sources)
    if span_s / bin_s > MOST_BINS:
        raise InputError(
            f"the tracks span {span_s / 86400:,.0f} days, over {MOST_BINS:,} bins; is a time wrong?"
        )


def binned_counts(
    passages: pl.DataFrame, scene: Scene, sources: Sequence[Source], bin_s: int, time_zone: str | None = None
) -> pl.DataFrame:
    """bin_start, pattern, class, count, pattern_name, watched_s and mean_speed_kmh, with zeros filled in.

    `passages` has a row for each vehicle, or summed rows with a `count` and how many speeds were `measured`.
    Bins follow the wall clock if every source has one, and else the timeline. A bin that nobody watched has
    no rows, since an outage is not an empty road. With a `time_zone`, they follow its summer time.
    """
    clock = _Bins(sources, bin_s, time_zone)
    times = passages["time"].to_numpy()
    speed_kmh = (pl.col("speed_kmh") * pl.col("measured")).sum() / pl.sum("measured")
    counted = (
        _summed(passages)
        .with_columns(bin=clock.starts(times + clock.shifts_s[source_at(sources, times)]))
        .group_by("bin", "pattern", "class")
        .agg(pl.sum("count"), mean_speed_kmh=speed_kmh.fill_nan(None).round(1))
    )
    bins = (
        pl.concat([clock.watched(), counted.select(pl.col("bin").unique(), watched_s=0.0)])
        .group_by("bin")
        .agg(pl.sum("watched_s").round(1))
    )
    bins = bins.with_columns(bin_start=clock.written(bins["bin"]))
    return (
        bins.join(_patterns(scene, passages), how="cross")
        .join(pl.DataFrame({"class": _classes(passages)}), how="cross")
        .join(counted, ["bin", "pattern", "class"], how="left")
        .sort("bin", "pattern", "class")
        .with_columns(pl.col("count").fill_null(0))
        .select("bin_start", "pattern", "class", "count", "pattern_name", "watched_s", "mean_speed_kmh")
    )


def turning_counts(passages: pl.DataFrame, scene: Scene) -> pl.DataFrame:
    """origin, destination, turn, class and count, over the whole run."""
    moves = movements(Road(scene.patterns, scene.ground), scene) if scene.patterns else []
    schema = {"pattern": pl.Int64, "origin": pl.String, "destination": pl.String, "turn": pl.String}
    rows = [
        (p.id, move.origin, move.destination, move.turn)
        for p, move in zip(scene.patterns, moves, strict=True)
    ]
    keys = ("origin", "destination", "turn", "class")
    return (
        pl.DataFrame(rows, schema, orient="row")
        .join(pl.DataFrame({"class": _classes(passages)}), how="cross")
        .join(
            _summed(passages).group_by("pattern", "class").agg(pl.sum("count")),
            ["pattern", "class"],
            how="left",
        )
        .group_by(keys)
        .agg(pl.sum("count"))
        .sort(keys)
    )


def _patterns(scene: Scene, passages: pl.DataFrame) -> pl.DataFrame:
    names = dict.fromkeys(passages["pattern"].unique(), "no pattern") | {p.id: p.name for p in scene.patterns}
    return pl.DataFrame(list(names.items()), {"pattern": pl.Int64, "pattern_name": pl.String}, orient="row")


def _classes(passages: pl.DataFrame) -> list[str]:
    return passages["class"].unique().to_list() or ["vehicle"]


def _summed(passages: pl.DataFrame) -> pl.DataFrame:
    if "count" in passages.columns:
        return passages
    return passages.with_columns(
        count=pl.lit(1, pl.Int64), measured=pl.col("speed_kmh").is_not_null().cast(pl.Int64)
    )


class _Bins:
    """Works in Unix seconds if the clocks have zones, and else in seconds on their face or on the timeline."""

    def __init__(self, sources: Sequence[Source], bin_s: int, time_zone: str | None) -> None:
        self._sources, self._bin_s = sources, bin_s
        self._first = sources[0].clock if sources and all(source.clock for source in sources) else None
        offset = self._first.utcoffset() if self._first else None
        self._offset_s = int(offset.total_seconds()) if offset else 0
        self._zone = time_zone if offset is not None else None
        self.shifts_s = np.array([self._shift_s(source) for source in sources] or [0.0])
        """What turns each source's timeline seconds into those."""

    def starts(self, seconds: Floats) -> Ints:
        """When the bin of each began: the last time that the local clock showed a multiple of its length."""
        whole = np.floor(seconds).astype(np.int64)
        offsets_s = self._offsets_s(whole)
        faces = (whole + offsets_s) // self._bin_s * self._bin_s
        return faces - self._offsets_s(faces - offsets_s)  # the clocks may have changed since

    def watched(self) -> pl.DataFrame:
        """bin and watched_s, in pieces that straddle no bins."""
        step_s = math.gcd(self._bin_s, ZONE_STEP_S)
        starts, lengths_s = [np.empty(0)], [np.empty(0)]
        for source, shift_s in zip(self._sources, self.shifts_s, strict=False):
            for start, end in np.add(source.watched, shift_s).reshape(-1, 2):
                edges = np.r_[start, np.arange(start // step_s + 1, np.ceil(end / step_s)) * step_s, end]
                starts.append(edges[:-1])
                lengths_s.append(np.diff(edges))
        pieces = pl.DataFrame(
            {"bin": self.starts(np.concatenate(starts)), "watched_s": np.concatenate(lengths_s)}
        )
        return pieces.filter(~pl.col("watched_s").is_between(0, SLIVER_S, closed="right"))

    def written(self, starts: pl.Series) -> pl.Series:
        if self._first is None:
            return starts
        if self._zone:
            return self._zoned(starts).dt.to_string("%Y-%m-%dT%H:%M:%S%:z").str.replace(r"\+00:00$", "Z")
        zone = (
            self._first.replace(microsecond=0)
            .isoformat()[len("1970-01-01T00:00:00") :]
            .replace("+00:00", "Z")
        )
        return pl.from_epoch(starts + self._offset_s).dt.to_string("%Y-%m-%dT%H:%M:%S") + zone

    def _zoned(self, seconds: pl.Series) -> pl.Series:
        return pl.from_epoch(seconds).dt.replace_time_zone("UTC").dt.convert_time_zone(self._zone or "UTC")

    def _offsets_s(self, seconds: Ints) -> Ints | int:
        if not self._zone:
            return self._offset_s
        steps, step = np.unique(seconds // ZONE_STEP_S * ZONE_STEP_S, return_inverse=True)
        return (self._zoned(pl.Series(steps)).dt.replace_time_zone(None).dt.epoch("s").to_numpy() - steps)[
            step
        ]

    def _shift_s(self, source: Source) -> float:
        if not (self._first and source.clock):
            return 0.0
        if source.clock.tzinfo and self._first.tzinfo:
            return source.clock.timestamp() - source.shift_s
        return (source.clock.replace(tzinfo=None) - _EPOCH).total_seconds() - self._offset_s - source.shift_s
