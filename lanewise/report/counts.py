"""One camera's counts, summed for charts."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import numpy as np
import polars as pl

from lanewise.footage import Source
from lanewise.render.palette import MUTED, pattern_colour
from lanewise.report.drawing import css
from lanewise.run.camera_record import CameraRecord
from lanewise.store.findings import stored_passages
from lanewise.tables.counts import binned_counts, turning_counts
from lanewise.times.wall_clock import clock

#: A chart has at most about this many bars, each one of these lengths or else a whole number of days.
MOST_BARS = 60
BIN_LENGTHS_S = (5, 10, 30, 60, 300, 900, 1800, 3600, 3 * 3600, 6 * 3600)
#: Traffic engineers set limits by the speed that this share of drivers stay under.
SPEED_QUANTILE = 0.85
_EPOCH = datetime(1970, 1, 1)


@dataclass(frozen=True)
class LaneCount:
    pattern: int
    name: str
    colour: str
    count: int
    mean_kmh: float | None
    p85_kmh: float | None


@dataclass(frozen=True)
class Bar:
    label: str
    counts: dict[int, int]
    """By pattern."""
    watched: float
    """The share of its time in which the camera saw the road."""

    @property
    def total(self) -> int:
        return sum(self.counts.values())


@dataclass(frozen=True)
class Turn:
    origin: str
    destination: str
    turn: str
    count: int


@dataclass(frozen=True)
class Counts:
    camera: str
    total: int
    watched_s: float
    bin_s: int
    bars: list[Bar]
    lanes: list[LaneCount]
    classes: dict[str, int]
    turns: list[Turn]


def counts_of(record: CameraRecord, last_s: float = np.inf) -> Counts:
    """Over the last so many seconds of the camera's timeline."""
    scene, since_s = record.scene, max((source.end_s for source in record.sources), default=0) - last_s
    watched = [
        replace(
            s, start_s=max(s.start_s, since_s), suspended=tuple(x for x in s.suspended if x[0] >= since_s)
        )
        for s in record.sources
        if s.end_s >= since_s
    ]
    passages = stored_passages(record.store, record.name, since_s)
    known = pl.col("pattern").is_in([pattern.id for pattern in scene.patterns])
    passages = passages.with_columns(pl.when(known).then("pattern").otherwise(-1))
    bin_s, bars = _bars(record, passages, watched) if watched else (60, [])
    turns = turning_counts(passages, scene).group_by("origin", "destination", "turn").agg(pl.sum("count"))
    return Counts(
        record.name,
        len(passages),
        sum(end - start for source in watched for start, end in source.watched),
        bin_s,
        bars,
        _lanes(record, passages),
        dict(passages.group_by("class").len().sort("len", "class", descending=[True, False]).iter_rows()),
        [Turn(*row) for row in turns.sort("origin", "destination", "turn").iter_rows()],
    )


def _lanes(record: CameraRecord, passages: pl.DataFrame) -> list[LaneCount]:
    speed = pl.col("speed_kmh")
    sums = passages.group_by("pattern").agg(
        pl.len(), speed.mean().round(1), speed.quantile(SPEED_QUANTILE, "linear").round(1).alias("p85")
    )
    found = {pattern: rest for pattern, *rest in sums.iter_rows()}
    lanes = [(p.id, p.name, css(pattern_colour(p))) for p in record.scene.patterns]
    lanes += [(-1, "no pattern", css(MUTED))] * (-1 in found)
    return [LaneCount(*lane, *found.get(lane[0], (0, None, None))) for lane in lanes]


def _bars(record: CameraRecord, passages: pl.DataFrame, watched: list[Source]) -> tuple[int, list[Bar]]:
    faces = [source.wall_clock(time_s) for source in watched for time_s in (source.start_s, source.end_s)]
    by_clock = all(faces)
    times = (
        [_seconds(face) for face in faces if face] if by_clock else [watched[0].start_s, watched[-1].end_s]
    )
    span_s = max(times) - min(times)
    days = int(span_s / MOST_BARS // 86400) + 1
    bin_s = next((length for length in BIN_LENGTHS_S if span_s / length <= MOST_BARS), days * 86400)
    table = binned_counts(passages, record.scene, watched, bin_s)
    counts: dict[int, dict[int, int]] = {}
    shares = {}
    sums = table.group_by("bin_start", "pattern", maintain_order=True).agg(
        pl.sum("count"), pl.max("watched_s")
    )
    for start, pattern, count, watched_s in sums.iter_rows():
        number = int((_seconds(datetime.fromisoformat(start)) if by_clock else start) // bin_s)
        counts.setdefault(number, {})[pattern], shares[number] = count, watched_s / bin_s
    form = "%H:%M:%S" if bin_s < 60 else "%H:%M" if span_s < 86400 else "%d %b %H:%M"

    def label(start_s: int) -> str:
        if not (by_clock and faces[0]):
            return clock(start_s)
        face, zone = (
            (_EPOCH + timedelta(seconds=start_s)).replace(tzinfo=faces[0].tzinfo),
            record.camera.time_zone,
        )
        return (face.astimezone(ZoneInfo(zone)) if zone else face).strftime(form)

    numbers = range(min(counts, default=0), max(counts, default=-1) + 1)
    return bin_s, [Bar(label(n * bin_s), counts.get(n, {}), shares.get(n, 0.0)) for n in numbers]


def _seconds(face: datetime) -> float:
    return (face.replace(tzinfo=None) - _EPOCH).total_seconds()
