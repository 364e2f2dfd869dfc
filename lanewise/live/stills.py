"""Single pictures of a live camera: as JPEG, and without their traffic."""

from collections import deque

import cv2
import numpy as np

from lanewise.scene_view import JPEG_QUALITY, PICTURE_PIXELS, encode_picture
from tracepoints.tracks import Floats
from vision.pictures import Picture, Size, fitted, median, resized, size_of, translated

#: The clean picture is the median of this many stills, this far apart once there are that many.
STILLS, GAP_S = 9, 10.0


def jpeg_of(picture: Picture) -> bytes:
    small = resized(picture, fitted(size_of(picture), PICTURE_PIXELS))
    return cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, JPEG_QUALITY])[1].tobytes()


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
