"""Input files to each camera's footage. `vision` is imported only for videos, and `patterns` only for a scene."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field, replace
from datetime import timedelta
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import numpy as np

from lanewise.cluster.connection import connect
from lanewise.footage import Footage, Source
from lanewise.ingest.assumptions import assumptions
from lanewise.ingest.camera_names import camera_names
from lanewise.ingest.options import InputOptions
from lanewise.ingest.parts import Part, laid_out, placed
from lanewise.ingest.time_range import TimeRange
from lanewise.ingest.track_files import read_recording, recordings
from lanewise.inputs import PathLike, input_files, is_track_file
from lanewise.progress import Progress
from lanewise.times.wall_clock import in_zone, zone_named
from tracepoints.errors import InputError

if TYPE_CHECKING:
    from lanewise.ingest.videos import Awaited, Videos
    from patterns.scene.model import Scene

File = TypeVar("File")
T = TypeVar("T")


@dataclass
class Reader:
    """Reads inputs. Of several files, one that is bad is reported and left out."""

    options: InputOptions = field(default_factory=InputOptions)
    scene: Scene | None = None
    progress: Progress = field(default_factory=Progress)
    folder: Path | None = None
    """Where finished videos are remembered, in case the run is interrupted."""
    skipped: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._zone = zone_named(self.options.time_zone) if self.options.time_zone else None
        whole = self.options.since is None and self.options.until is None
        self._range = None if whole else TimeRange(self.options.since, self.options.until, self._zone)

    def cameras(self, inputs: PathLike | Sequence[PathLike]) -> list[Footage]:
        """Videos of one view are one camera, and each track file is another; a scene or a name makes all one."""
        files = input_files(inputs)
        if self.scene or self.options.camera or len(files) == 1:
            return [self.one_camera(files)]
        with self._connection():
            videos = self._each([file for file in files if not is_track_file(file)], self._opens, len(files))
            groups = recordings(list(filter(is_track_file, files)))
            groups += self.videos.by_view(videos) if videos else []
            return self._read(sorted(groups, key=lambda group: files.index(group[0])), len(files))

    def one_camera(self, inputs: PathLike | Sequence[PathLike]) -> Footage:
        files = input_files(inputs)
        with self._connection():
            (footage,) = self._read([files], len(files))
        return replace(footage, notices=[*footage.notices, *self.skipped])

    @cached_property
    def videos(self) -> Videos:
        from lanewise.ingest.videos import Videos

        return Videos(self.options.model, self.scene, self.progress, self.options.fps)

    def _connection(self) -> AbstractContextManager[None]:
        return nullcontext() if self.options.cluster is None else connect(self.options.cluster)

    def _opens(self, file: Path) -> Path:
        self.videos.open(file)
        return file

    def _read(self, groups: list[list[Path]], total: int) -> list[Footage]:
        """A camera for each group that has anything to show."""
        read = [parts for group in groups if (parts := self._parts(group, total))]
        names = [self.options.camera] * len(read) if self.options.camera else camera_names(read)
        cameras = dict(zip(names, read, strict=True))
        if self._range and cameras:
            cameras = self._within(self._range, cameras)
        with self._tracking(list(cameras.values()), total) as awaited:
            found = {
                name: self._each(parts, lambda part: (part, part.read or awaited[part]()), total)
                for name, parts in cameras.items()
            }
        if not any(found.values()):
            raise InputError(f"no input can be used. {self.skipped[0]}")
        return [self._timeline(parts, name) for name, parts in found.items() if parts]

    def _parts(self, files: list[Path], total: int) -> list[Part]:
        """In the order of the timeline."""
        videos = self._each([file for file in files if not is_track_file(file)], self._opens, total)
        parts = self.videos.in_order(list(map(self.videos.whole, videos))) if videos else []
        groups = recordings(list(filter(is_track_file, files)))
        read = self._each(groups, lambda paths: read_recording(paths, self.options), total)
        began = [source.wall_clock(source.start_s) for source in map(self._extent, read)]
        times = [start.timestamp() for start in began if start]
        return parts + ([read[number] for number in np.argsort(times)] if len(times) == len(read) else read)

    def _extent(self, part: Part) -> Source:
        return part.read.sources[0] if part.read else self.videos.extent(part)

    def _within(self, wanted: TimeRange, cameras: dict[str, list[Part]]) -> dict[str, list[Part]]:
        timelines = [
            list(map(self._clocked, laid_out(list(map(self._extent, parts))))) for parts in cameras.values()
        ]
        span, chosen = wanted.settled(timelines), {}
        self.progress.notice(f"Keeping to {span}.")
        for (name, parts), timeline in zip(cameras.items(), timelines, strict=True):
            files = list(zip(parts, timeline, span.covered(timeline), strict=True))
            chosen[name] = [part.cut(source, *covered) for part, source, covered in files if covered]
            for part in (part for part, source, _ in files if not span.edges_s(source, timeline[0])):
                self._leave_out(f"the start time of {part.path}, or its zone, is not known")
            if not chosen[name]:
                self._leave_out(f"{name} has nothing in the time range")
        return chosen

    def _tracking(self, cameras: list[list[Part]], total: int) -> AbstractContextManager[dict[Part, Awaited]]:
        videos = list(filter(None, ([part for part in parts if not part.read] for parts in cameras)))
        if not videos:
            return nullcontext({})
        return self.videos.tracking(
            videos, self.folder if total > 1 else None, self.options.cluster is not None
        )

    def _each(self, files: list[File], read: Callable[[File], T], total: int) -> list[T]:
        results = []
        for file in files:
            try:
                results.append(read(file))
            except InputError as error:
                if total == 1:
                    raise
                self._leave_out(str(error))
        return results

    def _leave_out(self, why: str) -> None:
        self.skipped.append(f"Left out: {why}")
        self.progress.notice(self.skipped[-1])

    def _timeline(self, found: list[tuple[Part, Footage]], name: str) -> Footage:
        footage = Footage.end_to_end(placed(found), name)
        footage = replace(footage, sources=[self._clocked(source) for source in footage.sources])
        parts, scene_y = [part for part, _ in found], self.scene.y_axis if self.scene else None
        return replace(footage, assumptions=assumptions(footage, parts, bool(self.options.start), scene_y))

    def _clocked(self, source: Source) -> Source:
        start = in_zone(self.options.start, self._zone)
        clock = start + timedelta(seconds=source.shift_s) if start else source.clock
        return replace(source, clock=in_zone(clock, self._zone, source.start_s - source.shift_s))
