"""Footage and a scene to what the user wants to know: events and counts."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import get_args

import numpy as np
import polars as pl

from detectors.core.engine import Engine
from detectors.core.events import Event
from lanewise.footage import Footage
from lanewise.inputs import YAxis, is_track_file
from lanewise.scenes.file import as_saved
from patterns.edit import resized
from patterns.ground.calibration import speeds_kmh
from patterns.learning.learn import learn_scene
from patterns.matching.counting import count_passages
from patterns.matching.fit import fits
from patterns.scene.model import TRUSTED_COUNT, Scene
from tracepoints.errors import InputError
from tracepoints.files import as_frame
from tracepoints.tracks import Floats, Tracks

NO_SUPPORT = f"No pattern of the scene has a count of {TRUSTED_COUNT} or more, so no rule can apply."


@dataclass(frozen=True, eq=False)
class Result:
    """What was found for one camera."""

    footage: Footage
    scene: Scene
    events: list[Event]
    passages: pl.DataFrame
    """A row for each vehicle counted: track_id, time, pattern (-1 for none), class and speed_kmh."""

    @classmethod
    def of(cls, footage: Footage, scene: Scene) -> "Result":
        engine, passages = Engine(scene), find_passages(footage.judged, scene, footage.breaks)
        events = engine.update(footage.judged)
        return cls(replace(footage, notices=footage.notices + engine.problems), scene, events, passages)

    @property
    def camera(self) -> str:
        return self.footage.camera

    @property
    def tracks(self) -> Tracks:
        return self.footage.tracks

    @property
    def counts(self) -> Counter[int]:
        """The vehicles counted, by pattern id."""
        return Counter(self.passages["pattern"].to_list())

    @property
    def notices(self) -> list[str]:
        """What limits these results, such as a truncated file or too little traffic."""
        return list(dict.fromkeys(self.footage.notices + self.scene.notices))


def check_orientation(files: Sequence[Path], y_axis: str, north_deg: float) -> None:
    """Refuse, before any tracking, what `learned_scene` could not use."""
    if y_axis not in get_args(YAxis) or not np.isfinite(north_deg):
        raise InputError(f"y must run down or up, and north be in degrees, not {y_axis} and {north_deg}")
    if y_axis == "up" and not all(map(is_track_file, files)):
        raise InputError("in a video, y runs down: leave out --y-up")


def learned_scene(footage: Footage, y_axis: YAxis = "down", north_deg: float = 0.0) -> Scene:
    blank = Scene(y_axis=y_axis, north_deg=north_deg, notices=footage.notices)
    if footage.picture is not None:
        from lanewise.scenes.picture import encode_picture

        blank.picture = encode_picture(footage.picture)
    return as_saved(learn_scene(footage.judged, blank))


def fitted_scene(footage: Footage, scene: Scene) -> Scene:
    """The scene at the footage's resolution. Refuses tracks from another view; videos are judged by their picture."""
    # What limited the footage that it was learned from says nothing of this footage.
    notices = [] if any(pattern.trusted for pattern in scene.patterns) else [NO_SUPPORT]
    scene = resized(scene, footage.tracks.frame_size).model_copy(update={"notices": notices})
    if (footage.picture is None or not scene.picture) and not fits(footage.judged, scene):
        raise InputError(
            f"the traffic of {footage.camera} does not follow the scene's patterns: is it a different view, "
            "or in other units?"
        )
    return scene


def find_events(tracks: Tracks, scene: Scene) -> list[Event]:
    return Engine(scene).update(tracks)


def find_passages(tracks: Tracks, scene: Scene, breaks: Floats | None = None) -> pl.DataFrame:
    passages = count_passages(tracks, scene, breaks)
    track = tracks.track_of(passages.row)
    metres = scene.metres
    speeds = speeds_kmh(tracks, metres)[passages.row] if metres else np.full(len(track), np.nan)
    return (
        as_frame(tracks[passages.row])
        .select("track_id", "time")
        .with_columns(
            pl.Series("pattern", passages.pattern, pl.Int64),
            pl.Series("class", tracks.classes[track].tolist(), pl.String),
            pl.Series("speed_kmh", speeds.round(1), nan_to_null=True),
        )
        .sort("time", "track_id")
    )
