"""The table that every stage passes on."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from itertools import pairwise
from typing import Any, Literal, get_args

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Bools = NDArray[np.bool_]
Units = Literal["metres", "feet", "pixels"]
YAxis = Literal["down", "up"]
#: Left, top, width and height; two corners; or the centre, width and height, which Ultralytics calls xywh.
BoxFormat = Literal["ltwh", "xyxy", "cxcywh"]

METRES_IN: dict[Units | None, float] = {"metres": 1.0, "feet": 0.3048}
#: Boxes' format is judged on no fewer and no more rows than these.
JUDGED_ROWS = (50, 10_000)
#: Road users that follow no lane. They shape no pattern and are judged by the pedestrian rule alone.
ON_FOOT = ("person", "pedestrian")
ON_BICYCLE = (
    *("bicycle", "bicyclist", "cyclist", "pedestrian/bicycle", "non-motorized vehicle"),
    *("bicyclist_with_trailer", "cargo_bike_driver", "cargobike_driver", "scooter_driver"),
)


def as_ltwh(boxes: Floats, box_format: BoxFormat) -> Floats:
    """(n, 4) boxes as left, top, width and height.

    >>> as_ltwh(np.array([[1, 2, 5, 8]]), "xyxy").tolist(), as_ltwh(np.array([[3, 5, 4, 6]]), "cxcywh").tolist()
    ([[1, 2, 4, 6]], [[1.0, 2.0, 4.0, 6.0]])
    """
    first, second = boxes[:, :2], boxes[:, 2:]
    if box_format == "xyxy":
        return np.hstack((first, second - first))
    return np.hstack((first - second / 2, second)) if box_format == "cxcywh" else boxes


def _other_format(xy: Floats, boxes: Floats) -> BoxFormat | None:
    """A format that puts the points midway across their boxes, where left, top, width and height does not."""
    if len(xy) < JUDGED_ROWS[0]:
        return None
    step = len(xy) // JUDGED_ROWS[1] + 1
    x, boxes = xy[::step, 0], boxes[::step].astype(np.float64)
    misses = {}
    for name in get_args(BoxFormat):
        left, _, width, height = as_ltwh(boxes, name).T
        travels = min(width.min(), height.min()) >= 0 and np.ptp(left) > np.median(width)
        misses[name] = np.median(np.abs(x - left - width / 2)) if travels or name == "ltwh" else np.inf
    best = min(misses, key=lambda name: misses[name])
    return best if misses[best] < misses["ltwh"] / 10 else None


@dataclass(frozen=True, eq=False)
class Tracks:
    """Tracepoints as columns, sorted by track and then by time.

    With n rows, `track_id` and `time` (seconds) are (n,), and `xy` is (n, 2) in `units`. Optionally, `box` is
    (n, 4) left, top, width and height in pixels, and `label` (n,) class names.

    >>> tracks = Tracks.from_columns([7, 3, 7], time=[1, 0, 0], xy=[[5, 0], [9, 9], [4, 0]])
    >>> tracks.ids.tolist(), tracks[tracks.track_id == 7].xy.tolist()
    ([3, 7], [[4.0, 0.0], [5.0, 0.0]])
    """

    track_id: NDArray[Any]
    """(n,) integers, or the strings of a file that names its tracks."""
    time: Floats
    """(n,) seconds."""
    xy: Floats
    """(n, 2) where the road user meets the road, in the scene's coordinates."""
    box: Floats | None = None
    """(n, 4) left, top, width and height in the picture."""
    label: NDArray[np.object_] | None = None
    """(n,) the class, such as "car"."""
    frame_size: tuple[int, int] | None = None
    """Width and height of the picture, where the coordinates are its pixels."""
    frame_s: float | None = None
    """Seconds between the frames that Lanewise's tracker was given. None for another tracker's tracks."""
    units: Units | None = None
    """What `xy` is in, if known. Metres and feet give speeds with no calibration."""
    y_axis: YAxis | None = None
    """Which way y runs, if something says so. See `y_runs`."""

    @classmethod
    def from_columns(
        cls,
        track_id: ArrayLike,
        time: ArrayLike,
        xy: ArrayLike,
        box: ArrayLike | None = None,
        label: ArrayLike | None = None,
        frame_size: tuple[int, int] | None = None,
        *,
        box_format: BoxFormat | None = None,
        units: Units | None = None,
    ) -> Tracks:
        """Check and sort columns of n rows, given in any order.

        `track_id` is (n,) whole numbers or text, and `time` (n,) seconds. `xy` is (n, 2), in `units`: "metres",
        "feet" or "pixels". `label` is (n,) class names, and `frame_size` the picture's width and height.
        `box` is (n, 4) pixels. Name its `box_format`: "ltwh" (left, top, width, height), "xyxy" (two corners) or
        "cxcywh" (the centre and the size, which Ultralytics calls xywh). With none it must be "ltwh".
        """
        for name, value, kind in ("box_format", box_format, BoxFormat), ("units", units, Units):
            if value not in (None, *get_args(kind)):
                raise ValueError(f"{name} must be {' or '.join(get_args(kind))}, not {value}")
        ids = np.asarray(track_id)
        tracks = cls(
            ids.astype(np.int64, copy=False) if ids.dtype.kind in "iu" or not ids.size else ids,
            np.asarray(time, np.float64),
            np.asarray(xy, np.float64).reshape(-1, 2),
            None
            if box is None
            else as_ltwh(np.asarray(box, np.float32).reshape(-1, 4), box_format or "ltwh"),
            None if label is None else np.asarray(label, object),
            frame_size,
            units=units,
        )
        if any(len(column) != len(ids) for column in tracks._columns().values()):
            raise ValueError("the columns differ in length")
        if not (np.isfinite(tracks.time).all() and np.isfinite(tracks.xy).all()):
            raise ValueError("times and positions must be finite")
        if tracks.box is not None and not box_format and (seeming := _other_format(tracks.xy, tracks.box)):
            raise ValueError(f"these boxes look like {seeming}; name their box_format")
        later_id, same_id = ids[1:] > ids[:-1], ids[1:] == ids[:-1]
        if (later_id | same_id & (np.diff(tracks.time) >= 0)).all():
            return tracks
        return tracks[np.lexsort((tracks.time, tracks.track_id))]

    @classmethod
    def concatenate(cls, parts: Sequence[Tracks]) -> Tracks:
        """Join tables that share a set of ids. An optional column is kept if every part with rows has it."""
        filled = [part for part in parts if len(part)] or parts[:1]
        columns = [part._columns() for part in filled]
        shared = set(columns[0]).intersection(*columns)
        joined: dict[str, Any] = {name: np.concatenate([part[name] for part in columns]) for name in shared}
        frame_s = max((part.frame_s for part in filled if part.frame_s), default=None)
        first = filled[0]
        tracks = cls.from_columns(**joined, frame_size=first.frame_size, box_format="ltwh")
        return replace(tracks, frame_s=frame_s, units=first.units, y_axis=first.y_axis)

    def __len__(self) -> int:
        return len(self.time)

    def __getitem__(self, rows: slice | Ints | Bools) -> Tracks:
        """The chosen rows. Indices must keep the table's order."""
        chosen: dict[str, Any] = {name: column[rows] for name, column in self._columns().items()}
        return replace(self, **chosen)

    @property
    def y_runs(self) -> YAxis:
        """Unless `y_axis` says otherwise: up for lengths, as on a map, and else down, as in a picture."""
        return self.y_axis or ("up" if self.units in METRES_IN else "down")

    @cached_property
    def offsets(self) -> Ints:
        """(tracks + 1,) track `i` is rows `offsets[i]:offsets[i + 1]`."""
        if not len(self):
            return np.zeros(1, np.int64)
        return np.flatnonzero(np.r_[True, self.track_id[1:] != self.track_id[:-1], True])

    @property
    def ids(self) -> NDArray[Any]:
        """(tracks,) each track's id."""
        return self.track_id[self.offsets[:-1]]

    @property
    def classes(self) -> NDArray[np.object_]:
        """(tracks,) each track's class: that of its middle row, or "vehicle"."""
        if self.label is None:
            return np.full(len(self.ids), "vehicle", object)
        return self.label[(self.offsets[:-1] + self.offsets[1:]) // 2]

    @cached_property
    def on_foot(self) -> Bools:
        """(tracks,) which are people or cyclists."""
        return np.isin(self.classes, ON_FOOT) | self.cycling

    @cached_property
    def cycling(self) -> Bools:
        """(tracks,) which are cyclists."""
        return np.isin(self.classes, ON_BICYCLE)

    def track_of(self, rows: Ints | Floats) -> Ints:
        """The position in `ids` of each row's track."""
        return np.searchsorted(self.offsets, rows, side="right") - 1

    def per_point(self, per_track: NDArray[Any]) -> NDArray[Any]:
        """Repeat one value a track over that track's rows."""
        return np.repeat(per_track, np.diff(self.offsets), axis=0)

    def each(self) -> Iterator[Tracks]:
        """One table a track."""
        return (self[start:stop] for start, stop in zip(self.offsets[:-1], self.offsets[1:], strict=True))

    def batches(self, points: int = 500_000) -> Iterator[Tracks]:
        """Whole tracks, about that many rows at a time. They share this table's memory."""
        edges = np.unique(
            np.r_[self.offsets[np.searchsorted(self.offsets, np.arange(0, len(self), points))], len(self)]
        )
        return (self[start:stop] for start, stop in pairwise(edges))

    def sample(self, count: int) -> Tracks:
        """No more than that many whole tracks. The same table always gives the same ones."""
        if (total := len(self.offsets) - 1) <= count:
            return self
        return self[self.per_point(np.random.default_rng(0).permutation(total) < count)]

    def _columns(self) -> dict[str, NDArray[Any]]:
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        return {name: value for name, value in values.items() if isinstance(value, np.ndarray)}
