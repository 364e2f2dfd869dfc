"""A video that runs on into the next file, so that vehicles can be carried across the join."""

from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import cv2

from vision.video.part import VideoPart
from vision.video.source import Frame

#: Long enough for the next file's own tracks to have settled.
OVERLAP_S = 5.0
#: The next file carries on if its first picture differs from the last by no more than this many times what the
#: last few differed by, plus this many grey levels for a new key frame.
RECENT_FRAMES, CHANGE_FACTOR, KEY_FRAME_LEVELS = 5, 1.2, 0.7
_COMPARED_SIZE = (160, 90)


class OverlappingVideo(VideoPart):
    def __init__(
        self,
        path: Path,
        from_s: float,
        to_s: float,
        following: VideoPart | None = None,
        fps: float | None = None,
    ) -> None:
        super().__init__(path, from_s, to_s, fps=fps)
        self._following = following if following and following.size == self.size else None
        self.own_s = 0.0
        """After reading: where its own frames end."""

    def frames(self, needed_every_s: float = 0.0) -> Iterator[Frame]:
        recent: deque[Frame] = deque(maxlen=RECENT_FRAMES)
        for frame in super().frames(needed_every_s):
            recent.append(frame)
            yield frame
        self.own_s = self.frame_times[-1] + 1 / self.fps
        for number, frame in enumerate(self._following.frames(needed_every_s) if self._following else ()):
            if frame.time > OVERLAP_S or (number == 0 and not _carries_on(recent[0], recent[-1], frame)):
                return
            self.frame_times.append(self.own_s + frame.time)
            yield replace(frame, time=self.frame_times[-1])


def _carries_on(earlier: Frame, last: Frame, first: Frame) -> bool:
    before, here, after = (frame.brightness(_COMPARED_SIZE) for frame in (earlier, last, first))
    return (
        cv2.absdiff(here, after).mean() <= CHANGE_FACTOR * cv2.absdiff(before, here).mean() + KEY_FRAME_LEVELS
    )
