"""What happens when an event is raised: its snapshot, its row, its alerts, and later its clip."""

import logging
import sqlite3
import time
from collections import Counter
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from pathlib import Path, PurePosixPath

import av
import cv2
import numpy as np
import polars as pl

from detectors.events import Event
from lanewise.event_table import events_csv
from lanewise.footage import Source
from lanewise.live.reel import Reel
from lanewise.live.run import Run
from lanewise.live.stills import jpeg_of
from lanewise.render.encoder import encode
from lanewise.render.palette import SEVERITY_COLOURS
from lanewise.store import Store, opened
from lanewise.store.cameras import Camera
from lanewise.store.findings import put_events
from lanewise.store.media import Media, put_media
from lanewise.store.outbox import put_alert
from lanewise.store.suppressions import mark_suppressed, suppressions
from patterns.scene import Scene
from tracepoints.atomic import atomic_path
from tracepoints.errors import InputError
from tracepoints.tracks import Floats
from vision import VideoFile
from vision.pictures import Picture, fitted, resized

log = logging.getLogger(__name__)

MEDIA = "media"
ALERT_VERSION = 1
#: A clip shows this long before an event starts and after it ends,
MARGIN_S = 5.0
#: but no more than this on either side of the alarm.
REACH_S = 20.0
#: A clip that must be encoded is no larger than this.
ENCODED_PIXELS = 1280 * 720


class Alarms:
    def __init__(self, camera: Camera, run: Run) -> None:
        self.raised: Counter[tuple[str, str]] = Counter()
        """By kind and severity."""
        self.problem: str | None = None
        self._camera, self._run = camera, run
        self._awaiting_clips: list[tuple[Event, Media]] = []

    def sound(
        self, event: Event, row: pl.DataFrame, scene: Scene, source: Source, time_s: float, snapshot: bytes
    ) -> None:
        """`row` is the event's `event_table`, and the snapshot is of `time_s`."""
        run, identity, now = self._run, row["event_id"][0], time.time()
        suppression = self._suppression(event, now)
        media = self._saved(Media(identity, self._camera.name, time_s), snapshot)
        message = events_csv(row, scene, [source], self._camera.detector).row(0, named=True)
        raised = source.wall_clock(event.raised)
        message = {"version": ALERT_VERSION, **message, "snapshot": media.snapshot}
        message["raised_at"] = raised and raised.astimezone(self._camera.zone).isoformat(
            timespec="milliseconds"
        )
        couriers = [courier for courier in run.couriers if courier.wants(event.severity) and not suppression]

        def write(store: Store) -> None:
            put_events(store, row)
            put_media(store, media)
            if suppression:
                mark_suppressed(store, identity, suppression)
            for courier in couriers:
                put_alert(store, courier.name, message)

        stored = run.writer.submit(write, urgent=True)
        for courier in couriers:
            courier.add(message, stored, None if media.snapshot else snapshot)
        self.raised[event.kind, event.severity] += 1
        if event.severity != "info":
            self._awaiting_clips.append((event, media))
            held = f", held back by suppression {suppression}" * bool(suppression)
            log.warning(
                "%s: %s, %s, event %s%s", self._camera.name, event.kind, event.severity, identity, held
            )

    def cut_clips(self, reel: Reel, now_s: float) -> None:
        """Cut the clips that are complete by `now_s`."""
        waiting, self._awaiting_clips = self._awaiting_clips, []
        for event, media in waiting:
            to_s = min(event.end + MARGIN_S, event.raised + REACH_S)
            if now_s < to_s:
                self._awaiting_clips.append((event, media))
            elif takes := reel.between(max(event.start - MARGIN_S, event.raised - REACH_S), to_s):
                name = _media_path(self._camera, media.event_id, ".mp4")
                media = replace(
                    media, clip=name, clip_start_s=takes[0].time, clip_end_s=max(t.time for t in takes)
                )
                path = self._run.folder / name
                path = path if reel.playable else path.with_name(f".{path.stem}.nut")
                try:
                    with atomic_path(path) as draft:
                        reel.write(takes, draft)
                except (OSError, av.FFmpegError, ValueError) as error:
                    self._failed("clip", error)
                    continue
                if reel.playable:
                    self._record_clip(media)
                else:
                    self._run.encoder.submit(self._encode, path, media)

    def _encode(self, packets: Path, media: Media) -> None:
        try:
            video = VideoFile(packets)
            width, height = (side // 2 * 2 for side in fitted(video.size, ENCODED_PIXELS))
            frames = ((frame.time, resized(frame.bgr(), (width, height))) for frame in video.frames())
            encode(self._run.folder / str(media.clip), frames, (width, height), video.fps)
            self._record_clip(media)
        except (OSError, av.FFmpegError, InputError) as error:
            self._failed("clip", error)
        finally:
            packets.unlink(missing_ok=True)

    def _record_clip(self, media: Media) -> None:
        size = media.size_bytes + (self._run.folder / str(media.clip)).stat().st_size
        self._run.writer.submit(partial(put_media, media=replace(media, size_bytes=size)))
        self.problem = None

    def _saved(self, media: Media, snapshot: bytes) -> Media:
        name = _media_path(self._camera, media.event_id, ".jpg")
        try:
            with atomic_path(self._run.folder / name) as draft:
                draft.write_bytes(snapshot)
        except OSError as error:
            self._failed("snapshot", error)
            return media
        self.problem = None
        return replace(media, snapshot=name, size_bytes=len(snapshot))

    def _failed(self, what: str, error: Exception) -> None:
        self.problem = f"The last {what} could not be saved: {getattr(error, 'strerror', None) or error}."

    def _suppression(self, event: Event, now_unix: float) -> int | None:
        """If the store cannot be read, the alert goes out."""
        try:
            with opened(self._run.folder) as store:
                active = suppressions(store, now_unix)
        except (sqlite3.Error, InputError):
            return None
        ours = (each for each in active if each.camera == self._camera.name)
        return next((each.id for each in ours if each.covers(event.kind, event.x, event.y)), None)


def snapshot_of(picture: Picture, event: Event, box: Floats | None) -> bytes:
    """A JPEG with a frame around the offender's (left, top, right, bottom), clear of it so as to hide nothing."""
    marked, line_px = picture.copy(), max(2, len(picture) // 270)
    if box is not None:
        left, top, right, bottom = (box + 2 * line_px * np.array([-1, -1, 1, 1])).round().astype(int).tolist()
        cv2.rectangle(marked, (left, top), (right, bottom), SEVERITY_COLOURS[event.severity], line_px)
    return jpeg_of(marked)


def _media_path(camera: Camera, event_id: str, suffix: str) -> str:
    return str(PurePosixPath(camera.folder, MEDIA, f"{datetime.now(UTC):%Y-%m-%d}", event_id + suffix))
