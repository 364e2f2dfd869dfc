"""Any moment of a video in the run folder, at the times that the analysis gave its frames."""

import math
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property, lru_cache
from itertools import chain, dropwhile, islice
from pathlib import Path
from types import SimpleNamespace
from typing import Any, NamedTuple

import av
from av.container import InputContainer
from av.video.reformatter import VideoReformatter

from tracepoints.errors import InputError
from vision.video.container import open_container, video_stream
from vision.video.source import DURATION_SLACK_S, REORDER_FRAMES, Frame, VideoFile, timed

#: Formats whose stamps can be sought, if they add up to the video's length.
STAMPED = ("mov", "avi", "matroska", "mpegts", "mpeg", "flv")
#: MP4 and MOV list the length of every frame, so their stamps always add up.
INDEXED = "mov"
#: Containers round their stamps by less than this.
ROUNDING_S = 1e-3
#: Where a seek lands past the key frame that it needs, it is tried again this much earlier.
BACK_S = (0, 2, 8, 32, 128, math.inf)
#: Frames that no other depends on are skipped until this long before the one wanted.
SKIP_UNTIL_S = 0.5
#: Worth offering to a browser as they are. One that fails asks for a conversion.
BROWSER_CODECS = ("h264", "hevc", "vp8", "vp9", "av1", "libdav1d")
#: A browser's clock and ours may differ by this much: a frame or two.
SAME_START_S = 0.1


class Index(NamedTuple):
    key_times_s: list[float]
    key_packets: list[int]
    length_s: float


