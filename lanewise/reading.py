"""Input files to each camera's footage. `vision` is imported only for videos, and `patterns` only for a scene."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import numpy as np

from lanewise.clocks import in_zone, zone_named
from lanewise.footage import Footage, Source
from lanewise.inputs import PathLike, input_files, is_track_file
from lanewise.progress import Progress
from tracepoints.errors import InputError
from tracepoints.files import DEFAULT_FPS, read_track_file

if TYPE_CHECKING:
    from lanewise.videos import Videos
    from patterns.scene import Scene

T = TypeVar("T")


@dataclass
class Reader:
    """The settings for reading inputs. Of several files, one that is bad is reported and left out."""

    scene: Scene | None = None
    model: str | None = None
    fps: float = DEFAULT_FPS
    start: datetime | None = None
    """The wall-clock time of the timeline's second 0, in place of what the files say."""
    camera: str | None = None
    progress: Progress = field(default_factory=Progress)
    time_zone: str | None = None
    """Of the clocks that give none."""
    folder: Path | None = None
    """Where finished videos are remembered, in case the run is interrupted."""
    skipped: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._zone = zone_named(self.time_zone) if self.time_zone else None

    def cameras(self, inputs: PathLike | Sequence[PathLike]) -> Iterator[Footage]:
        """Videos of one view are one camera, and each track file is another; a scene or a name makes all one."""
        files = input_files(inputs)
        if self.scene or self.camera or len(files) == 1:
            yield self.one_camera(files)
            return
        videos = self._each([file for file in files if not is_track_file(file)], self._opens, len(files))
        groups = [[file] for file in files if is_track_file(file)]
        groups += self.videos.by_view(videos) if videos else []
        names: set[str] = set()
        for group in sorted(groups, key=lambda group: files.index(group[0])):
            if parts := self._parts(group, len(files)):
                name = unused_name(_name(group, parts), names)
                names.add(name.lower())
                yield self._timeline(parts, name)
        if not names:
            raise self._all_bad()

    def one_camera(self, inputs: PathLike | Sequence[PathLike]) -> Footage:
        files = input_files(inputs)
        if not (parts := self._parts(files, len(files))):
            raise self._all_bad()
        footage = self._timeline(parts, self.camera or _name(files, parts))
        return replace(footage, notices=[*footage.notices, *self.skipped])

    @cached_property
    def videos(self) -> Videos:
        from lanewise.videos import Videos

        return Videos(self.model, self.scene, self.progress)

    def _opens(self, file: Path) -> Path:
        self.videos.open(file)
        return file

    def _parts(self, files: list[Path], total: int) -> list[Footage]:
        videos = self._each([file for file in files if not is_track_file(file)], self._opens, total)
        tracked = []
        if videos:
            videos = self.videos.in_order(videos)
            track = self.videos.tracker_for(videos, self.folder if total > 1 else None)
            tracked = self._each(videos, track, total)
        read = self._each(list(filter(is_track_file, files)), self._track_file, total)
        began = [part.sources[0].wall_clock(part.sources[0].start_s) for part in read]
        times = [start.timestamp() for start in began if start]
        return tracked + ([read[number] for number in np.argsort(times)] if len(times) == len(read) else read)

    def _each(self, files: list[Path], read: Callable[[Path], T], total: int) -> list[T]:
        results = []
        for file in files:
            try:
                results.append(read(file))
            except InputError as error:
                if total == 1:
                    raise
                self.skipped.append(f"Left out: {error}")
                self.progress.notice(self.skipped[-1])
        return results

    def _track_file(self, path: Path) -> Footage:
        file = read_track_file(path, self.fps, self.camera)
        if self.start and file.start and file.start.year == 1970:
            raise InputError(f"{path} has Unix times, which need no --start")
        footage = Footage.of_tracks(file.tracks, file.camera or path.stem)
        source = replace(footage.sources[0], path=path.resolve(), clock=file.start)
        return replace(footage, sources=[source], notices=list(file.notices))

    def _timeline(self, parts: list[Footage], name: str) -> Footage:
        footage = Footage.end_to_end(parts, name)
        return replace(footage, sources=[self._clocked(source) for source in footage.sources])

    def _clocked(self, source: Source) -> Source:
        start = in_zone(self.start, self._zone)
        clock = start + timedelta(seconds=source.shift_s) if start else in_zone(source.clock, self._zone)
        return replace(source, clock=clock)

    def _all_bad(self) -> InputError:
        return InputError(f"no input can be used. {self.skipped[0]}")


def _name(files: list[Path], parts: list[Footage]) -> str:
    """The name that a file gives, or its own, or the name of the folder that holds several."""
    name = parts[0].camera if len(files) == 1 else files[0].resolve().parent.name
    return name.encode(errors="replace").decode() or "camera"


def unused_name(name: str, taken: set[str]) -> str:
    names = (name if number == 1 else f"{name}-{number}" for number in range(1, len(taken) + 2))
    return next(name for name in names if name.lower() not in taken)
