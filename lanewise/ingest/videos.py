"""Video files to footage: which of them show one view, and their tracks."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from functools import cache, cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from lanewise.detector_choice import detector_for, model_named
from lanewise.footage import Footage, Source
from lanewise.ingest import resume
from lanewise.ingest.jobs import Job, JobRunner
from lanewise.ingest.parts import Part
from lanewise.progress import Progress
from lanewise.times.wall_clock import start_origin, video_start
from tracepoints.errors import InputError
from vision import Detector, VideoFile, View, compare_views, first_picture
from vision.pictures import Picture
from vision.video.part import VideoPart
from vision.video.seekable import length_s

if TYPE_CHECKING:
    from patterns.scene.model import Scene

#: A video is compared with a camera's first file and this many of its latest, so that dusk links day to night.
LATEST_COMPARED = 2
#: Waits for a file's footage. Raises InputError if the file is bad.
Awaited = Callable[[], Footage]


class Videos:
    def __init__(
        self, model: str | None, scene: Scene | None, progress: Progress, fps: float | None = None
    ) -> None:
        self._model, self._scene, self._progress, self._fps = model, scene, progress, fps
        self._opened: dict[Path, VideoFile] = {}

    @cached_property
    def detector(self) -> Detector:
        return detector_for(self._model, self._progress)

    def open(self, path: Path) -> VideoFile:
        if path not in self._opened:
            self._opened[path] = VideoFile(path, self._fps)
        return self._opened[path]

    def whole(self, path: Path) -> Part:
        video = self.open(path)
        start, fps = (
            video_start(path, video.start_utc),
            video.fps if video.untimed and not video.rate_assumed else None,
        )
        return Part(path, start, clock_from=start_origin(path, start), fps=fps)

    def extent(self, part: Part) -> Source:
        """The whole file in its own seconds, found without decoding it."""
        return Source(0.0, length_s(self.open(part.path)), part.path, True, clock=part.clock)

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

    @staticmethod
    def in_order(parts: list[Part]) -> list[Part]:
        """By their start times, if they all have one of the same kind."""
        starts = [part.clock for part in parts]
        if not all(starts) or len({bool(start and start.tzinfo) for start in starts}) > 1:
            return parts
        return sorted(parts, key=lambda part: part.clock or datetime.min)

    @contextmanager
    def tracking(
        self, cameras: list[list[Part]], folder: Path | None = None, on_cluster: bool = False
    ) -> Iterator[dict[Part, Awaited]]:
        """Track each camera's files, all in the place of the scene or of its first. `folder` remembers them."""
        views = [self.scene_view(parts) for parts in cameras]
        with self._runner([part for parts in cameras for part in parts], on_cluster) as runner:
            submit = partial(self._submit, runner, folder)
            queues = [self._submitted(*camera, submit) for camera in zip(cameras, views, strict=True)]
            # Every camera's first file is under way before any is waited for.
            firsts = [next(queue) for queue in queues]
            yield dict([*firsts, *(job for queue in queues for job in queue)])

    def scene_view(self, parts: list[Part]) -> View | None:
        """What `vision` needs of the scene. Refuses at once if none of the videos can show it."""
        if self._scene is None:
            return None
        from lanewise.scenes.picture import view_of

        view = view_of(self._scene, self.open(parts[0].path).size)
        if view.picture is not None and all(self._differs(view.picture, part) for part in parts):
            raise InputError(f"{parts[0].path} shows a different view from the scene's; learn a scene for it")
        return view

    def _differs(self, reference: Picture, part: Part) -> bool:
        with suppress(InputError):  # tracking it says what is wrong
            opening = first_picture(VideoPart(part.path, part.from_s, zero_s=part.from_s, fps=part.fps))
            return compare_views(reference, opening) == "different"
        return False

    @contextmanager
    def _runner(self, parts: list[Part], on_cluster: bool) -> Iterator[JobRunner]:
        if not on_cluster:
            yield JobRunner(self.detector, self._progress)
            return
        from lanewise.ingest.cluster_runner import cluster_runner

        with cluster_runner(self.detector, model_named(self._model), len(parts), self._progress) as runner:
            yield runner

    def _submitted(
        self, parts: list[Part], view: View | None, submit: Callable[[Job], Awaited]
    ) -> Iterator[tuple[Part, Awaited]]:
        """Without a scene's picture, the others wait for the first good file, whose picture they are placed by."""
        for number, part in enumerate(parts):
            following = [after for after in parts[number + 1 : number + 2] if part.runs_into(after)]
            awaited = submit(Job([part, *following], view))
            yield part, awaited
            if (view is None or view.picture is None) and number + 1 < len(parts):
                with suppress(InputError):  # it is raised again for the caller
                    view = View(
                        self.open(part.path).size, view.road_mask if view else None, awaited().picture
                    )

    def _submit(self, runner: JobRunner, folder: Path | None, job: Job) -> Awaited:
        if folder is None:
            return cache(runner.submit(job, lambda footage: None))
        kept = resume.place(folder, job, f"{self._model} {self.detector.name}")
        if kept.exists():
            return cache(partial(resume.load, kept, job))
        return cache(runner.submit(job, partial(resume.save, kept)))
