"""Clean video. A request names a camera and a time, never a file."""

import math
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from typing import Annotated
from urllib.parse import urlencode

from fastapi import APIRouter, Query, Response
from fastapi.responses import FileResponse

from lanewise.export.excerpts import excerpt
from lanewise.inputs import printable
from lanewise.run.camera_record import Stretch
from lanewise.run.originals import Untimed
from lanewise.web.run import ThisRun
from tracepoints.errors import InputError
from vision.video.seekable import Seekable

router = APIRouter()
#: Video that a browser cannot play is converted in pieces this long: short enough to follow a seek.
PIECE_S = 2.0
PIECE_SIDE_PX = 1280
#: A few minutes, in some tens of megabytes.
PIECES_KEPT = 96
#: Any time that a calendar can hold.
Seconds = Annotated[float, Query(gt=-1e10, lt=1e10)]


@dataclass
class Piece:
    start_s: float
    end_s: float
    zero_s: float
    """The second 0 of the video at `url`, on the timeline."""
    url: str | None
    why_not: str
    """Why there is no video here, if there is none."""
    recording: bool
    """Whether a live camera is about to give a clip for it."""
    offset: tuple[float, float]
    """Add it to the scene's coordinates to draw them on this picture."""
    clock: datetime | None
    """The camera's wall clock at `start_s`."""


@router.get("/piece")
def piece(run: ThisRun, camera: str, time_s: Seconds, convert: bool = False) -> Piece:
    """What to play at that time. With `convert`, it is never the original file."""
    with run.camera(camera) as record:
        stretch = record.stretch_at(time_s)
        span, url, why_not = (stretch.start_s, stretch.end_s), None, ""
        zero_s = stretch.zero_s
        try:
            video = stretch.video()
            if isinstance(video, Seekable) and video.plays_in_browser and not convert:
                url = "api/video?" + urlencode({"camera": camera, "time_s": time_s})
            else:
                span = _piece_span(stretch, time_s)
                zero_s = span[0]
                url = "api/converted?" + urlencode({"camera": camera, "time_s": time_s})
        except InputError as error:
            why_not = printable(str(error))
        source = record.source_at(time_s)
        offset = source.offset if url else (0, 0)
        return Piece(*span, zero_s, url, why_not, stretch.recording, offset, source.wall_clock(span[0]))


@router.get("/video", response_class=Response)
def original(run: ThisRun, camera: str, time_s: Seconds) -> Response:
    """The file that shows that time, by byte ranges."""
    with run.camera(camera) as record:
        video = record.stretch_at(time_s).video()
    if not (isinstance(video, Seekable) and video.plays_in_browser):
        raise InputError("browsers cannot play this video; ask for /api/converted")
    return FileResponse(video.path, media_type=video.media_type)


@router.get("/converted", response_class=Response)
def converted(run: ThisRun, camera: str, time_s: Seconds) -> Response:
    """The piece that shows that time, as H.264."""
    with run.camera(camera) as record:
        stretch = record.stretch_at(time_s)
    part = stretch.between(*_piece_span(stretch, time_s))
    return Response(_converted(part, part.video()), media_type="video/mp4")


def _piece_span(stretch: Stretch, time_s: float) -> tuple[float, float]:
    """The last piece takes in any remainder too short to hold a frame or two."""
    last = max(round((stretch.end_s - stretch.start_s) / PIECE_S) - 1, 0)
    number = min(max(math.floor((time_s - stretch.start_s) / PIECE_S), 0), last)
    start_s = stretch.start_s + number * PIECE_S
    return start_s, stretch.end_s if number == last else start_s + PIECE_S


@lru_cache(PIECES_KEPT)
def _converted(part: Stretch, video: Seekable | Untimed) -> bytes:
    """`video` is part of the cache's key, since it is another whenever the file changes."""
    return excerpt([part], PIECE_SIDE_PX)
