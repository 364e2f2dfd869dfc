"""Pixels to tracepoints: sources, detection, Kalman tracking and camera checks."""

from vision import privacy  # noqa: F401  (first, so that it precedes every model library)
from vision.camera.views import View, compare_views
from vision.detection.detector import BUILTIN, DEFAULT_MODEL, Detector, load_detector
from vision.online import OnlineTracker, Tracepoints
from vision.recording import TrackedVideo, first_picture, track_video
from vision.video.source import Frame, VideoFile

__all__ = [
    "BUILTIN",
    "DEFAULT_MODEL",
    "Detector",
    "Frame",
    "OnlineTracker",
    "Tracepoints",
    "TrackedVideo",
    "VideoFile",
    "View",
    "compare_views",
    "first_picture",
    "load_detector",
    "track_video",
]
