"""Video files to footage: which of them show one view, and their tracks."""

from __future__ import annotations

import os
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from lanewise.footage import Footage, Source
from lanewise.progress import Progress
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

    def tracker_for(self, paths: list[Path]) -> Callable[[Path], Footage]:
        """A function that tracks each of one camera's files, all in the place of the scene or of the first."""
        view = self.scene_view(paths)
        detector = self.detector

        def footage(path: Path) -> Footage:
            nonlocal view
            video = self.open(path)
            tracked = self.track(video, view)
            if view is None or view.picture is None:
                view = View(video.size, view.road_mask if view else None, tracked.picture)
            end_s = float(tracked.frame_times[-1]) + 1 / video.fps
            source = Source(
                0.0,
                end_s,
                path.resolve(),
                True,
                0.0,
                video.start_utc,
                tracked.offset,
                tuple(tracked.suspended),
            )
            return Footage(
                path.stem, tracked.tracks, [source], tracked.picture, detector.name, tracked.notices
            )

        return footage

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
