"""Traffic that a program holds: data frames, and other libraries' detections. None of those is imported."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np
import polars as pl

from tracepoints.errors import InputError
from tracepoints.files import TrackFile
from tracepoints.readers.track_file import TrackOptions, read_frame
from tracepoints.tracks import Tracks

_CORNERS = ("x_min", "y_min", "x_max", "y_max")


def read_in_memory(traffic: Any, options: TrackOptions) -> TrackFile:
    if isinstance(traffic, Tracks):
        return TrackFile(
            replace(traffic, units=options.units or traffic.units, y_axis=options.y_axis or traffic.y_axis)
        )
    if isinstance(traffic, pl.DataFrame | pl.LazyFrame):
        return read_frame(traffic.lazy().collect(), options)
    if hasattr(traffic, "iloc") and hasattr(traffic, "columns"):
        return read_frame(_from_pandas(traffic), options)
    if not isinstance(traffic, Iterable) or hasattr(traffic, "xyxy") or hasattr(traffic, "boxes"):
        raise _unusable(traffic)
    frame, size = _from_detections(traffic)
    return read_frame(frame, options, size)


def _unusable(traffic: Any) -> InputError:
    return InputError(
        f"a {type(traffic).__name__} cannot be used here; give Tracks, file names, a data frame, or a list with"
        " one supervision.Detections or Ultralytics Results for each frame"
    )


def _from_pandas(frame: Any) -> pl.DataFrame:
    """Column by column, since `pl.from_pandas` needs pyarrow for text."""
    if named := [name for name in frame.index.names if name is not None and name not in frame.columns]:
        frame = frame.reset_index(named)
    if not frame.columns.is_unique:
        raise InputError(
            f"the data frame has two columns named {frame.columns[frame.columns.duplicated()][0]}"
        )
    return pl.DataFrame([_column(column).alias(str(name)) for name, column in frame.items()])


def _column(column: Any) -> pl.Series:
    if getattr(column.dtype, "tz", None):
        return _column(column.dt.tz_convert(None)).dt.replace_time_zone("UTC")
    if isinstance(column.dtype, np.dtype) and column.dtype.kind in "mM":
        return pl.Series(column.to_numpy().astype(f"{column.dtype.kind}8[us]"))
    if isinstance(column.dtype, np.dtype) and column.dtype.kind in "biuf":
        return pl.Series(column.to_numpy(), nan_to_null=True)
    codes, values = column.factorize()
    return pl.Series([*map(str, values), None], dtype=pl.String).gather(codes)


def _from_detections(frames: Iterable[Any]) -> tuple[pl.DataFrame, tuple[int, int] | None]:
    """The table that supervision's CSVSink would write, and the frames' size if they tell it."""
    tables, size = [], None
    for number, found in enumerate(frames):
        if hasattr(found, "orig_shape") and getattr(found, "boxes", None) is not None:
            boxes, size = found.boxes.cpu().numpy(), (int(found.orig_shape[1]), int(found.orig_shape[0]))
            xyxy, classes = boxes.xyxy, [found.names[int(code)] for code in boxes.cls]
            others = {"confidence": boxes.conf, "tracker_id": boxes.id, "class_name": classes}
        elif hasattr(found, "xyxy") and hasattr(found, "tracker_id"):
            xyxy = found.xyxy
            others = {name: getattr(found, name) for name in ("confidence", "tracker_id", "class_id")}
            others["class_name"] = found.data.get("class_name")
        else:
            raise _unusable(found)
        if len(xyxy):
            columns = dict(zip(_CORNERS, np.asarray(xyxy, float).T, strict=True)) | others
            table = pl.DataFrame(
                {name: np.asarray(rows).tolist() for name, rows in columns.items() if rows is not None}
            )
            tables.append(table.with_columns(frame=number + 1))
    blank = pl.DataFrame(
        schema=dict.fromkeys(_CORNERS, pl.Float64) | {"frame": pl.Int32, "tracker_id": pl.Int64}
    )
    return pl.concat([blank, *tables], how="diagonal_relaxed"), size
