"""Single pictures of a live camera: as JPEG, with what is in them, and without their traffic."""

from collections import deque

import cv2
import numpy as np

from detectors.core.events import Event
from lanewise.live.camera.open_tracks import LABELS
from lanewise.live.storage.files import LiveBox
from lanewise.render.captions import BLAMELESS_KINDS, LINGER_S
from lanewise.render.palette import SEVERITY_COLOURS
from lanewise.scenes.picture import JPEG_QUALITY, PICTURE_PIXELS, encode_picture
from tracepoints.tracks import Floats
from vision import Tracepoints
from vision.boxes import rectangles
from vision.pictures import Picture, Size, fitted, median, resized, size_of, translated

#: The clean picture is the median of this many stills, this far apart once there are that many.
STILLS, GAP_S = 9, 10.0


def jpeg_of(picture: Picture) -> bytes:
    small = resized(picture, fitted(size_of(picture), PICTURE_PIXELS))
    return cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, JPEG_QUALITY])[1].tobytes()


def snapshot_of(picture: Picture, time_s: float, event: Event, points: Tracepoints) -> bytes:
    """A JPEG with a frame around the offender, clear of it so as to hide nothing."""
    marked, line_px = picture.copy(), max(2, len(picture) // 270)
    if points.time == time_s and event.kind not in BLAMELESS_KINDS:
        for box in points.boxes[points.ids == event.track_id] + 2 * line_px * np.array([-1, -1, 1, 1]):
            left, top, right, bottom = box.round().astype(int).tolist()
            cv2.rectangle(marked, (left, top), (right, bottom), SEVERITY_COLOURS[event.severity], line_px)
    return jpeg_of(marked)


def live_boxes(points: Tracepoints, incidents: list[Event], now_s: float) -> list[LiveBox]:
    kinds = {e.track_id: e.kind for e in incidents if e.severity != "info" and now_s - e.end < LINGER_S}
    columns = points.ids, LABELS[points.classes], rectangles(points.steady_boxes).round(1)
    rows = zip(*(column[points.confirmed].tolist() for column in columns), strict=True)
    return [LiveBox(track, label, tuple(box), kinds.get(track)) for track, label, box in rows]


class Stills:
    """The latest few of one view."""

    def __init__(self, size: Size) -> None:
        self._size = size
        self._stills: deque[tuple[float, bytes, Floats]] = deque(maxlen=STILLS)

    @property
    def enough(self) -> bool:
        return len(self._stills) == STILLS

    def offer(self, time_s: float, jpeg: bytes, offset: Floats) -> None:
        if not self.enough or time_s >= self._stills[-1][0] + GAP_S:
            self._stills.append((time_s, jpeg, offset))

    def clear(self) -> None:
        self._stills.clear()

    def clean(self) -> str | None:
        """The view without its traffic, in the tracks' place, as `Scene.picture` holds it."""
        aligned = []
        for _, jpeg, offset in self._stills:
            picture = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)
            aligned.append(translated(picture, -offset * len(picture) / self._size[1]))
        return encode_picture(median(aligned)) if aligned else None
