"""The part of a video that lies in a time range, read without decoding what comes before it."""

import math
from array import array
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from tracepoints.errors import InputError
from vision.video.seekable import ROUNDING_S, Seekable
from vision.video.source import DURATION_SLACK_S, Frame, VideoFile


class VideoPart(VideoFile):
    """The frames from `from_s` until just before `to_s`. Their times are the file's, less `zero_s`."""

    def __init__(
        self,
        path: str | Path,
        from_s: float = 0.0,
        to_s: float = math.inf,
        zero_s: float = 0.0,
        fps: float | None = None,
    ) -> None:
        super().__init__(path, fps)
        self.from_s, self.to_s, self._zero_s = from_s, to_s, zero_s

    def frames(self, needed_every_s: float = 0.0) -> Iterator[Frame]:
        frames = self._sought() if self.from_s > ROUNDING_S else super().frames(needed_every_s)
        for frame in frames:
            if frame.time >= self.to_s - ROUNDING_S:
                break
            yield replace(frame, time=frame.time - self._zero_s)
        while self.frame_times and self.frame_times[-1] >= self.to_s - ROUNDING_S:
            self.frame_times.pop()
        if not self.frame_times:
            raise InputError(f"{self.path} has no picture in the time range")

    def _sought(self) -> Iterator[Frame]:
        if self.folder:
            yield from self._folder_frames(self.folder, self.from_s - ROUNDING_S)
            return
        video, self.frame_times, read_s = Seekable(self.path), array("d"), self.from_s
        for stamped in video.frames(self.from_s / self.stamp_scale, math.inf):
            frame = replace(stamped, time=stamped.time * self.stamp_scale)
            if video.damaged:
                self.shortfall = self.damage_notice
            if frame.time >= self.from_s - ROUNDING_S:
                self.frame_times.append(read_s := frame.time)
                yield frame
        if read_s < min(self.to_s, self.duration_s or 0) - DURATION_SLACK_S:
            self.shortfall = self.truncation_notice(read_s + 1 / self.fps)