class Seekable:
    def __init__(self, path: Path, duration_s: float = math.nan) -> None:
        """`duration_s` is how far the video has been read. Raises InputError if it cannot be."""
        self.path = path
        self.damaged = False
        """Whether any frame asked for so far failed to decode."""
        with self._open() as container:
            self.video = VideoFile(path)
            stream, kind = self._stream(container), self.video.format
            first = next(self._decoded(stream, _packets(container, stream)), None)
            regular = first and first.pts is not None and kind in STAMPED and self._adds_up(duration_s)
            self._origin_s = first.time if first and regular else None
            self.media_type = "video/webm" if kind == "matroska" else "video/mp4"
            self.plays_in_browser = (
                (kind == "mov" or (kind == "matroska" and not self.video.rotation))
                and stream.codec_context.name in BROWSER_CODECS
                and stream.codec_context.pix_fmt in ("yuv420p", "yuvj420p")
                and self._origin_s is not None
                and abs(self._origin_s) < SAME_START_S
            )

    def frames(self, from_s: float, to_s: float) -> Iterator[Frame]:
        """The frame on show at `from_s`, and those after it until `to_s`."""
        video, converter, showing = self.video, VideoReformatter(), None
        for time_s, raw in self._from_key_frame(max(from_s, 0), to_s > from_s):
            if showing and time_s > from_s + ROUNDING_S:
                yield showing
                if time_s >= to_s:
                    return
            showing = Frame(time_s, raw, video.size, video.rotation, converter)
        if showing is None:
            raise InputError(f"{self.path.name} has no picture at {from_s:.1f} s")
        yield showing

    def _adds_up(self, read_s: float) -> bool:
        """Whether the length that the file states is that of its frames, which a splice would spoil."""
        stated_s = self.video.duration_s or 0
        if self.video.format == INDEXED or abs(stated_s - read_s) < DURATION_SLACK_S:
            return True
        return abs(stated_s - self.index.length_s) < DURATION_SLACK_S

    def _from_key_frame(self, time_s: float, threaded: bool) -> Iterator[tuple[float, av.VideoFrame]]:
        for back_s in BACK_S:
            with self._open() as container:
                stream = self._stream(container)
                stream.thread_type = "AUTO" if threaded else "NONE"
                if found := self._sought(container, stream, time_s, back_s):
                    yield from (
                        (found[0] + after_s, raw) for after_s, raw in timed(found[1], 1 / self.video.fps)
                    )
                    return

    def _sought(
        self, container: InputContainer, stream: av.VideoStream, time_s: float, back_s: float
    ) -> tuple[float, Iterator[av.VideoFrame]] | None:
        """The time of a key frame no later than `time_s`, and the frames from there. None if it landed past it."""
        packets = _packets(container, stream)
        if self._origin_s is None:
            times, numbers, _ = self.index
            key = max(bisect_right(times, time_s) - 1, 0)
            return times[key], self._decoded(stream, islice(packets, numbers[key], None))
        stamp_s = self._origin_s + time_s
        # AVI's packets are not stamped in showing order.
        skip_until_s = -math.inf if container.format.name == "avi" else stamp_s - SKIP_UNTIL_S
        if back_s >= time_s:
            return 0.0, self._decoded(stream, packets, skip_until_s)
        with suppress(av.FFmpegError):
            container.seek(int((stamp_s - back_s) / (stream.time_base or 1)), stream=stream)
        frames = self._decoded(
            stream, dropwhile(lambda packet: not packet.is_keyframe, packets), skip_until_s
        )
        first = next(frames, None)
        if first and first.time is not None and first.time <= stamp_s + ROUNDING_S:
            return first.time - self._origin_s, chain([first], frames)
        return None

    @cached_property
    def index(self) -> Index:
        """Found by reading every packet and decoding none, for a file whose own stamps are in doubt."""
        with self._open() as container:
            numbered = enumerate(_packets(container, self._stream(container)))
            stamps: Any = (
                SimpleNamespace(
                    pts=p.pts, time=float((p.pts or 0) * p.time_base), key=p.is_keyframe, number=n
                )
                for n, p in dropwhile(lambda each: not each[1].is_keyframe, numbered)
            )
            packets: Any = timed(stamps, 1 / self.video.fps)
            times, keys, time_s = [], [], 0.0
            for time_s, packet in packets:
                if packet.key:
                    times.append(time_s)
                    keys.append(packet)
                elif packet.number - keys[-1].number <= REORDER_FRAMES and 0 < packet.time < keys[-1].time:
                    times[-1] = time_s  # the key frame is shown after this one
        return Index([0.0, *times[1:]], [0, *(key.number for key in keys[1:])], time_s + 1 / self.video.fps)

    def _decoded(
        self, stream: av.VideoStream, packets: Iterable[av.Packet], skip_until_s: float = -math.inf
    ) -> Iterator[av.VideoFrame]:
        for packet in chain(packets, [None]):
            early = packet and packet.pts is not None and packet.pts * packet.time_base < skip_until_s
            stream.codec_context.skip_frame = "NONREF" if early else "DEFAULT"
            self.damaged |= bool(packet and packet.is_corrupt)
            try:
                yield from stream.decode(packet)
            except av.FFmpegError:
                self.damaged = True

    def _open(self) -> InputContainer:
        try:
            return open_container(self.path)
        except InputError:  # the page is not told where the file lies
            raise InputError(f"{self.path.name} cannot be read as video") from None

    def _stream(self, container: InputContainer) -> av.VideoStream:
        return video_stream(container, self.path)


def length_s(video: VideoFile) -> float:
    """How long the video would prove to be, if it were decoded."""
    if (video.format == INDEXED or video.folder) and video.duration_s:
        return video.duration_s
    return Seekable(video.path).index.length_s * video.stamp_scale


def seekable(path: Path, duration_s: float) -> Seekable:
    """One for each file, for as long as it does not change."""
    return _remembered(path, duration_s, path.stat().st_mtime_ns)


@lru_cache(256)
def _remembered(path: Path, duration_s: float, changed_ns: int) -> Seekable:
    return Seekable(path, duration_s)


def _packets(container: InputContainer, stream: av.VideoStream) -> Iterator[av.Packet]:
    with suppress(av.FFmpegError):
        yield from (packet for packet in container.demux(stream) if packet.size)
