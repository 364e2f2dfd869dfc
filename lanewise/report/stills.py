"""A picture of an event: its frame, or else a plain ground, with the offender and its path marked."""

from contextlib import suppress
from functools import lru_cache

import cv2
import numpy as np

from lanewise.render.palette import BACKDROP, INK, SEVERITY_COLOURS
from lanewise.report.drawing import Drawing, drawing_of
from lanewise.report.moment import still_time
from lanewise.report.wording import Told
from lanewise.run.camera_record import CameraRecord
from lanewise.run.confined import inside
from lanewise.scenes.picture import decode_picture
from lanewise.store.media import event_media
from lanewise.store.tracks import stored_tracks
from tracepoints.errors import InputError
from tracepoints.tracks import Floats, Tracks
from vision.pictures import Picture, fitted, resized
from vision.video.seekable import Seekable

#: A path is shown from this long before an event until this long after it, and for at most the next figure.
AROUND_S, LONGEST_PATH_S = 15.0, 120.0
#: A close-up is this many of the offender's sizes wide, and at least this share of the picture.
CLOSE_UP_SIZES, CLOSE_UP_SHARE = 4.0, 0.3
#: Marks are drawn on a picture of at most this width.
WIDEST_PX = 1280
JPEG_QUALITY = 80
#: Some screenfuls of thumbnails, in at most about 100 MB.
FRAMES_KEPT = 256


def offender_path(record: CameraRecord, event: Told) -> Tracks:
    until_s = min(event.end + AROUND_S, event.raised + LONGEST_PATH_S)
    since_s = max(event.start - AROUND_S, event.raised - LONGEST_PATH_S)
    tracks = stored_tracks(record.store, record.camera, since_s, until_s)
    return tracks[tracks.per_point(tracks.ids.astype(str) == (event.offender or ""))]


def still(record: CameraRecord, event: Told, close_up_px: int | None = None) -> bytes:
    """A JPEG of the event at its `still_time`."""
    drawing, path, time_s = drawing_of(record), offender_path(record, event), still_time(record, event)
    snapshot = _live_snapshot(record, event)
    frame = _frame(record, time_s) if snapshot is None else snapshot
    picture = _ground(record, drawing) if frame is None else frame
    width = min(picture.shape[1], WIDEST_PX)
    unmarked = resized(picture, (width, max(round(width / drawing.aspect), 1)))
    picture = unmarked.copy()
    offset = (0.0, 0.0) if frame is None else record.source_at(time_s).offset
    centre, size_px = drawing.placed(np.add((event.x, event.y), offset), width)[0], 0.0
    colour, thickness = SEVERITY_COLOURS[event.severity], max(round(width / 400), 1) + (frame is None)
    if len(path):
        line = _pixels(drawing.placed(path.xy + offset, width))
        for ink, extra in (INK, 2), (colour, 0):
            cv2.polylines(picture, [line], False, ink, thickness + extra, cv2.LINE_AA)
    if path.box is not None and len(path) and frame is not None:
        box = np.array([np.interp(time_s, path.time, side) for side in path.box.T])
        corners = drawing.placed(np.r_[box[:2], box[:2] + box[2:]], width)
        centre, size_px = corners.mean(axis=0), np.ptp(corners, axis=0).max()
        (left, top), (right, bottom) = np.maximum(_pixels(corners), 0)
        picture[top:bottom, left:right] = unmarked[top:bottom, left:right]  # the path passes behind it
        if snapshot is None:
            cv2.rectangle(picture, *_pixels(corners).tolist(), colour, thickness, cv2.LINE_AA)
    elif snapshot is None:
        cv2.circle(picture, _pixels(centre).tolist(), 4 * thickness, colour, thickness, cv2.LINE_AA)
    if close_up_px:
        reach = max(CLOSE_UP_SIZES * size_px, width * CLOSE_UP_SHARE * (2 if frame is None else 1))
        picture = resized(_cropped(picture, centre, reach), (close_up_px, close_up_px * 5 // 8))
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, JPEG_QUALITY])[1].tobytes()


def _live_snapshot(record: CameraRecord, event: Told) -> Picture | None:
    media = event_media(record.store, event.event_id)
    with suppress(InputError, OSError, cv2.error):
        if media and media.snapshot and media.event_id == event.event_id:
            return cv2.imdecode(
                np.fromfile(inside(record.folder, media.snapshot), np.uint8), cv2.IMREAD_COLOR
            )
    return None


def _frame(record: CameraRecord, time_s: float) -> Picture | None:
    stretch = record.stretch_at(time_s)
    at_s = time_s - stretch.zero_s
    with suppress(InputError):  # the player says why
        return cv2.imdecode(_frame_jpeg(stretch.video(), at_s), cv2.IMREAD_COLOR)
    return None


@lru_cache(FRAMES_KEPT)
def _frame_jpeg(video: Seekable, at_s: float) -> Picture:
    """Kept, since a frame far from a key frame takes a hundred times as long to decode as a JPEG."""
    picture = next(video.frames(at_s, at_s)).bgr()
    return cv2.imencode(".jpg", resized(picture, fitted(video.video.size, WIDEST_PX**2)))[1]


def _ground(record: CameraRecord, drawing: Drawing) -> Picture:
    """The empty road, or the lanes on a plain ground."""
    with suppress(InputError, ValueError):
        if (picture := decode_picture(record.scene)) is not None:
            return picture
    width = WIDEST_PX // 2
    picture = np.full((max(round(width / drawing.aspect), 1), width, 3), BACKDROP, np.uint8)
    for lane in drawing.lanes:
        colour = np.add(list(bytes.fromhex(lane.colour[1:])[::-1]), np.multiply(BACKDROP, 3)) / 4
        cv2.fillPoly(picture, [_pixels(drawing.placed(lane.outline, width))], colour.tolist(), cv2.LINE_AA)
    return picture


def _cropped(picture: Picture, centre: Floats, width_px: float) -> Picture:
    room = np.array(picture.shape[1::-1])
    size = np.array([width_px, width_px * 5 / 8])
    size = np.maximum(size * min(1, *(room / size)), 1).astype(int)
    left, top = np.clip(centre - size / 2, 0, room - size).astype(int)
    return picture[top : top + size[1], left : left + size[0]]


def _pixels(points: Floats) -> Picture:
    return np.clip(points, -1e4, 1e4).round().astype(np.int32)
