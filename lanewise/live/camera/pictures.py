"""A live camera's single pictures: the latest one, and an event's snapshot."""

import cv2
import numpy as np

from detectors.core.events import Event
from lanewise.live.camera.open_tracks import LABELS
from lanewise.render.blur import blur_bystanders
from lanewise.render.captions import BLAMELESS_KINDS, LINGER_S
from lanewise.render.palette import SEVERITY_COLOURS
from lanewise.run.live_files import LiveBox
from lanewise.scenes.picture import JPEG_QUALITY, PICTURE_PIXELS
from lanewise.store.media import SNAPSHOT_BYTES
from vision import Tracepoints
from vision.boxes import rectangles
from vision.pictures import Picture, fitted, resized, size_of


def jpeg_of(picture: Picture, pixels: float = PICTURE_PIXELS) -> bytes:
    small = resized(picture, fitted(size_of(picture), pixels))
    return cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, JPEG_QUALITY])[1].tobytes()


def snapshot_of(picture: Picture, event: Event, points: Tracepoints, blur: bool) -> bytes:
    """A small JPEG with a frame around the offender, clear of it so as to hide nothing."""
    offender = (points.ids == event.track_id) & (event.kind not in BLAMELESS_KINDS)
    marked = blur_bystanders(picture, points.boxes, offender) if blur else picture.copy()
    line_px, pixels = max(2, len(picture) // 270), float(min(picture[..., 0].size, PICTURE_PIXELS))
    for box in points.boxes[offender] + 2 * line_px * np.array([-1, -1, 1, 1]):
        left, top, right, bottom = box.round().astype(int).tolist()
        cv2.rectangle(marked, (left, top), (right, bottom), SEVERITY_COLOURS[event.severity], line_px)
    while len(jpeg := jpeg_of(marked, pixels)) > SNAPSHOT_BYTES:
        pixels *= 0.9 * SNAPSHOT_BYTES / len(jpeg)
    return jpeg


def live_boxes(points: Tracepoints, incidents: list[Event], now_s: float) -> list[LiveBox]:
    kinds = {e.track_id: e.kind for e in incidents if e.severity != "info" and now_s - e.end < LINGER_S}
    columns = points.ids, LABELS[points.classes], rectangles(points.steady_boxes).round(1)
    rows = zip(*(column[points.confirmed].tolist() for column in columns), strict=True)
    return [LiveBox(track, label, tuple(box), kinds.get(track)) for track, label, box in rows]
