"""The tracks in view, from their first tracepoint until they end."""

from collections import deque
from dataclasses import replace

import numpy as np

from tracepoints.tracks import Ints, Tracks
from vision import Tracepoints
from vision.boxes import rectangles
from vision.detection.detections import CLASSES
from vision.pictures import Size
from vision.recording import LONGEST_CARRY_S, as_tracks, detected_rows
from vision.tracking.smoothing import ROW, Rows, bridged, finished, track_bounds

#: A track that lasts longer, such as a parked car's, is handed over in pieces. It is longer than any red light.
LONGEST_PIECE_S = 300.0
#: Smoothing takes a step for each row. A track with more has stood still, and would hold up the camera.
MOST_SMOOTHED = 600
#: The picture's edge bends the path of a box that it cuts, so rules wait this long for the box to be whole.
CUT_OFF_WAIT_S = 1.5
#: The weight of each step between frames in their average.
STEP_WEIGHT = 0.1
LABELS = np.array(CLASSES, object)


class OpenTracks:
    def __init__(self, size: Size) -> None:
        self._size, self.frame_s = size, 0.0
        self._parts = [np.zeros(0, ROW)]
        self._instants: deque[tuple[float, float, float]] = deque()
        """Each one's time and offset."""
        self._alive: Ints = np.zeros(0, np.int64)
        self._cut_since_s: dict[int, float] = {}

    def note_step(self, step_s: float) -> None:
        """The time between two frames. `frame_s`, its average, tells the rules if they are too few."""
        self.frame_s += (step_s - self.frame_s) * (STEP_WEIGHT if self.frame_s else 1)

    def add(self, points: Tracepoints) -> Tracks:
        """Keep the instant's detections, and return those that rules can judge, confirmed or not."""
        self._parts.append(detected_rows(points))
        self._instants.append((points.time, points.offset[0], points.offset[1]))
        self._alive, ids, cut = points.ids, points.ids.tolist(), np.any(points.cut_off, axis=1)
        self._cut_since_s = {
            track: self._cut_since_s.get(track, points.time) if is_cut else np.inf
            for track, is_cut in zip(ids, cut.tolist(), strict=True)
        }
        never_whole = points.time - np.array(list(self._cut_since_s.values())) > CUT_OFF_WAIT_S
        used = (points.scores > 0) & (~cut | never_whole)
        times, boxes = np.full(used.sum(), points.time), rectangles(points.steady_boxes[used])
        labels = LABELS[points.classes[used]]
        tracks = Tracks.from_columns(points.ids[used], times, points.xy[used], boxes, labels, self._size)
        return replace(tracks, frame_s=self.frame_s or None)

    def tracks(self, ids: list | None = None) -> Tracks:
        """The confirmed tracks that have not been taken yet, or just some of them, as detected."""
        rows = self._rows()
        return self._table(_confirmed(rows if ids is None else rows[np.isin(rows["id"], ids)]))

    def take_ended(self, everything: bool = False) -> Tracks:
        """They are smoothed backwards, as a recording's are."""
        rows = self._rows()
        overlong = rows["id"][rows["time"] < rows["time"].max(initial=0) - LONGEST_PIECE_S]
        ended = ~np.isin(rows["id"], self._alive) | np.isin(rows["id"], overlong) | everything
        self._parts, tracks = [rows[~ended]], self._table(self._smoothed(_confirmed(rows[ended])))
        needed_s = rows["time"][~ended].min(initial=self._instants[-1][0] if self._instants else 0)
        while self._instants and (everything or self._instants[0][0] < needed_s - LONGEST_CARRY_S):
            self._instants.popleft()
        return tracks

    def _rows(self) -> Rows:
        self._parts = [np.frombuffer(b"".join(self._parts), ROW)]  # type: ignore[arg-type]
        return self._parts[0]

    def _smoothed(self, rows: Rows) -> Rows:
        first, last = track_bounds(rows)
        short = np.repeat(last - first < MOST_SMOOTHED, last - first + 1)
        if not short.any():
            return rows
        times = np.array(self._instants)[:, 0]
        carry_s = min(np.ptp(times) / len(times) / 2, LONGEST_CARRY_S)
        first_s, last_s = (rows["time"][short][ends] for ends in track_bounds(rows[short]))
        reach = np.maximum(first_s - carry_s, times[0]), np.minimum(last_s + carry_s, times[-1])
        return _confirmed(np.concatenate([rows[~short], bridged(finished(rows[short], *reach))]))

    def _table(self, rows: Rows) -> Tracks:
        instants = np.array(self._instants).reshape(-1, 3)
        latest = np.maximum(np.searchsorted(instants[:, 0], rows["time"], side="right") - 1, 0)
        return replace(as_tracks(rows, instants[latest, 1:], self._size), frame_s=self.frame_s or None)


def _confirmed(rows: Rows) -> Rows:
    """All the rows of each track that was ever confirmed, by track."""
    rows = rows[np.isin(rows["id"], rows["id"][rows["confirmed"]])]
    return rows[np.argsort(rows["id"], kind="stable")]
