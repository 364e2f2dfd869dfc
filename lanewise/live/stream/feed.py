"""One connection to a camera. A thread of its own reads, so that the network never waits for the tracker."""

import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from typing import Any

import av
from av.video.reformatter import VideoReformatter

from lanewise.live.config.settings import CameraSettings
from lanewise.live.stream.opening import HLS_STALL_S, STALL_S, FeedError, explained, open_camera
from lanewise.live.stream.packet_buffer import BufferedPacket, PacketBuffer
from lanewise.live.stream.timestamps import StreamClock
from lanewise.render.encoder import TIME_BASE
from vision import Frame
from vision.video.source import ASSUMED_FPS, SMALLEST_SIDE, timed

#: Packets that give no picture for this long are garbage. Key frames can be almost as far apart.
NO_PICTURE_S = 25.0
#: Packets that have waited this long for the decoder are dropped at the next key frame; and it holds this many.
BACKLOG_S, MOST_WAITING = 3.0, 3000
#: HLS comes a segment at a time. It is let through a little faster than real time, to catch up.
HLS_SPEED = 1.2
#: Larger pictures are decoded on several threads, which delays them by a few frames.
ONE_THREAD_PIXELS = 1920 * 1088
#: How often a wait looks whether it should end.
POLL_S = 0.2
_UNSTAMPED = ("mpjpeg", "mjpeg", "jpeg_pipe", "h264", "hevc")


