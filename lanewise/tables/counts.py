"""Counted vehicles as tables: by time, and by turning movement."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import numpy as np
import polars as pl

from lanewise.footage import Source, source_at
from patterns.road.layout import Road
from patterns.road.names import movements
from patterns.scene.model import Scene
from tracepoints.errors import InputError

#: Ten years of 15-minute bins. A longer timeline has a wrong time in it.
MOST_BINS = 350_000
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

    Bins follow the wall clock if every source has one, and else the timeline. A bin that nobody watched has
    no rows, since an outage is not an empty road. With a `time_zone`, their names follow its summer time.
    """
    by_clock = bool(sources) and all(source.clock for source in sources)
    shifts = np.array([_clock_s(source, sources[0]) if by_clock else 0.0 for source in sources])
    watched: dict[int, float] = {}
    for source, shift in zip(sources, shifts, strict=True):
        for start, end in np.add(source.watched, shift).reshape(-1, 2):
            for number in range(int(start // bin_s), max(int(np.ceil(end / bin_s)), int(start // bin_s) + 1)):
                within = min(end, (number + 1) * bin_s) - max(start, number * bin_s)
                watched[number] = watched.get(number, 0) + within
    times = passages["time"].to_numpy()
    counted = (
        passages.with_columns(bin=((times + shifts[source_at(sources, times)]) // bin_s).astype(np.int64))
        .group_by("bin", "pattern", "class")
        .agg(count=pl.len(), mean_speed_kmh=pl.col("speed_kmh").mean().round(1))
    )
    numbers = sorted({*watched, *counted["bin"]})
    zone = sources[0].clock.tzinfo if by_clock and sources[0].clock else None
    starts = (
        [(_EPOCH + timedelta(seconds=n * bin_s)).replace(tzinfo=zone) for n in numbers] if by_clock else []
    )
    if time_zone:
        starts = [
            datetime.fromisoformat(start.astimezone(ZoneInfo(time_zone)).isoformat()) for start in starts
        ]
    bins = pl.DataFrame(
        {
            "bin": pl.Series(numbers, dtype=pl.Int64),
            "bin_start": [_written(start) for start in starts] or [number * bin_s for number in numbers],
            "watched_s": pl.Series(
                [round(watched.get(number, 0.0), 1) for number in numbers], dtype=pl.Float64
            ),
        }
    )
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
        .join(passages.group_by("pattern", "class").len(), ["pattern", "class"], how="left")
        .group_by(keys)
        .agg(count=pl.col("len").sum())
        .sort(keys)
    )


def _patterns(scene: Scene, passages: pl.DataFrame) -> pl.DataFrame:
    names = dict.fromkeys(passages["pattern"].unique(), "no pattern") | {p.id: p.name for p in scene.patterns}
    return pl.DataFrame(list(names.items()), {"pattern": pl.Int64, "pattern_name": pl.String}, orient="row")


def _classes(passages: pl.DataFrame) -> list[str]:
    return passages["class"].unique().to_list() or ["vehicle"]


def _clock_s(source: Source, first: Source) -> float:
    """What turns the source's timeline seconds into seconds since 1970 on the first source's clock face."""
    assert source.clock
    assert first.clock
    clock = (
        source.clock.astimezone(first.clock.tzinfo)
        if source.clock.tzinfo and first.clock.tzinfo
        else source.clock
    )
    return (clock.replace(tzinfo=None) - _EPOCH).total_seconds() - source.shift_s


def _written(instant: datetime) -> str:
    return instant.isoformat().replace("+00:00", "Z") if instant.tzinfo == UTC else instant.isoformat()
