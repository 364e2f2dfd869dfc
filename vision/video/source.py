"""Video files, as upright frames with real timestamps."""

import heapq
from array import array
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from math import ceil
from pathlib import Path
from typing import TypeVar

import av
import numpy as np
from av.container import InputContainer
from av.video.reformatter import VideoReformatter

from tracepoints.errors import InputError
from vision.pictures import Picture, Size, grey, resized
from vision.video.decoding import Decoder, Skipped
from vision.video.timestamps import REORDER_S, StreamClock

#: FFmpeg's own guess for a stream that states no rate.
ASSUMED_FPS = 25.0
#: AVI stamps frames in decoding order, which differs from showing order by at most this many.
REORDER_FRAMES = 4
#: Containers round their duration, and may count a longer sound track into it.
DURATION_SLACK_S = 1.0
#: Cameras with no clock write the start of their epoch as the creation time.
EARLIEST_YEAR = 1990
#: Formats whose first plane is 8-bit brightness.
LUMA_FIRST = ("yuv420p", "yuvj420p", "yuv422p", "yuvj422p", "yuv444p", "yuvj444p", "nv12", "gray")
#: Demuxers that make a "video" of a text file or a still picture.
NOT_VIDEO = ("tty", "image2", "bin", "xbin", "adf", "idf")
#: A picture with a shorter side than this cannot show a road.
SMALLEST_SIDE = 32

Stamped = TypeVar("Stamped", bound=av.VideoFrame | Skipped)


