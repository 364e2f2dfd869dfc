"""The stages of `analyze`, one function each."""

import os
import warnings
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeAlias

import polars as pl

from detectors.core.events import Event
from detectors.core.rule import Rule
from lanewise.footage import Footage
from lanewise.ingest.in_memory import read_in_memory
from lanewise.ingest.options import InputOptions
from lanewise.ingest.reading import Reader
from lanewise.ingest.track_files import followed, footage_of
from lanewise.inputs import PathLike, input_files
from lanewise.results import check_orientation, find_events, find_passages, fitted_scene, learned_scene
from lanewise.scenes.file import given_scene
from patterns.edit import resized
from patterns.matching.vehicles import assign_tracks
from patterns.scene.model import Scene
from tracepoints.errors import InputError
from tracepoints.files import TrackFile, as_frame, write_track_file
from tracepoints.readers.track_file import read_track_file
from tracepoints.tracks import Tracks, Units, YAxis

#: Tracks; the files of one camera; a polars or pandas frame; or each frame's supervision or Ultralytics result.
TrafficInput: TypeAlias = Tracks | PathLike | pl.DataFrame | Iterable[Any]


def read_tracks(
    source: TrafficInput,
    fps: float | None = None,
    *,
    columns: Mapping[str, str] | None = None,
    units: Units | None = None,
    y_axis: YAxis | None = None,
    time_zone: str | None = None,
    camera: str | None = None,
) -> Tracks:
    """Tracks, in seconds and the source's own coordinates. Boxes with no ids are followed by Lanewise's tracker.

    `source` is a track or detection file, a polars or pandas frame with such a file's columns, or one
    `supervision.Detections` or Ultralytics `Results` for each frame of a video.
    `fps` is the frames a second of a source with no times. `columns` names the column for a role, as in
    `{"track_id": "car"}`. `units` are those of x and y; metres and feet give speeds. `y_axis` is "up" for those
    two by default, and else "down". `time_zone` is that of times with none, and `camera` picks one of several.
    Whatever had to be assumed is said in a warning.
    """
    options = InputOptions(
        fps=fps, columns=columns or {}, units=units, y_axis=y_axis, time_zone=time_zone, camera=camera
    )
    is_path = isinstance(source, str | os.PathLike)
    file = read_track_file(Path(source), options) if is_path else read_in_memory(source, options)  # type: ignore[arg-type]
    _warn(file.notices, 3)
    return followed(file).tracks


def write_tracks(tracks: Tracks, path: PathLike) -> None:
    """Write Parquet or CSV, by the path's suffix, replacing any file of that name.

    Only Parquet keeps the tracks' units, y axis and frame size.
    """
    write_track_file(Path(path), TrackFile(tracks))


def track(video: TrafficInput, *, scene: Scene | None = None, **options: Any) -> Tracks:
    """The road users in a video or among detections, in seconds and pixels.

    With a scene, they are in its place even if the camera has shifted. `options` are those of `learn`.
    """
    return _footage(video, scene, InputOptions(**options)).tracks


def learn(traffic: TrafficInput, **options: Any) -> Scene:
    """Lanes, directions and zones, in the traffic's coordinates.

    `traffic` is `Tracks`, the videos or track files of one camera, or anything that `read_tracks` takes.
    `options` are those of `read_tracks`, with `model` for videos and `north_deg`, the degrees clockwise from the
    picture's top at which north lies. With too little traffic the scene has no patterns, and a notice says why.
    """
    reading = InputOptions(**options)
    check_orientation(_files(traffic), reading.y_axis or "down", reading.north_deg)
    footage = _footage(traffic, None, reading)
    return learned_scene(footage, footage.tracks.y_runs, reading.north_deg)


def detect(
    traffic: TrafficInput, scene: Scene | PathLike, *, rules: Sequence[type[Rule]] = (), **options: Any
) -> list[Event]:
    """The events, in the order raised, with times in seconds and places in the traffic's coordinates.

    `rules` are classes of your own, which run beside the installed rules. The rest is as for `learn`.
    """
    scene = given_scene(scene)
    footage = _footage(traffic, scene, InputOptions(**options))
    return find_events(footage.judged, fitted_scene(footage, scene), rules)


def count(traffic: TrafficInput, scene: Scene | PathLike, **options: Any) -> pl.DataFrame:
    """A row for each vehicle: track_id, time in seconds, pattern (-1 for none), class and speed_kmh.

    Speeds need a calibration, or tracks in metres or feet. The arguments are as for `learn`.
    """
    scene = given_scene(scene)
    footage = _footage(traffic, scene, InputOptions(**options))
    return find_passages(footage.judged, fitted_scene(footage, scene), footage.breaks)


def assign(tracks: TrafficInput, scene: Scene | PathLike, **options: Any) -> pl.DataFrame:
    """A row for each track: track_id, and the id of the pattern that it follows, or -1."""
    scene = given_scene(scene)
    tracks = _footage(tracks, scene, InputOptions(**options)).tracks
    patterns = assign_tracks(tracks, resized(scene, tracks.frame_size))
    return as_frame(tracks[tracks.offsets[:-1]]).select("track_id", pattern=pl.Series(patterns))


def _files(traffic: TrafficInput) -> list[Path]:
    """None for traffic that is in memory."""
    names = [traffic] if isinstance(traffic, str | os.PathLike) else traffic
    is_files = isinstance(names, Sequence) and all(isinstance(name, str | os.PathLike) for name in names)
    return input_files(names) if is_files else []  # type: ignore[arg-type]


def _footage(traffic: TrafficInput, scene: Scene | None, options: InputOptions) -> Footage:
    if files := _files(traffic):
        footage = Reader(options, scene).one_camera(files)
    elif options.since is not None or options.until is not None:
        raise InputError("a time range is for files; choose the rows of data in memory yourself")
    else:
        footage = footage_of(read_in_memory(traffic, options), "these tracks")
    _warn(footage.notices, 4)
    return footage


def _warn(notices: Iterable[str], stacklevel: int) -> None:
    for notice in notices:
        warnings.warn(notice, stacklevel=stacklevel)
