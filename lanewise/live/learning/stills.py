"""A view's picture without its traffic, from the latest few pictures of it."""

from collections import deque

import cv2
import numpy as np

from lanewise.run.live_files import Latest
from lanewise.scenes.picture import encode_picture
from vision.pictures import median, translated

#: The clean picture is the median of this many stills, this far apart once there are that many.
STILLS, GAP_S = 9, 10.0


class Stills:
    def __init__(self) -> None:
        self._stills: deque[tuple[bytes, Latest]] = deque(maxlen=STILLS)

    @property
    def enough(self) -> bool:
        return len(self._stills) == STILLS

    def offer(self, jpeg: bytes, latest: Latest) -> None:
        if not self.enough or latest.time_s >= self._stills[-1][1].time_s + GAP_S:
            self._stills.append((jpeg, latest))

    def clean(self) -> str | None:
        """In the tracks' place, as `Scene.picture` holds it."""
        aligned = []
        for jpeg, latest in self._stills:
            picture = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)
            scale = len(picture) / latest.frame_size[1]
            aligned.append(translated(picture, -scale * np.array(latest.offset)))
        return encode_picture(median(aligned)) if aligned else None
