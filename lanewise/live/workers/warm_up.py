"""Compiling and loading before the first frame, so that the first alert does not wait for it."""

import av
import numpy as np
from av.video.reformatter import VideoReformatter

from lanewise.results import find_events, find_passages
from patterns.scene.model import Pattern, Scene, Zone
from tracepoints.tracks import Tracks
from vision import Detector, Frame, OnlineTracker


def warm_up(detector: Detector) -> None:
    """One vehicle drives against one lane, and the detector sees a few pictures before any two threads share it."""
    size = 320, 192
    lane = Pattern(id=1, name="lane", count=100, centre=[(10, 100), (310, 100)], width=20)
    zone = Zone(kind="ignore", polygon=[(0, 0), (9, 0), (0, 9)])
    perspective = (0.05, 0, 0), (0, 0.05, 0), (0, 0, 1)
    scene = Scene(frame_size=size, patterns=[lane], zones=[zone], box_lift=0.3, perspective=perspective)
    xy = np.linspace((300, 100), (20, 100), 40)
    boxes, labels = np.c_[xy - 10, np.full((40, 2), 15)], ["car"] * 40
    tracks = Tracks.from_columns(np.ones(40, int), np.arange(40) / 10, xy, boxes, labels, size)
    find_events(tracks, scene)
    find_passages(tracks, scene)
    tracker, converter, noise = OnlineTracker(size, detector), VideoReformatter(), np.random.default_rng(0)
    for step in range(3):
        picture = np.full((*size[::-1], 3), 100, np.uint8)
        picture[80:120, 40 * step : 40 * step + 60] = noise.integers(0, 256, (40, 60, 3))
        tracker.push(Frame(step / 2, av.VideoFrame.from_ndarray(picture, "bgr24"), size, 0, converter))
    tracker.finish()
