"""One camera's counts, summed for charts."""

from collections import Counter
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

import numpy as np
import polars as pl

from lanewise.footage import Source
from lanewise.render.palette import MUTED, pattern_colour
from lanewise.report.drawing import css
from lanewise.run.camera_record import CameraRecord
from lanewise.store.passage_sums import speed_counts, summed_passages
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
    bin_s = _bar_s(watched) if watched else 60
    known = pl.col("pattern").is_in([pattern.id for pattern in scene.patterns])
    pattern = pl.when(known).then("pattern").otherwise(-1)
    passages = summed_passages(record.store, record.camera, bin_s, since_s).with_columns(pattern)
    speeds = speed_counts(record.store, record.camera, since_s).with_columns(pattern)
    classes = passages.group_by("class").agg(pl.sum("count")).sort("count", "class", descending=[True, False])
    turns = turning_counts(passages, scene).group_by("origin", "destination", "turn").agg(pl.sum("count"))
    return Counts(
        record.name,
        int(passages["count"].sum()),
        sum(end - start for source in watched for start, end in source.watched),
        bin_s,
        _bars(record, passages, watched, bin_s) if watched else [],
        _lanes(record, passages, speeds),
        dict(classes.iter_rows()),
        [Turn(*row) for row in turns.sort("origin", "destination", "turn").iter_rows()],
    )


def _lanes(record: CameraRecord, passages: pl.DataFrame, speeds: pl.DataFrame) -> list[LaneCount]:
    found = dict(passages.group_by("pattern").agg(pl.sum("count")).iter_rows())
    lanes = [(p.id, p.name, css(pattern_colour(p))) for p in record.scene.patterns]
    lanes += [(-1, "no pattern", css(MUTED))] * (-1 in found)
    return [
        LaneCount(*lane, found.get(lane[0], 0), *_speeds(speeds.filter(pattern=lane[0]))) for lane in lanes
    ]


def _speeds(speeds: pl.DataFrame) -> tuple[float | None, float | None]:
    """The mean and the quantile, from how many vehicles passed at each speed."""
    if speeds.is_empty():
        return None, None
    kmh, counts = speeds.sort("speed_kmh").select("speed_kmh", "count").to_numpy().T
    rank = SPEED_QUANTILE * (counts.sum() - 1)
    below, above = kmh[np.searchsorted(counts.cumsum(), [np.floor(rank), np.ceil(rank)], side="right")]
    return round(float(np.average(kmh, weights=counts)), 1), round(
        float(below + (above - below) * (rank % 1)), 1
    )


def _faces(watched: list[Source]) -> list[datetime | None]:
    return [source.wall_clock(time_s) for source in watched for time_s in (source.start_s, source.end_s)]


def _span_s(watched: list[Source]) -> float:
    if all(faces := _faces(watched)):
        return float(np.ptp([_seconds(face) for face in faces if face]))
    return watched[-1].end_s - watched[0].start_s


def _bar_s(watched: list[Source]) -> int:
    span_s = _span_s(watched)
    days = int(span_s / MOST_BARS // 86400) + 1
    return next((length for length in BIN_LENGTHS_S if span_s / length <= MOST_BARS), days * 86400)


def _bars(record: CameraRecord, passages: pl.DataFrame, watched: list[Source], bin_s: int) -> list[Bar]:
    faces, span_s = _faces(watched), _span_s(watched)
    by_clock = all(faces)
    table = binned_counts(passages, record.scene, watched, bin_s, record.camera.time_zone)
    counts: dict[int, Counter[int]] = {}
    shares = {}
    sums = table.group_by("bin_start", "pattern", maintain_order=True).agg(
        pl.sum("count"), pl.max("watched_s")
    )
    for start, pattern, count, watched_s in sums.iter_rows():
        number = int((_seconds(datetime.fromisoformat(start)) if by_clock else start) // bin_s)
        counts.setdefault(number, Counter())[pattern] += count  # the end of summer time repeats an hour
        shares[number] = min(watched_s / bin_s, 1)
    form = "%H:%M:%S" if bin_s < 60 else "%H:%M" if span_s < 86400 else "%d %b %H:%M"

    def label(start_s: int) -> str:
        return (_EPOCH + timedelta(seconds=start_s)).strftime(form) if by_clock else clock(start_s)

    numbers = range(min(counts, default=0), max(counts, default=-1) + 1)
    return [Bar(label(n * bin_s), dict(counts.get(n, {})), shares.get(n, 0.0)) for n in numbers]


def _seconds(face: datetime) -> float:
    return (face.replace(tzinfo=None) - _EPOCH).total_seconds()