class Feed:
    """Raises FeedError if the camera cannot be opened. Close it."""

    def __init__(self, settings: CameraSettings, stop: threading.Event, source: Any = None) -> None:
        self._container, self._stop = open_camera(settings, source), stop
        streams = [stream for stream in self._container.streams.video if stream.codec_context]
        if not streams:
            self._container.close()
            raise FeedError("It sends no video that can be decoded.")
        self._stream = streams[0]
        self._format = self._container.format.name
        self.finite = bool(settings.address.file or (self._container.duration and self._format != "rtsp"))
        """It is a recording, which is replayed at real speed."""
        self.packet_buffer = PacketBuffer(self._stream)
        self.arrived_s = time.monotonic()
        """When the packet came that completed the latest frame."""
        self.newest_s = 0.0
        """The latest time among the packets decoded. The decoder holds frames back from it."""
        self._period_s = 1 / min(max(float(self._stream.guessed_rate or ASSUMED_FPS), 1), 120)
        self._waiting: deque[tuple[float, av.Packet]] = deque(maxlen=MOST_WAITING)
        self._came, self._closed = threading.Event(), threading.Event()
        self._ending: str | None = None
        self._reader: threading.Thread | None = None

    def frames(self, start_s: float, missed_s: float = 0.0) -> Iterator[Frame]:
        """Frames timed from `start_s`, until a recording ends or `stop` is set. Otherwise raises FeedError.

        A recording is joined at its first key frame after `missed_s`.
        """
        codec = self._stream.codec_context
        large = codec.width * codec.height > ONE_THREAD_PIXELS
        codec.thread_type, codec.thread_count = "AUTO", 0 if large else 1
        self._reader = threading.Thread(target=self._read, args=(start_s, missed_s), name="feed", daemon=True)
        self._reader.start()
        converter, stored, last_s = VideoReformatter(), None, -1.0
        for time_s, raw in self._timed(self._decoded()):
            if min(raw.width, raw.height) < SMALLEST_SIDE:
                raise FeedError(f"Its picture is only {raw.width}x{raw.height} pixels.")
            stored = stored or (raw.width, raw.height)
            if stored != (raw.width, raw.height) and not self.finite:
                raise FeedError(f"Its resolution changed to {raw.width}x{raw.height}.")
            if time_s > last_s:
                last_s, rotation = time_s, round(raw.rotation / 90) % 4 * 90
                yield Frame(time_s, raw, stored[::-1] if rotation % 180 else stored, rotation, converter)

    def close(self) -> None:
        """Returns at once. A reader that is still waiting on the network hangs up when that wait ends."""
        self._closed.set()
        if not self._reader:
            self._container.close()

    def _timed(self, frames: Iterator[av.VideoFrame]) -> Iterator[tuple[float, av.VideoFrame]]:
        """Only AVI's stamps are out of order, and sorting them holds frames back."""
        if self._format != "avi":
            yield from ((raw.time, raw) for raw in frames)
        elif first := next(frames, None):
            ordered = timed(chain([first], frames), self._period_s)
            yield from ((first.time + time_s, raw) for time_s, raw in ordered)

    def _decoded(self) -> Iterator[av.VideoFrame]:
        pictured_s = time.monotonic()
        for packet in self._packets():
            frames = []
            with suppress(av.FFmpegError):  # a damaged packet costs only its frame
                frames = self._stream.codec_context.decode(packet)
            for frame in frames:
                if frame.pts is not None:
                    frame.time_base, pictured_s = TIME_BASE, time.monotonic()
                    yield frame
            if time.monotonic() - pictured_s > NO_PICTURE_S and not self.finite:
                raise FeedError("What it sends cannot be decoded.")

    def _packets(self) -> Iterator[av.Packet | None]:
        """None, at a recording's end, drains the decoder."""
        stall_s = HLS_STALL_S if self._format == "hls" else STALL_S
        heard_s = time.monotonic()
        while not self._stop.is_set():
            self._came.clear()
            ending = self._ending
            try:
                self.arrived_s, packet = self._waiting.popleft()
            except IndexError:
                if ending == "" and self.finite:
                    yield None
                    return
                if ending is not None:
                    raise FeedError(ending or "The stream ended.") from None
                if not self._came.wait(POLL_S) and not self.finite and time.monotonic() - heard_s > stall_s:
                    raise FeedError(f"It has sent nothing for {stall_s:.0f} s.") from None
                continue
            self.newest_s = max(self.newest_s, float((packet.pts or 0) * TIME_BASE))
            yield packet
            heard_s = time.monotonic()

    def _read(self, start_s: float, missed_s: float) -> None:
        ending = "The stream cannot be read."
        try:
            for time_s, packet in self._paced(missed_s):
                now_s, time_s = time.monotonic(), start_s + time_s
                packet.time_base, packet.pts, packet.dts = TIME_BASE, round(time_s / TIME_BASE), None
                self.packet_buffer.add(BufferedPacket(time_s, packet.is_keyframe, bytes(packet)))
                with suppress(IndexError):
                    if packet.is_keyframe and now_s - self._waiting[0][0] > BACKLOG_S:
                        self._waiting.clear()
                self._waiting.append((now_s, packet))
                self._came.set()
            ending = ""
        except (av.FFmpegError, OSError) as error:
            ending = str(explained(error))
        finally:
            self._ending = ending
            self._came.set()
            self._closed.wait()  # the decoder and the packet buffer use the stream until then
            with suppress(av.FFmpegError, OSError):
                self._container.close()

    def _paced(self, missed_s: float) -> Iterator[tuple[float, av.Packet]]:
        """Packets with their seconds, each once it is due."""
        clock, hls = StreamClock(self._period_s), self._format == "hls"
        due_s, latest_s = time.monotonic(), 0.0
        for packet in self._container.demux():  # every stream's, or sound would hide that video has stalled
            if self._closed.is_set():
                return
            if packet.stream_index != self._stream.index or not packet.size:
                continue
            ticks = packet.dts if packet.pts is None else packet.pts
            stamped = ticks is not None and packet.time_base and self._format not in _UNSTAMPED
            stamp_s = float(ticks * packet.time_base) if stamped else None  # type: ignore[operator]
            time_s = clock.time(stamp_s, None if self.finite or hls else time.monotonic())
            step_s, latest_s = max(time_s - latest_s, 0), max(time_s, latest_s)
            if missed_s:
                if time_s < missed_s or not packet.is_keyframe:
                    continue
                missed_s, due_s = 0.0, time.monotonic()
            if self.finite or hls:
                due_s = due_s + step_s if self.finite else max(due_s + step_s / HLS_SPEED, time.monotonic())
                self._wait_until(due_s)
            yield time_s, packet

    def _wait_until(self, due_s: float) -> None:
        self._closed.wait(max(due_s - time.monotonic(), 0))
