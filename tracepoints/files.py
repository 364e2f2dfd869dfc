"""Track files in and out: Parquet, CSV and MOT text."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path

import numpy as np
import polars as pl

from tracepoints.atomic import atomic_path
from tracepoints.errors import InputError
from tracepoints.footprint import ground_points
from tracepoints.interpolate import SAME_INSTANT_S, at_times
from tracepoints.ottrk import read_ottrk
from tracepoints.table import Table, read_table
from tracepoints.tracks import Floats, Tracks

READABLE = (".parquet", ".csv", ".tsv", ".txt", ".ottrk")
WRITABLE = (".parquet", ".csv", ".txt")
DEFAULT_FPS = 25.0
#: Of the metadata in a Parquet file.
FORMAT_VERSION = 1
#: Seconds since 1970 between these (2001 to 2128) are wall-clock times.
UNIX_TIMES = (1e9, 5e9)
#: The Earth is smaller, even in millimetres.
FARTHEST = 1e11
#: No tracker is faster or slower: a file whose usual step is outside these does not count in seconds.
SHORTEST_STEP_S, LONGEST_STEP_S = 5e-4, 15.0

_ID = ("trackid", "id", "track", "vehicleid", "objectid")
_TIME = ("time", "times", "timestamp", "t", "seconds", "datetime")
_FRAME = ("frame", "frameid")
_BOX = (("left", "bbleft"), ("top", "bbtop"), ("width", "bbwidth", "w"), ("height", "bbheight", "h"))
_MOT = ("frame", "id", "left", "top", "width", "height")


@dataclass(frozen=True)
class TrackFile:
    tracks: Tracks
    start: datetime | None = None
    """The wall-clock time of second 0, if known. It has no zone if the file gave none."""
    notices: Sequence[str] = ()
    """What limits these tracks, such as a truncated video. Only Parquet holds them."""
    camera: str | None = None
    """As its camera column names it."""


def read_track_file(path: Path, fps: float = DEFAULT_FPS, camera: str | None = None) -> TrackFile:
    """Read tracks. `fps` turns frame numbers, counted from 1, into seconds where a file has no times.

    Of a file that holds several cameras' tracks, `camera` picks one.
    """
    if not 0 < fps < np.inf:
        raise InputError(f"the frame rate must be above 0, not {fps}")
    if path.suffix.lower() == ".ottrk":
        return TrackFile(*read_ottrk(path))
    if path.suffix.lower() == ".txt" and path.is_file() and not path.stat().st_size:
        raise InputError(f"{path} is empty")
    table = read_table(path, lambda keys: len(keys) > 2 and not keys.isdisjoint(_ID), _MOT)
    table = _one_camera(table, camera)
    table = _without_total(table)
    id_key, time_key = table.find(*_ID), table.find(*_TIME, *_FRAME)
    box_keys = [key for names in _BOX if (key := table.find(*names))]
    has_xy = bool(table.find("x") and table.find("y"))
    if not id_key or not time_key or not (has_xy or len(box_keys) == 4):
        lacks = "a track_id column" if not id_key else "a time column" if not time_key else "x and y columns"
        raise InputError(f"{path} lacks {lacks}: a track file has track_id,time,x,y or is MOT text")

    notes = _parquet_notes(path)
    time, start = _seconds(table, time_key, fps)
    box = _boxes(table, box_keys) if len(box_keys) == 4 else None
    xy = np.column_stack([table.numbers("x"), table.numbers("y")]) if has_xy else np.zeros((len(time), 2))
    if max(np.abs(xy).max(initial=0), 0 if box is None else np.abs(box).max(initial=0)) > FARTHEST:
        raise InputError(f"{path} has a coordinate beyond {FARTHEST:g}")
    size = tuple(notes["frame_size"]) if notes.get("frame_size") else None
    tracks = Tracks.from_columns(_ids(table, id_key), time, xy, box, _labels(table), size)
    tracks = _one_row_an_instant(path, replace(tracks, frame_s=notes.get("frame_s")))
    if not has_xy and len(tracks):
        tracks = replace(tracks, xy=ground_points(tracks))
    name = table.frame["camera"][0] if table.find("camera") and len(tracks) else None
    start = datetime.fromisoformat(notes["start"]) if notes.get("start") else start
    return TrackFile(tracks, start, notes.get("notices", ()), None if name is None else str(name))


def check_writable(path: Path) -> None:
    """Refuse a name that `write_track_file` has no format for."""
    if path.suffix.lower() not in WRITABLE:
        raise InputError(f"cannot tell a track format from {path}: use {', '.join(WRITABLE)}")


def write_track_file(path: Path, file: TrackFile, frame_times: Floats | None = None) -> None:
    """Write by the path's suffix. MOT text needs the time of every frame, and gets a row for each."""
    check_writable(path)
    tracks, suffix = file.tracks, path.suffix.lower()
    with atomic_path(path) as draft:
        if suffix == ".parquet":
            metadata = parquet_metadata(tracks.frame_size, file.start, file.notices, tracks.frame_s)
            as_frame(tracks).write_parquet(draft, metadata=metadata)
        elif suffix == ".csv":
            spreadsheet_safe(as_frame(tracks)).write_csv(draft)
        elif frame_times is None or tracks.box is None:
            raise InputError("MOT text needs boxes and frame numbers: use .parquet or .csv")
        else:
            rows = as_frame(at_times(tracks, frame_times))
            frame = pl.Series(np.searchsorted(frame_times, rows["time"].to_numpy() - SAME_INSTANT_S) + 1)
            mot = rows.select(frame.alias("frame"), "track_id", *_MOT[2:]).with_columns(
                conf=1, x=-1, y=-1, z=-1
            )
            mot.sort("frame", "track_id").write_csv(draft, include_header=False, float_precision=2)


