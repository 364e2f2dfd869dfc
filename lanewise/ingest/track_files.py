"""Track files, detection files and data frames to footage."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from lanewise.footage import Footage
from lanewise.ingest.options import InputOptions
from lanewise.ingest.parts import Part
from lanewise.inputs import stem_of
from lanewise.times.wall_clock import clock
from tracepoints.errors import InputError
from tracepoints.files import TrackFile
from tracepoints.readers.sidecars import recording_of
from tracepoints.readers.track_file import read_track_file
from tracepoints.tracks import Floats, Tracks

#: Times are those of frames if they lie within this share of a frame of a steady count, of no more than a week's.
FRAME_SLACK, MOST_FRAMES = 0.25, 20_000_000


def recordings(files: Sequence[Path]) -> list[list[Path]]:
    """Group the files that cover the same time, with the main one first."""
    groups: dict[Path, list[Path]] = {}
    for file in files:
        groups.setdefault(recording_of(file), []).append(file)
    return [sorted(group, key=lambda file: file != main) for main, group in groups.items()]


def followed(file: TrackFile) -> TrackFile:
    """With tracks, which for a detection file are those of Lanewise's own tracker."""
    if (found := file.detections) is None:
        return file
    from vision.tracking.detection_tracker import track_detections

    tracks = track_detections(found.time, found.box, found.score, found.label, file.tracks.frame_size)
    return replace(file, tracks=replace(tracks, units=file.tracks.units, y_axis=file.tracks.y_axis))


def frame_times(file: TrackFile) -> Floats | None:
    """The seconds of a file's frames from its second 0, if it counts frames or its times are that regular."""
    times = np.unique(file.tracks.time if file.detections is None else file.detections.time)
    if len(times) < 2 or times[0] < 0:
        return None
    steps_s = np.diff(times)
    frame_s = 1 / file.fps if file.fps else float(steps_s[steps_s < 1.5 * steps_s.min()].mean())
    numbers = np.rint(times / frame_s)
    if numbers[-1] > MOST_FRAMES or np.abs(times / frame_s - numbers).max() > FRAME_SLACK:
        return None
    return np.interp(np.arange(numbers[-1] + 1), np.r_[-1, numbers], np.r_[-frame_s, times])


def footage_of(file: TrackFile, camera: str, path: Path | None = None) -> Footage:
    """It was watched from the file's first row to its last, but for long holes."""
    file = followed(file)
    footage = Footage.of_tracks(file.tracks, camera)
    (source,), notices = footage.sources, list(file.notices)
    if file.detections is not None and len(times := file.detections.time):
        source = replace(source, start_s=float(times[0]), end_s=float(times[-1]))
    if source.suspended:
        missing = clock(sum(end - start for start, end in source.suspended))
        notices.append(
            f"In {path.name if path else camera}, there are no rows for {missing} in all, in holes too long "
            f"for the traffic ({len(source.suspended):,}). They count as not watched."
        )
    source = replace(source, path=path and path.resolve(), clock=file.start)
    return replace(footage, sources=[source], notices=notices)


def read_recording(paths: Sequence[Path], options: InputOptions) -> Part:
    """One of `recordings`."""
    path, (file, *others) = paths[0], [read_track_file(path, options) for path in paths]
    if options.start and file.start and file.start.year == 1970:
        raise InputError(f"{path} has Unix times, which need no --start")
    if others:
        tables = [each.tracks for each in (file, *others)]
        tracks = Tracks.concatenate([replace(each, track_id=each.track_id.astype(str)) for each in tables])
        file = replace(
            file, tracks=tracks, notices=[text for each in (file, *others) for text in each.notices]
        )
    footage = footage_of(file, file.camera or stem_of(path), path)
    return Part(path, file.start, footage, clock_from=file.start_from or "the file's times")
