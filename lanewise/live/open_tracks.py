"""The tracks in view, from their first tracepoint until they end."""

from dataclasses import replace

import numpy as np

from tracepoints.footprint import ground_points
from tracepoints.tracks import Ints, Tracks
from vision import Tracepoints
from vision.boxes import rectangles
from vision.detections import CLASSES
from vision.pictures import Size

#: A track that lasts longer, such as a parked car's, is handed over in pieces. It is longer than any red light.
LONGEST_PIECE_S = 300.0
#: The picture's edge bends the path of a box that it cuts, so rules wait this long for the box to be whole.
CUT_OFF_WAIT_S = 1.5
LABELS = np.array(CLASSES, object)
_ROW = np.dtype(
    [("id", int), ("time", float), ("box", np.float32, 4), ("offset", np.float32, 2),
     ("class", np.int8), ("confirmed", bool)]
)  # fmt: skip


class OpenTracks:
    def __init__(self, size: Size) -> None:
        self._size = size
        self._parts = [np.zeros(0, _ROW)]
        self._alive: Ints = np.zeros(0, np.int64)
        self._cut_since_s: dict[int, float] = {}

    def add(self, points: Tracepoints) -> Tracks:
        """Keep the instant's detections, and return those that rules can rely on."""
        rows, seen = np.zeros(len(points.ids), _ROW), points.scores > 0
        rows["id"], rows["time"], rows["box"] = points.ids, points.time, rectangles(points.boxes)
        rows["offset"], rows["class"], rows["confirmed"] = points.offset, points.classes, points.confirmed
        if seen.any():
            self._parts.append(rows[seen])
        self._alive, ids, cut = points.ids, points.ids.tolist(), np.any(points.cut_off, axis=1)
        self._cut_since_s = {
            track: self._cut_since_s.get(track, points.time) if is_cut else np.inf
            for track, is_cut in zip(ids, cut.tolist(), strict=True)
        }
        never_whole = points.time - np.array(list(self._cut_since_s.values())) > CUT_OFF_WAIT_S
        used = seen & points.confirmed & (~cut | never_whole)
        rows = rows[used]
        return Tracks.from_columns(
            rows["id"], rows["time"], points.xy[used], rows["box"], LABELS[rows["class"]], self._size
        )

    def tracks(self, ids: list | None = None) -> Tracks:
        """The confirmed tracks that have not been taken yet, or just some of them."""
        rows = self._rows()
        return self._table(rows if ids is None else rows[np.isin(rows["id"], ids)])

    def take_ended(self, everything: bool = False) -> Tracks:
        rows = self._rows()
        overlong = rows["id"][rows["time"] < rows["time"].max(initial=0) - LONGEST_PIECE_S]
        ended = ~np.isin(rows["id"], self._alive) | np.isin(rows["id"], overlong) | everything
        self._parts = [rows[~ended]]
        return self._table(rows[ended])

    def _rows(self) -> np.ndarray:
        self._parts = [np.concatenate(self._parts, dtype=_ROW)]
        return self._parts[0]

    def _table(self, rows: np.ndarray) -> Tracks:
        rows = rows[np.isin(rows["id"], rows["id"][rows["confirmed"]])]
        rows = rows[np.argsort(rows["id"], kind="stable")]
        tracks = Tracks.from_columns(rows["id"], rows["time"], rows["offset"], rows["box"], None, self._size)
        label = LABELS[tracks.per_point(rows["class"][tracks.offsets[1:] - 1])]  # the final vote
        return replace(tracks, xy=ground_points(tracks) - rows["offset"], label=label)