def as_frame(tracks: Tracks) -> pl.DataFrame:
    """The columns of a track file."""
    ids = tracks.track_id
    columns = {
        "track_id": pl.Series(ids) if ids.dtype.kind == "i" else pl.Series(ids.tolist(), dtype=pl.String),
        "time": pl.Series(tracks.time),
        "x": pl.Series(tracks.xy[:, 0]),
        "y": pl.Series(tracks.xy[:, 1]),
    }
    if tracks.box is not None:
        columns |= {name: pl.Series(values) for name, values in zip(_MOT[2:], tracks.box.T, strict=True)}
    if tracks.label is not None:
        columns["class"] = pl.Series(tracks.label.tolist(), dtype=pl.String)
    return pl.DataFrame(columns)


def from_frame(frame: pl.DataFrame, frame_size: tuple[int, int] | None = None) -> Tracks:
    """The inverse of `as_frame`."""
    ids = frame["track_id"].to_numpy()
    return Tracks.from_columns(
        ids if ids.dtype.kind == "i" else ids.astype(str),
        frame["time"].to_numpy(writable=True),
        frame.select("x", "y").to_numpy(order="c", writable=True),
        frame.select(_MOT[2:]).to_numpy(order="c", writable=True) if "left" in frame.columns else None,
        frame["class"].to_numpy() if "class" in frame.columns else None,
        frame_size,
    )


def parquet_metadata(
    frame_size: tuple[int, int] | None,
    start: datetime | None,
    notices: Sequence[str],
    frame_s: float | None = None,
) -> dict[str, str]:
    notes = {
        "frame_size": frame_size,
        "start": start and start.isoformat(),
        "notices": notices,
        "frame_s": frame_s,
    }
    return {"lanewise": json.dumps({"version": FORMAT_VERSION} | notes)}


def spreadsheet_safe(frame: pl.DataFrame) -> pl.DataFrame:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    return frame.with_columns(pl.col(pl.String).str.replace(r"^([=+\-@\t\r])", "'$1"))


def _parquet_notes(path: Path) -> dict:
    if path.suffix.lower() != ".parquet":
        return {}
    notes = json.loads(pl.read_parquet_metadata(path).get("lanewise", "{}"))
    if notes.get("version", FORMAT_VERSION) > FORMAT_VERSION:
        raise InputError(f"{path} was written by a newer Lanewise; upgrade to read it")
    return notes