@dataclass(frozen=True, eq=False)
class Frame:
    """One decoded picture. Nothing is converted until it is asked for."""

    time: float
    """Seconds from the first frame."""
    raw: av.VideoFrame
    """As decoded, before rotation."""
    size: Size
    """Upright. Should the stream change resolution, pictures still come at this size."""
    rotation: int
    """Degrees anticlockwise that turn `raw` upright."""
    converter: VideoReformatter
    """Shared by a stream's frames, as setting one up costs more than using it."""

    def bgr(self) -> Picture:
        """(h, w, 3) the upright picture."""
        width, height = self._stored(self.size)
        return self._upright(self.converter.reformat(self.raw, width, height, "bgr24").to_ndarray())

    def brightness(self, size: Size) -> Picture:
        """(h, w) the upright picture in grey at the given size, with no colour conversion if possible."""
        if self.raw.format.name not in LUMA_FIRST:
            return resized(grey(self.bgr()), size)
        plane = self.raw.planes[0]
        rows = np.frombuffer(memoryview(plane), np.uint8).reshape(-1, plane.line_size)
        return self._upright(resized(rows[: plane.height, : plane.width], self._stored(size)))

    def _stored(self, size: Size) -> Size:
        return size[::-1] if self.rotation % 180 else size

    def _upright(self, picture: Picture) -> Picture:
        return np.ascontiguousarray(np.rot90(picture, self.rotation // 90))


class VideoFile:
    """Any file that FFmpeg reads. Raises InputError if it holds no video."""

    def __init__(self, path: str | Path) -> None:
        self.path = Path(path)
        self.shortfall: str | None = None
        """After reading: what was lost, if only part of the file decoded."""
        self.frame_times = array("d")
        """While reading: the seconds of every frame so far, skipped ones included."""
        with self._open() as container:
            stream = self._stream(container)
            first = next(iter(Decoder(stream)), None)
            if not isinstance(first, av.VideoFrame):
                raise InputError(f"{self.path} has no frame that can be decoded")
            if min(first.width, first.height) < SMALLEST_SIDE:
                raise InputError(f"{self.path} is only {first.width}x{first.height} pixels")
            self.rotation: int = round(first.rotation / 90) % 4 * 90
            stored = first.width, first.height
            self.size: Size = stored[::-1] if self.rotation % 180 else stored
            self.format: str = container.format.name.split(",")[0]
            self.fps = _frame_rate(stream)
            self.rate_assumed = first.pts is None and not stream.codec_context.framerate
            self.duration_s = _duration_s(container, stream)
            self.start_utc = _creation_time(container.metadata | stream.metadata)

    def frames(self, needed_every_s: float = 0.0) -> Iterator[Frame]:
        """Every frame that decodes, from the start. FFmpeg's threads decode ahead of the caller.

        A caller that needs frames only so often may be skipped some of those between.
        """
        converter, time, self.frame_times = VideoReformatter(), 0.0, array("d")
        with self._open() as container:
            stream = self._stream(container)
            stream.thread_type = "AUTO"
            decoder = Decoder(stream, ceil(needed_every_s * self.fps), 1 / self.fps)
            for time, raw in timed(decoder, 1 / self.fps):
                self.frame_times.append(time)
                if decoder.damaged:  # said at once, for a caller that stops early
                    self.shortfall = self.damage_notice
                if isinstance(raw, av.VideoFrame):
                    yield Frame(time, raw, self.size, self.rotation, converter)
        read_s = time + 1 / self.fps
        if self.duration_s and read_s < self.duration_s - DURATION_SLACK_S:
            self.shortfall = self.truncation_notice(read_s)
        elif decoder.damaged:
            self.shortfall = self.damage_notice

    def truncation_notice(self, read_s: float) -> str:
        return f"Only {read_s:.1f} s of the {self.duration_s:.1f} s in {self.path.name} decoded."

    @property
    def damage_notice(self) -> str:
        return f"{self.path.name} is damaged: frames that did not decode were skipped."

    def _open(self) -> InputContainer:
        if not self.path.is_file():
            raise InputError(f"{self.path} {'is not a file' if self.path.exists() else 'does not exist'}")
        if not self.path.stat().st_size:
            raise InputError(f"{self.path} is empty")
        try:
            # Absolute, so that a colon in a name is not read as a protocol.
            return av.open(str(self.path.absolute()), metadata_errors="replace")
        except (av.FFmpegError, OSError) as error:
            raise InputError(f"{self.path} cannot be read as video: {error.strerror}") from error

    def _stream(self, container: InputContainer) -> av.VideoStream:
        if container.format.name in NOT_VIDEO or container.format.name.endswith("_pipe"):
            raise InputError(f"{self.path} is not a video")
        for stream in container.streams.video:
            if stream.codec_context and not stream.disposition & av.stream.Disposition.attached_pic:
                return stream
        raise InputError(f"{self.path} has no video stream")


def timed(frames: Iterable[Stamped], period_s: float) -> Iterator[tuple[float, Stamped]]:
    """Strictly increasing seconds from the first frame, whatever the frames are stamped with."""
    clock, last = StreamClock(period_s), -period_s
    for stamp, frame in _restamped(frames, period_s):
        # A repeated stamp takes a part of a period, so that the real ones can catch up.
        last = time if (time := clock.time(stamp, None)) > last else last + period_s / 4
        yield last, frame


def _restamped(frames: Iterable[Stamped], period_s: float) -> Iterator[tuple[float, Stamped]]:
    """Frames come in showing order: give them their neighbours' stamps, sorted, and fill missing ones."""
    waiting: deque[Stamped] = deque()
    stamps: list[float] = []
    stamp = -period_s
    for frame in frames:
        stamp = stamp + period_s if frame.pts is None else frame.time
        while waiting and (len(waiting) > REORDER_FRAMES or stamp < stamps[0] - REORDER_S):
            yield heapq.heappop(stamps), waiting.popleft()
        waiting.append(frame)
        heapq.heappush(stamps, stamp)
    yield from zip(sorted(stamps), waiting, strict=True)


def _frame_rate(stream: av.VideoStream) -> float:
    # A raw stream has no timestamps, and only its codec header knows the rate.
    stated = stream.codec_context.framerate if stream.start_time is None else None
    rates = [float(rate) for rate in (stream.guessed_rate, stream.average_rate) if rate]
    return float(stated or min(rates, default=ASSUMED_FPS))


def _duration_s(container: InputContainer, stream: av.VideoStream) -> float | None:
    if container.format.name == "avi" and stream.frames and stream.time_base:
        return float(stream.frames * stream.time_base)  # the header's count outlives a truncation
    if stream.duration and stream.time_base:
        return float(stream.duration * stream.time_base)
    return container.duration / av.time_base if container.duration else None


def _creation_time(metadata: dict[str, str]) -> datetime | None:
    try:
        created = datetime.fromisoformat(metadata.get("creation_time", ""))
    except ValueError:
        return None
    if created.year < EARLIEST_YEAR:
        return None
    return created.astimezone(UTC) if created.tzinfo else created.replace(tzinfo=UTC)
