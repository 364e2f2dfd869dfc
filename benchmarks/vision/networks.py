"""What one frame costs each network."""

import time
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np

from vision import VideoFile, load_detector
from vision.detection.networks import builtin
from vision.online import WORKING_PIXELS
from vision.pictures import fitted, grey, median, resized

CLIP, YOLO_SIZE, EVERY_S = "detrac-40852-intersection.mp4", (640, 384), 0.2


def frame_costs(videos: Path, weights: Path, work: Path) -> Iterator[str]:
    """From pictures at the size that each works at to boxes, taking turns, one frame at a time."""
    yolo, video = load_detector(str(weights)).network, VideoFile(videos / CLIP)
    assert yolo
    frames = [frame.bgr() for frame in video.frames()]
    small = [resized(frame, fitted(video.size, WORKING_PIXELS)) for frame in frames]
    background, costs = median(small[::30]), []
    for index in range(2, len(frames), round(EVERY_S * video.fps)):
        large, motion = (
            resized(frames[index], YOLO_SIZE),
            cv2.absdiff(grey(small[index]), grey(small[index - 2])),
        )
        start_s = time.perf_counter()
        builtin.detect(small[index], background, motion)
        between_s = time.perf_counter()
        yolo.submit(large)()
        costs.append((between_s - start_s, time.perf_counter() - between_s))
    own_ms, yolo_ms = 1000 * np.median(costs, axis=0)
    yield f"A frame takes `builtin` {own_ms:.1f} ms and 8-bit YOLO11n {yolo_ms:.1f} ms: {own_ms / yolo_ms:.2f} of it"
