"""The stages of `analyze`, one function each."""

from collections.abc import Sequence
from pathlib import Path

import polars as pl

from detectors.core.events import Event
from lanewise.footage import Footage
from lanewise.ingest.options import InputOptions
from lanewise.ingest.reading import Reader
from lanewise.inputs import PathLike, YAxis, input_files
from lanewise.results import check_orientation, find_events, find_passages, fitted_scene, learned_scene
from lanewise.scenes.file import given_scene
from patterns.edit import resized
from patterns.matching.vehicles import assign_tracks
from patterns.scene.model import Scene
from tracepoints.files import DEFAULT_FPS, TrackFile, as_frame, read_track_file, write_track_file
from tracepoints.tracks import Tracks

#: Tracks, or the videos or track files of one camera.
TrafficInput = Tracks | PathLike | Sequence[PathLike]


def read_tracks(path: PathLike, fps: float = DEFAULT_FPS) -> Tracks:
    """Read a track file. `fps` turns frame numbers into seconds where it has no times."""
    return read_track_file(Path(path), fps).tracks


def write_tracks(tracks: Tracks, path: PathLike) -> None:
    """Write Parquet or CSV, by the path's suffix, replacing any file of that name."""
    write_track_file(Path(path), TrackFile(tracks))


def track(video: PathLike, *, model: str | None = None, scene: Scene | None = None) -> Tracks:
    """The road users in a video. With a scene, they are in its place even if the camera has shifted."""
    return Reader(InputOptions(model=model), scene).one_camera(video).tracks


def learn(
    traffic: TrafficInput, *, model: str | None = None, y_axis: YAxis = "down", north_deg: float = 0
) -> Scene:
    """Lanes, directions and zones. With too little traffic the scene has no patterns, and a notice says why."""
    check_orientation([] if isinstance(traffic, Tracks) else input_files(traffic), y_axis, north_deg)
    return learned_scene(_footage(traffic, None, model), y_axis, north_deg)


def detect(traffic: TrafficInput, scene: Scene | PathLike, *, model: str | None = None) -> list[Event]:
    """The events, in the order raised."""
    scene = given_scene(scene)
    footage = _footage(traffic, scene, model)
    return find_events(footage.judged, fitted_scene(footage, scene))


def count(traffic: TrafficInput, scene: Scene | PathLike, *, model: str | None = None) -> pl.DataFrame:
    """A row for each vehicle: track_id, time, pattern (-1 for none), class, and speed_kmh if calibrated."""
    scene = given_scene(scene)
    footage = _footage(traffic, scene, model)
    return find_passages(footage.judged, fitted_scene(footage, scene), footage.breaks)


def assign(tracks: Tracks, scene: Scene | PathLike) -> pl.DataFrame:
    """A row for each track: track_id, and the pattern that it follows, or -1."""
    patterns = assign_tracks(tracks, resized(given_scene(scene), tracks.frame_size))
    return as_frame(tracks[tracks.offsets[:-1]]).select("track_id", pattern=pl.Series(patterns))


def _footage(traffic: TrafficInput, scene: Scene | None, model: str | None) -> Footage:
    if isinstance(traffic, Tracks):
        return Footage.of_tracks(traffic, "these tracks")
    return Reader(InputOptions(model=model), scene).one_camera(traffic)
