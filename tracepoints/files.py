"""What a track file holds, and writing one: Parquet, CSV or MOT text. readers/ reads them."""

import io
import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from tracepoints.atomic import atomic_path
from tracepoints.errors import InputError
from tracepoints.interpolate import SAME_INSTANT_S, at_times
from tracepoints.tracks import Floats, Tracks, Units, YAxis

WRITABLE = (".parquet", ".csv", ".txt")
#: Of the metadata in a Parquet file.
FORMAT_VERSION = 1
#: Seconds since 1970 between these (2001 to 2128) are wall-clock times.
UNIX_TIMES = (1e9, 5e9)
_MOT = ("frame", "id", "left", "top", "width", "height")


@dataclass(frozen=True)
class Detections:
    """Boxes that no tracker has followed yet, in order of time."""

    time: Floats
    box: Floats
    """(n, 4) left, top, width and height."""
    score: Floats | None
    label: NDArray[np.object_] | None


@dataclass(frozen=True)
class TrackFile:
    tracks: Tracks
    start: datetime | None = None
    """The wall-clock time of second 0, if known. It has no zone if the file gave none."""
    notices: Sequence[str] = ()
    """What limits these tracks, such as a truncated video. Only Parquet holds them."""
    camera: str | None = None
    """As its camera column names it."""
    detections: Detections | None = None
    """What a detection file holds. Its `tracks` are then empty."""
    start_from: str | None = None
    """Where `start` came from, if not from the file's own times."""
    fps: float | None = None
    """The rate that turned its frames into seconds, if it has no times."""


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
            as_frame(tracks).write_parquet(
                draft, metadata=tracks_metadata(tracks, file.start, file.notices, file.start_from)
            )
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
        box_format="ltwh",
    )


def parquet_metadata(
    frame_size: tuple[int, int] | None,
    start: datetime | None,
    notices: Sequence[str],
    frame_s: float | None = None,
    units: Units | None = None,
    y_axis: YAxis | None = None,
    start_from: str | None = None,
) -> dict[str, str]:
    notes = {
        "frame_size": frame_size,
        "start": start and start.isoformat(),
        "notices": notices,
        "frame_s": frame_s,
        "units": units,
        "y_axis": y_axis,
        "start_from": start_from,
    }
    return {"lanewise": json.dumps({"version": FORMAT_VERSION} | notes)}


def tracks_metadata(
    tracks: Tracks, start: datetime | None = None, notices: Sequence[str] = (), start_from: str | None = None
) -> dict[str, str]:
    """For a Parquet file of these tracks: all that they have besides their columns."""
    return parquet_metadata(
        tracks.frame_size, start, notices, tracks.frame_s, tracks.units, tracks.y_axis, start_from
    )


def parquet_notes(file: Path | bytes) -> dict[str, Any]:
    """What `parquet_metadata` put in a file; nothing if another program wrote it."""
    source = file if isinstance(file, Path) else io.BytesIO(file)
    notes: dict[str, Any] = json.loads(pl.read_parquet_metadata(source).get("lanewise", "{}"))
    if notes.get("version", FORMAT_VERSION) > FORMAT_VERSION:
        name = file if isinstance(file, Path) else "a chunk of tracks"
        raise InputError(f"{name} was written by a newer Lanewise; upgrade to read it")
    return notes


def with_notes(tracks: Tracks, notes: dict[str, Any]) -> Tracks:
    """The inverse of `tracks_metadata`."""
    size = tuple(notes["frame_size"]) if notes.get("frame_size") else tracks.frame_size
    return replace(
        tracks,
        frame_size=size,
        frame_s=notes.get("frame_s"),
        units=notes.get("units"),
        y_axis=notes.get("y_axis"),
    )


def spreadsheet_safe(frame: pl.DataFrame) -> pl.DataFrame:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    return frame.with_columns(pl.col(pl.String).str.replace(r"^([=+\-@\t\r])", "'$1"))
