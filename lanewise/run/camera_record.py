"""What a run folder holds on one camera, for the review page and the report."""

import math
import time
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np

from lanewise.footage import Source, seconds_at, source_at
from lanewise.inputs import printable
from lanewise.run.clean_video import kept_video
from lanewise.run.confined import inside
from lanewise.run.event_clips import kept_clips
from lanewise.run.originals import Untimed, original
from lanewise.run.scene_history import SceneHistory
from lanewise.scenes.file import SCENE, load_scene
from lanewise.store import Store
from lanewise.store.cameras import Camera, cameras, sources
from lanewise.store.media import awaits_clip, clips_near, stored_fingerprint
from patterns.edit import resized
from patterns.scene.model import Scene
from tracepoints.errors import InputError
from vision.video.seekable import Seekable, seekable

#: `watch` has cut an alarm's clip well within this long.
CLIP_DUE_S = 60.0


@dataclass(frozen=True)
class Stretch:
    """A part of the timeline with one video file, or with the reason why there is none."""

    start_s: float
    end_s: float
    path: Path | None = None
    why_not: str = ""
    skipped_s: float = 0.0
    """How much of the file lies before `start_s`."""
    recording: bool = False
    """Whether a live camera is about to give a clip for it."""
    left_s: float = 0.0
    """How much of the file is known to lie after `end_s`."""
    fps: float | None = None
    """At which to read a file that has no timestamps."""

    @property
    def zero_s(self) -> float:
        """The file's second 0, on the timeline."""
        return self.start_s - self.skipped_s

    def video(self) -> Seekable | Untimed:
        """Raises InputError, saying why there is none."""
        if self.path is None:
            raise InputError(self.why_not)
        if self.fps or self.path.is_dir():
            return Untimed(self.path, self.fps)
        return seekable(self.path, round(self.end_s + self.left_s - self.zero_s, 3))

    def between(self, from_s: float, to_s: float) -> "Stretch":
        """The part of it in that time."""
        start_s, end_s = max(from_s, self.start_s), min(to_s, self.end_s)
        skipped_s, left_s = start_s - self.zero_s, self.left_s + self.end_s - end_s
        return replace(self, start_s=start_s, end_s=end_s, skipped_s=skipped_s, left_s=left_s)


@dataclass(frozen=True, eq=False)
class CameraRecord:
    store: Store
    folder: Path
    camera: Camera

    @property
    def name(self) -> str:
        return self.camera.name

    def file(self, name: str) -> Path:
        return inside(self.folder, self.camera.folder, name)

    @cached_property
    def sources(self) -> list[Source]:
        return sources(self.store, self.name)

    @cached_property
    def is_live(self) -> bool:
        """Whether it comes from `watch`, running or not."""
        return bool(self.store.execute("SELECT 1 FROM health WHERE camera = ?", (self.name,)).fetchone())

    @property
    def scene(self) -> Scene:
        """An empty one while it has none, or while `scene_problem` says why it cannot be read."""
        return self._scene[0]

    @property
    def history(self) -> SceneHistory:
        return SceneHistory(self.store, self.name, self.file(SCENE))

    @property
    def scene_problem(self) -> str:
        return self._scene[1]

    @property
    def notices(self) -> list[str]:
        """What limits its results."""
        notices = filter(None, [self.scene_problem, *self.camera.notices, *self.scene.notices])
        return list(dict.fromkeys(map(printable, notices)))

    @cached_property
    def _scene(self) -> tuple[Scene, str]:
        try:
            return self.read_scene(SCENE) or Scene(frame_size=self.camera.frame_size), ""
        except InputError as error:
            return Scene(frame_size=self.camera.frame_size), str(error)

    def read_scene(self, name: str) -> Scene | None:
        """A scene file in the camera's folder, in the tracks' pixels. Do not change it: it is shared."""
        if not (path := self.file(name)).exists():
            return None
        return _loaded(path, self.camera.frame_size, (path.stat().st_mtime_ns, path.stat().st_size))

    def source_at(self, time_s: float) -> Source:
        return self.sources[source_at(self.sources, np.array(time_s))] if self.sources else Source(0, 0)

    def wall_clock(self, time_s: float) -> datetime | None:
        return self.source_at(time_s).wall_clock(time_s)

    def local_time(self, unix: float) -> datetime:
        """In the zone in which the camera's events are told, or else in this machine's."""
        clock = self.sources[-1].clock if self.sources else None
        return datetime.fromtimestamp(unix, UTC).astimezone(
            self.camera.zone or (clock.tzinfo if clock else None)
        )

    def fingerprint(self, source: Source) -> str | None:
        return stored_fingerprint(self.store, source.path)[0]

    def whole_video(self, source: Source) -> Stretch:
        """The run folder's copy, or else the original. Raises InputError, saying why there is neither."""
        if not (source.is_video and source.path):
            raise InputError("the input is a track file")
        whole = Stretch(source.start_s, source.end_s, skipped_s=source.start_s - source.shift_s)
        if kept := kept_video(self.folder, source.path):
            return replace(whole, path=kept)
        fingerprint, fps = stored_fingerprint(self.store, source.path)
        return replace(whole, path=original(source.path, fingerprint), fps=fps)

    def stretch_at(self, time_s: float) -> Stretch:
        """Raises nothing for a video that is missing."""
        return self._clip_at(time_s) if self.is_live else self._file_at(time_s)

    def _file_at(self, time_s: float) -> Stretch:
        source = self.source_at(time_s)
        try:
            return self.whole_video(source)
        except InputError as error:
            why_not, fingerprint = str(error), self.fingerprint(source)
        start_s, end_s = source.start_s, source.end_s
        for path, span in kept_clips(self.folder, fingerprint).items() if fingerprint else ():
            from_s, to_s = (source.shift_s + edge for edge in span)
            if from_s <= time_s < to_s:
                return Stretch(from_s, to_s, path)
            start_s, end_s = (max(start_s, to_s), end_s) if to_s <= time_s else (start_s, min(end_s, from_s))
        return Stretch(start_s, end_s, None, why_not)

    def _clip_at(self, time_s: float) -> Stretch:
        clips = []
        for name, start_s, end_s in clips_near(self.store, self.name, time_s):
            try:
                if (path := inside(self.folder, name)).is_file():
                    clips.append(Stretch(start_s, end_s, path))
            except InputError as error:
                clips.append(Stretch(start_s, end_s, None, str(error)))
        if covering := [clip for clip in clips if clip.start_s <= time_s < clip.end_s]:
            return max(covering, key=lambda clip: clip.end_s)
        # Short, so that a clip which is still being cut is soon found.
        end_s = min([math.floor(time_s) + 2, *(clip.start_s for clip in clips if clip.start_s > time_s)])
        last = self.source_at(math.inf)
        if last.clock and awaits_clip(
            self.store, self.name, time_s, seconds_at(last, time.time()) - CLIP_DUE_S
        ):
            return Stretch(time_s, end_s, None, "it is still being recorded", recording=True)
        return Stretch(time_s, end_s, None, "a live camera keeps video only around violations")


def camera_records(store: Store, folder: Path) -> dict[str, CameraRecord]:
    return {camera.name: CameraRecord(store, folder, camera) for camera in cameras(store)}


@lru_cache(64)
def _loaded(path: Path, size: tuple[int, int] | None, version: tuple[int, int]) -> Scene:
    return resized(load_scene(path), size)
