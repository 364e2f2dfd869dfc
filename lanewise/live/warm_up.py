"""Compiling and loading before the first frame, so that the first alert does not wait for it."""

import numpy as np

from lanewise.results import find_events, find_passages
from patterns.scene import Pattern, Scene, Zone
from tracepoints.tracks import Tracks
from vision import Detector


def warm_up(detector: Detector) -> None:
    """One vehicle drives against one lane."""
    size = 320, 192
    lane = Pattern(id=1, name="lane", count=100, centre=[(10, 100), (310, 100)], width=20)
    zone = Zone(kind="ignore", polygon=[(0, 0), (9, 0), (0, 9)])
    scene = Scene(
        frame_size=size,
        patterns=[lane],
        zones=[zone],
        box_lift=0.3,
        perspective=((0.05, 0, 0), (0, 0.05, 0), (0, 0, 1)),
    )
    xy = np.linspace((300, 100), (20, 100), 40)
    boxes, labels = np.c_[xy - 10, np.full((40, 2), 15)], ["car"] * 40
    tracks = Tracks.from_columns(np.ones(40, int), np.arange(40) / 10, xy, boxes, labels, size)
    find_events(tracks, scene)
    find_passages(tracks, scene)
    if detector.network:
        detector.network.submit(np.zeros((*size[::-1], 3), np.uint8))()
