"""One connection to a camera. A thread of its own reads, so that the network never waits for the tracker."""

import errno
import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain

import av
from av.container import InputContainer
from av.video.reformatter import VideoReformatter

from lanewise.live.clock import StreamClock
from lanewise.live.config import CameraSettings
from lanewise.live.reel import Reel, Take
from lanewise.render.encoder import TIME_BASE
from vision import Frame
from vision.source import ASSUMED_FPS, SMALLEST_SIDE, timed

#: Seconds of silence after which a camera has stalled. HLS is silent between segments.
STALL_S, HLS_STALL_S = 4.0, 20.0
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
#: FFmpeg would study a stream for five seconds before giving its first packet.
_QUICK_START = {"analyzeduration": "500000", "fpsprobesize": "0", "live_start_index": "-1"}
_RTSP = {"allowed_media_types": "video", "buffer_size": "4000000"}
_SILENT = "It does not answer."
_UNSTAMPED = ("mpjpeg", "mjpeg", "jpeg_pipe", "h264", "hevc")


class FeedError(Exception):
    """Why there is no picture, as a sentence that quotes no address."""


class LoginRefusedError(FeedError):
    pass


class Feed:
    """Raises FeedError if the camera cannot be opened. Close it."""

    def __init__(self, settings: CameraSettings, stop: threading.Event) -> None:
        self._container, self._stop = _open(settings), stop
        streams = [stream for stream in self._container.streams.video if stream.codec_context]
        if not streams:
            self._container.close()
            raise FeedError("It sends no video that can be decoded.")
        self._stream = streams[0]
        self._format = self._container.format.name
        self.finite = bool(settings.address.file or (self._container.duration and self._format != "rtsp"))
        """It is a recording, which is replayed at real speed."""
        self.reel = Reel(self._stream)
        self.arrived_s = time.monotonic()
        """When the packet came that completed the latest frame."""
        self.newest_s = 0.0
        """The latest time among the packets decoded. The decoder holds frames back from it."""
        self._period_s = 1 / min(max(float(self._stream.guessed_rate or ASSUMED_FPS), 1), 120)
        self._waiting: deque[tuple[float, av.Packet]] = deque(maxlen=MOST_WAITING)
        self._came, self._closed = threading.Event(), threading.Event()
        self._ending: str | None = None
        self._reader: threading.Thread | None = None

    def frames(self, start_s: float) -> Iterator[Frame]:
        """Frames timed from `start_s`, until a recording ends or `stop` is set. Otherwise raises FeedError."""
        codec = self._stream.codec_context
        large = codec.width * codec.height > ONE_THREAD_PIXELS
        codec.thread_type, codec.thread_count = "AUTO", 0 if large else 1
        self._reader = threading.Thread(target=self._read, args=(start_s,), name="feed", daemon=True)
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

    def _read(self, start_s: float) -> None:
        ending = "The stream cannot be read."
        try:
            for time_s, packet in self._paced():
                now_s, time_s = time.monotonic(), start_s + time_s
                packet.time_base, packet.pts, packet.dts = TIME_BASE, round(time_s / TIME_BASE), None
                self.reel.add(Take(time_s, packet.is_keyframe, bytes(packet)))
                with suppress(IndexError):
                    if packet.is_keyframe and now_s - self._waiting[0][0] > BACKLOG_S:
                        self._waiting.clear()
                self._waiting.append((now_s, packet))
                self._came.set()
            ending = ""
        except (av.FFmpegError, OSError) as error:
            ending = str(_explained(error))
        finally:
            self._ending = ending
            self._came.set()
            self._closed.wait()  # the decoder and the reel use the stream until then
            with suppress(av.FFmpegError, OSError):
                self._container.close()

    def _paced(self) -> Iterator[tuple[float, av.Packet]]:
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
            if self.finite or hls:
                due_s = due_s + step_s if self.finite else max(due_s + step_s / HLS_SPEED, time.monotonic())
                self._closed.wait(max(due_s - time.monotonic(), 0))
            yield time_s, packet


def _open(settings: CameraSettings) -> InputContainer:
    address = settings.address
    options = {} if address.file else dict(_QUICK_START)
    if address.target.startswith("rtsp"):
        options |= _RTSP | {"rtsp_transport": settings.transport}
    open_s = HLS_STALL_S if ".m3u8" in address.target.lower() else STALL_S
    read_s = HLS_STALL_S if address.target.startswith("http") else STALL_S + 1
    began_s = time.monotonic()
    try:
        return av.open(
            address.target,
            "r",
            address.format,
            container_options=options | settings.options,
            timeout=None if address.file else (open_s, read_s),
            metadata_errors="replace",
        )
    except (av.FFmpegError, OSError, ValueError) as error:
        raise FeedError(_SILENT) if time.monotonic() - began_s >= open_s else _explained(error) from None


def _explained(error: Exception) -> FeedError:
    """FFmpeg's errors hold the whole address, and only their `strerror` does not."""
    if isinstance(error, av.error.HTTPUnauthorizedError | av.error.HTTPForbiddenError):
        return LoginRefusedError("It refuses the user name or password.")
    if isinstance(error, av.error.HTTPNotFoundError):
        return FeedError("It has no stream at that path.")
    if isinstance(error, av.error.ExitError) or getattr(error, "errno", None) == errno.ETIMEDOUT:
        return FeedError(_SILENT)
    return FeedError(f"It cannot be read: {getattr(error, 'strerror', None) or 'the format is unknown'}.")