def _one_camera(table: Table, camera: str | None) -> Table:
    if not (key := table.find("camera")):
        return table
    column = table.frame[key].cast(pl.String)
    names = column.drop_nulls().unique(maintain_order=True).to_list()
    if len(names) < 2:
        return table
    if camera not in names:
        raise InputError(
            f"{table.path} holds several cameras; pick one with --camera: {', '.join(names[:20])}"
        )
    rows = table.frame.filter(column == camera)
    return replace(table, frame=rows.select(column for column in rows if column.null_count() < len(rows)))


def _without_total(table: Table) -> Table:
    """A spreadsheet's row of sums is no tracepoint."""
    key = table.find(*_ID)
    last = table.frame[key][-1] if key and len(table.frame) else None
    is_total = isinstance(last, str) and last.lower().rstrip(":") in ("total", "totals", "sum", "grand total")
    return replace(table, frame=table.frame[:-1]) if is_total else table


def _ids(table: Table, key: str) -> np.ndarray:
    """Whole numbers if every id is written as one, and otherwise the text: 007 and 7 are two tracks."""
    column = table.frame[key]
    table.require(key, column.is_not_null(), "a track's id")
    if column.dtype.is_integer() and column.dtype != pl.UInt64:
        ids = column.cast(pl.Int64).to_numpy()
    elif (text := column.cast(pl.String)).str.contains(r"^-?(0|[1-9]\d{0,17})([.,]0*)?$").all():
        ids = text.str.replace(r"[.,]0*$", "").cast(pl.Int64).to_numpy()
    else:
        return text.to_numpy().astype(str)
    if len(ids) and (ids == -1).all():
        raise InputError(f"{table.path} holds detections, not tracks: every id is -1")
    return ids


def _seconds(table: Table, key: str, fps: float) -> tuple[Floats, datetime | None]:
    if key in _FRAME:
        return (table.numbers(key).to_numpy() - 1) / fps, None
    if table.frame[key].dtype == pl.Duration:
        return table.frame[key].dt.total_microseconds().to_numpy() / 1e6, None
    if table.frame.is_empty() or table.as_numbers(key)[0] is not None:
        seconds = table.numbers(key).to_numpy()
        is_unix = len(seconds) and UNIX_TIMES[0] < seconds.min() < UNIX_TIMES[1]
        return seconds, datetime.fromtimestamp(0, UTC) if is_unix else None
    instants = table.instants(key)
    start = instants.sort()[0]
    return (instants - start).dt.total_microseconds().to_numpy() / 1e6, start


def _boxes(table: Table, keys: list[str]) -> Floats:
    for key in keys[2:]:
        table.require(key, table.numbers(key) >= 0, "a size of 0 or more")
    return np.column_stack([table.numbers(key) for key in keys])


def _labels(table: Table) -> np.ndarray | None:
    key = table.find("class", "label", "classname")
    if key is None:
        return None
    text = table.frame[key].cast(pl.String).str.to_lowercase().fill_null("vehicle")
    names = text.unique().to_list()
    return np.array(names, object)[text.cast(pl.Enum(names)).to_physical().to_numpy()]


def _one_row_an_instant(path: Path, tracks: Tracks) -> Tracks:
    """Drop rows that merely repeat, and refuse times that cannot be a tracker's seconds."""
    same_track, step_s = tracks.track_id[1:] == tracks.track_id[:-1], np.diff(tracks.time)
    again = same_track & (step_s == 0)
    moved = (np.diff(tracks.xy if tracks.box is None else np.c_[tracks.xy, tracks.box], axis=0) != 0).any(
        axis=1
    )
    if len(clash := np.flatnonzero(again & moved)):
        track, time = tracks.track_id[clash[0]], tracks.time[clash[0]]
        raise InputError(
            f"{path}: track {track} is in two places at {time:g} s; are its times rounded, or its id used twice?"
        )
    usual_s = np.median(step_s[same_track & ~again]) if (same_track & ~again).any() else 1.0
    if not SHORTEST_STEP_S <= usual_s <= LONGEST_STEP_S:
        raise InputError(f"{path}: a track's points are {usual_s:g} apart in time; give time in seconds")
    return tracks[np.r_[True, ~again]] if again.any() else tracks
