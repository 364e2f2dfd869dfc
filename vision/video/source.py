"""Video files, as upright frames with real timestamps."""

import heapq
from array import array
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import islice
from math import ceil
from pathlib import Path
from typing import TypeVar

import av
import numpy as np
from av.container import InputContainer
from av.video.reformatter import VideoReformatter

from tracepoints.errors import InputError
from vision.pictures import Picture, Size, grey, resized
from vision.video.container import JPEG_STREAMS, open_container, shown_size, video_stream
from vision.video.decoding import Decoder, Skipped
from vision.video.frame_folder import FrameFolder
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
#: A file's rate is checked against this many first packets, and gives way if they come this many times as fast.
PROBED_PACKETS, FASTER_THAN_STATED = 30, 1.5
#: Frames further apart than this, and than this many of the usual steps, have a hole between them.
HOLE_S, HOLE_STEPS = 5.0, 5.0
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
    """Upright, in square pixels. Should the stream change resolution, pictures still come at this size."""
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
    """A file that FFmpeg reads, or a folder of numbered frames. Raises InputError if it holds no video."""

    def __init__(self, path: str | Path, fps: float | None = None) -> None:
        """`fps` is used only if the video has no timestamps and states no rate."""
        self.path = Path(path)
        self.shortfall: str | None = None
        """After reading: what was lost, if only part of the file decoded."""
        self.frame_times = array("d")
        """While reading: the seconds of every frame so far, skipped ones included."""
        self.folder = FrameFolder(self.path) if self.path.is_dir() else None
        self.rotation, self.format, self.stamp_scale = 0, "frames", 1.0
        self.duration_s: float | None = None
        self.start_utc: datetime | None = None
        if self.folder:
            first = next((picture for _, picture in self.folder.pictures() if picture), None)
            self.size: Size = self._checked(first).width, self._checked(first).height
            self.untimed, fps = True, fps or self.folder.stated_fps
            self.fps = fps or ASSUMED_FPS
            self.duration_s = float(self.folder.positions[-1] + 1) / self.fps
        else:
            self._probe(fps)
        self.rate_assumed = self.untimed and not fps

    def _probe(self, fps: float | None) -> None:
        with open_container(self.path) as container:
            stream = video_stream(container, self.path)
            first = self._checked(next(iter(Decoder(stream)), None))
            self.rotation = round(first.rotation / 90) % 4 * 90
            stored = shown_size(stream, first)
            self.size = stored[::-1] if self.rotation % 180 else stored
            self.format = container.format.name.split(",")[0]
            self.untimed = self.format in JPEG_STREAMS or (
                first.pts is None and not stream.codec_context.framerate
            )
            self.fps = _frame_rate(container, stream)
            if (
                self.untimed and fps
            ):  # whatever stamps FFmpeg gives it count frames at the rate that it guessed
                self.fps, self.stamp_scale = fps, self.fps / fps
            self.duration_s = None if self.untimed else _duration_s(container, stream)
            self.start_utc = _creation_time(container.metadata | stream.metadata)

    def _checked(self, first: av.VideoFrame | Skipped | None) -> av.VideoFrame:
        if not isinstance(first, av.VideoFrame):
            raise InputError(f"{self.path} has no frame that can be decoded")
        if min(first.width, first.height) < SMALLEST_SIDE:
            raise InputError(f"{self.path} is only {first.width}x{first.height} pixels")
        return first

    def frames(self, needed_every_s: float = 0.0) -> Iterator[Frame]:
        """Every frame that decodes, from the start. FFmpeg's threads decode ahead of the caller.

        A caller that needs frames only so often may be skipped some of those between.
        """
        if self.folder:
            yield from self._folder_frames(self.folder)
            return
        converter, time, self.frame_times = VideoReformatter(), 0.0, array("d")
        with open_container(self.path) as container:
            stream, period_s = video_stream(container, self.path), 1 / (self.fps * self.stamp_scale)
            stream.thread_type = "AUTO"
            decoder = Decoder(stream, ceil(needed_every_s * self.fps), period_s)
            for stamp, raw in timed(decoder, period_s):
                self.frame_times.append(time := stamp * self.stamp_scale)
                if decoder.damaged:  # said at once, for a caller that stops early
                    self.shortfall = self.damage_notice
                if isinstance(raw, av.VideoFrame):
                    yield Frame(time, raw, self.size, self.rotation, converter)
        read_s = time + 1 / self.fps
        if self.duration_s and read_s < self.duration_s - DURATION_SLACK_S:
            self.shortfall = self.truncation_notice(read_s)
        elif decoder.damaged:
            self.shortfall = self.damage_notice

    def _folder_frames(self, folder: FrameFolder, from_s: float = 0.0) -> Iterator[Frame]:
        converter, self.frame_times = VideoReformatter(), array("d")
        for position, raw in folder.pictures(int(np.searchsorted(folder.positions / self.fps, from_s))):
            if raw is None:
                self.shortfall = self.damage_notice
            else:
                self.frame_times.append(position / self.fps)
                yield Frame(position / self.fps, raw, self.size, 0, converter)

    def holes(self) -> list[tuple[float, float]]:
        """After reading: from when to when nothing was recorded, as by a recorder that motion triggers."""
        times, period_s = np.array(self.frame_times), 1 / self.fps
        steps_s = np.diff(times)
        usual_s = np.median(steps_s) if len(steps_s) else 0.0
        gaps = np.flatnonzero(steps_s > max(HOLE_S, HOLE_STEPS * usual_s))
        # A hole ends just short of the next frame, which was watched.
        return [(float(times[gap] + min(period_s, HOLE_S / 2)), float(times[gap + 1]) - 1e-3) for gap in gaps]

    def truncation_notice(self, read_s: float) -> str:
        return f"Only {read_s:.1f} s of the {self.duration_s:.1f} s in {self.path.name} decoded."

    @property
    def damage_notice(self) -> str:
        return f"{self.path.name} is damaged: frames that did not decode were skipped."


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
        stamp = stamp + period_s if frame.pts is None else frame.time or 0.0
        while waiting and (len(waiting) > REORDER_FRAMES or stamp < stamps[0] - REORDER_S):
            yield heapq.heappop(stamps), waiting.popleft()
        waiting.append(frame)
        heapq.heappush(stamps, stamp)
    yield from zip(sorted(stamps), waiting, strict=True)


def _frame_rate(container: InputContainer, stream: av.VideoStream) -> float:
    # A raw stream has no timestamps, and only its codec header knows the rate.
    if stream.start_time is None and stream.codec_context.framerate:
        return float(stream.codec_context.framerate)
    rates = [float(rate) for rate in (stream.guessed_rate, stream.average_rate) if rate] or [ASSUMED_FPS]
    if max(rates) > FASTER_THAN_STATED * min(rates):  # a hole drags the average down
        with suppress(av.FFmpegError):
            packets = islice(container.demux(stream), PROBED_PACKETS)
            stamps = np.unique([float(p.pts * p.time_base) for p in packets if p.size and p.pts is not None])
            if len(stamps) > 2 and (seen := 1 / np.median(np.diff(stamps))) > FASTER_THAN_STATED * min(rates):
                return min(float(seen), max(rates))
    return min(rates)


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
