"""Video files to footage: which of them show one view, and their tracks."""

from __future__ import annotations

import os
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from functools import cached_property, partial
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from lanewise.clocks import video_start
from lanewise.footage import Footage, Source
from lanewise.progress import Progress
from lanewise.resume import remembered
from lanewise.run_on import RunOn
from tracepoints.errors import InputError
from vision import (
    Detector,
    TrackedVideo,
    VideoFile,
    View,
    compare_views,
    first_picture,
    load_detector,
    track_video,
)
from vision.pictures import Picture

if TYPE_CHECKING:
    from patterns.scene import Scene

#: A video is compared with a camera's first file and this many of its latest, so that dusk links day to night.
LATEST_COMPARED = 2


def detector_for(model: str | None, progress: Progress) -> Detector:
    """The model named, or else that of LANEWISE_MODEL, or else the default."""
    detector = load_detector(model or os.environ.get("LANEWISE_MODEL") or None, progress.notice)
    if detector.fallback:
        progress.notice(detector.fallback)
    return detector


class Videos:
    def __init__(self, model: str | None, scene: Scene | None, progress: Progress) -> None:
        self._model, self._scene, self._progress = model, scene, progress
        self._opened: dict[Path, VideoFile] = {}

    @cached_property
    def detector(self) -> Detector:
        return detector_for(self._model, self._progress)

    def open(self, path: Path) -> VideoFile:
        if path not in self._opened:
            self._opened[path] = VideoFile(path)
        return self._opened[path]

    def by_view(self, paths: list[Path]) -> list[list[Path]]:
        """Group the videos that are known to show the same view."""
        groups: list[tuple[list[Path], list[Picture]]] = []
        for path in paths:
            picture = first_picture(self.open(path))
            for members, pictures in groups:
                if any(compare_views(known, picture) == "same" for known in pictures):
                    members.append(path)
                    pictures[1:] = [*pictures[1:], picture][-LATEST_COMPARED:]
                    break
            else:
                groups.append(([path], [picture]))
        return [members for members, _ in groups]

    def in_order(self, paths: list[Path]) -> list[Path]:
        """By their start times, if they all have one of the same kind."""
        starts = [self._start(path) for path in paths]
        if not all(starts) or len({bool(start and start.tzinfo) for start in starts}) > 1:
            return paths
        return sorted(paths, key=lambda path: self._start(path) or datetime.min)

    def tracker_for(self, paths: list[Path], folder: Path | None = None) -> Callable[[Path], Footage]:
        """A function that tracks each of one camera's files, all in the place of the scene or of the first.

        Finished files are remembered in `folder`.
        """
        view, detector = self.scene_view(paths), self.detector
        following = dict(pairwise(paths))

        def footage(path: Path) -> Footage:
            nonlocal view
            files = [path, following[path]] if path in following else [path]
            track = partial(self._footage, view, *map(self.open, files))
            known = (
                [np.asarray(part).tobytes() for part in (view.picture, view.road_mask) if part is not None]
                if view
                else []
            )
            settings = [f"{self._model} {detector.name}".encode(errors="replace"), *known]
            found = remembered(folder, files, settings, track) if folder else track()
            if view is None or view.picture is None:
                view = View(self.open(path).size, view.road_mask if view else None, found.picture)
            return replace(found, sources=[replace(found.sources[0], clock=self._start(path))])

        return footage

    def _start(self, path: Path) -> datetime | None:
        return video_start(path, self.open(path).start_utc)

    def _footage(self, view: View | None, own: VideoFile, following: VideoFile | None = None) -> Footage:
        video = RunOn(own, following)
        tracked, path = self.track(video, view), own.path
        suspended = tuple(
            (start, min(end, video.own_s)) for start, end in tracked.suspended if start < video.own_s
        )
        source = Source(0.0, video.own_s, path.resolve(), True, offset=tracked.offset, suspended=suspended)
        return Footage(
            path.stem, tracked.tracks, [source], tracked.picture, self.detector.name, tracked.notices
        )

    def track(self, video: VideoFile, view: View | None) -> TrackedVideo:
        detector = self.detector
        with self._progress.stage(f"Tracking {video.path.name}", video.duration_s) as advance:
            tracked = track_video(video, detector, view, advance)
        for notice in tracked.notices:
            self._progress.notice(notice)
        return (
            replace(tracked, notices=[detector.fallback, *tracked.notices]) if detector.fallback else tracked
        )

    def scene_view(self, paths: list[Path]) -> View | None:
        """What `vision` needs of the scene. Refuses at once if none of the videos can show it."""
        if self._scene is None:
            return None
        from lanewise.scene_view import view_of

        view = view_of(self._scene, self.open(paths[0]).size)
        reference = view.picture
        if reference is not None and all(
            compare_views(reference, first_picture(self.open(path))) == "different" for path in paths
        ):
            raise InputError(f"{paths[0]} shows a different view from the scene's; learn a scene for it")
        return view
