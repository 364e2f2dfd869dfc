"""What a camera makes of an event that it raises: an alert, and later a clip."""

from collections import Counter
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import av
import polars as pl

from detectors.core.events import Event
from lanewise.footage import Source
from lanewise.live.backend.alert_dispatcher import AlertDispatcher, cause_of
from lanewise.live.backend.client import BackendClient
from lanewise.live.stream.packet_buffer import PacketBuffer
from lanewise.render.encoder import encode
from lanewise.store.cameras import Camera
from lanewise.tables.events import events_csv
from patterns.scene.model import Scene
from tracepoints.errors import InputError
from vision import VideoFile
from vision.pictures import fitted, resized

ALERT_VERSION = 1
#: A clip shows this long before an event starts and after it ends,
MARGIN_S = 5.0
#: but no more than this on either side of the alarm.
REACH_S = 20.0
#: A clip that must be encoded is no larger than this.
ENCODED_PIXELS = 1280 * 720


class EventRecorder:
    def __init__(self, camera: Camera, client: BackendClient, encoder: Executor) -> None:
        self.raised: Counter[tuple[str, str]] = Counter()
        """By kind and severity."""
        self._camera, self._client, self._encoder = camera, client, encoder
        self._awaiting_clips: list[tuple[Event, str]] = []

    def raise_alert(
        self, event: Event, row: pl.DataFrame, scene: Scene, source: Source, time_s: float, snapshot: bytes
    ) -> None:
        """`row` is the event's `event_table`, and the snapshot is of `time_s`."""
        columns = events_csv(row, scene, [source], self._camera.detector).row(0, named=True)
        raised = source.wall_clock(event.raised)
        raised_at = raised and raised.astimezone(self._camera.zone).isoformat(timespec="milliseconds")
        message = {"version": ALERT_VERSION, **columns, "raised_at": raised_at}
        self._client.tell(AlertDispatcher.raise_alert, row, message, time_s, snapshot)
        self.raised[event.kind, event.severity] += 1
        if event.severity != "info":
            self._awaiting_clips.append((event, row["event_id"][0]))

    def cut_clips(self, packet_buffer: PacketBuffer, now_s: float) -> None:
        """Cut the clips that are complete by `now_s`."""
        waiting, self._awaiting_clips = self._awaiting_clips, []
        for event, identity in waiting:
            to_s = min(event.end + MARGIN_S, event.raised + REACH_S)
            if now_s < to_s:
                self._awaiting_clips.append((event, identity))
            elif packets := packet_buffer.between(max(event.start - MARGIN_S, event.raised - REACH_S), to_s):
                span_s = packets[0].time, max(take.time for take in packets)
                with self._reporting(), TemporaryDirectory() as scratch:
                    packet_buffer.write(packets, Path(scratch, "cut"))
                    cut = Path(scratch, "cut").read_bytes()
                    if packet_buffer.playable:
                        self._client.tell(AlertDispatcher.keep_clip, identity, span_s, cut)
                    else:
                        self._encoder.submit(self._encode, identity, span_s, cut)

    def _encode(self, event_id: str, span_s: tuple[float, float], nut: bytes) -> None:
        with self._reporting(), TemporaryDirectory() as name:
            scratch = Path(name)
            (scratch / "cut.nut").write_bytes(nut)
            video = VideoFile(scratch / "cut.nut")
            width, height = (side // 2 * 2 for side in fitted(video.size, ENCODED_PIXELS))
            frames = ((frame.time, resized(frame.bgr(), (width, height))) for frame in video.frames())
            encode(scratch / "clip.mp4", frames, (width, height), video.fps)
            self._client.tell(
                AlertDispatcher.keep_clip, event_id, span_s, (scratch / "clip.mp4").read_bytes()
            )

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        """A clip that cannot be made stops no camera."""
        try:
            yield
        except (OSError, av.FFmpegError, ValueError, InputError) as error:
            self._client.tell(AlertDispatcher.failed, "clip", cause_of(error))
