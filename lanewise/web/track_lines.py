"""Tracks as the page draws them."""

from dataclasses import dataclass

import numpy as np

from patterns.ground.calibration import speeds_kmh
from patterns.scene.model import Scene
from tracepoints.tracks import Tracks


@dataclass
class TrackLine:
    id: str
    label: str
    time: list[float]
    xy: list[list[float]]
    box: list[list[float]] | None
    """Left, top, width and height, in the picture."""
    speed_kmh: list[list[float]] | None


def track_lines(tracks: Tracks, scene: Scene) -> list[TrackLine]:
    metres = scene.metres
    speeds = np.nan_to_num(speeds_kmh(tracks, metres)).round()[:, None] if metres else None
    boxes = None if tracks.box is None else np.nan_to_num(tracks.box).astype(float).round(1)
    xy = tracks.xy.round(1) if tracks.frame_size else tracks.xy
    return [
        TrackLine(
            str(track_id),
            label or "vehicle",
            tracks.time[rows].round(3).tolist(),
            xy[rows].tolist(),
            None if boxes is None else boxes[rows].tolist(),
            None if speeds is None else speeds[rows].tolist(),
        )
        for track_id, label, rows in zip(
            tracks.ids, tracks.classes, map(slice, tracks.offsets[:-1], tracks.offsets[1:]), strict=True
        )
    ]
