"""Drawn footage with known truth, and a stand-in network that finds its red vehicles."""

from dataclasses import dataclass

import cv2
import numpy as np
import pytest

from testbed.clips import encoded
from vision import Detector, VideoFile, load_detector, track_video
from vision.detection.detections import CAR, Detections

WIDTH, HEIGHT = 320, 192


def texture(seed, size, low, high, grain=6):
    noise = np.random.default_rng(seed).uniform(low, high, (size[1] // grain + 2, size[0] // grain + 2))
    return cv2.cvtColor(cv2.resize(noise, size).astype(np.uint8), cv2.COLOR_GRAY2BGR)


class Studio:
    def __init__(self, folder):
        self.folder = folder

    @staticmethod
    def road(seed=0):
        return texture(seed, (WIDTH, HEIGHT), 90, 150)

    @staticmethod
    def car(picture, x, y, red=True):
        """36 by 22, with its top left corner there. The stand-in network is blind to the others."""
        body = texture(9, (36, 22), 0, 255, grain=4)
        body = (body * 0.3 + ((10, 10, 175) if red else (175, 10, 10))).astype(np.uint8)
        place = np.array([[1, 0, x], [0, 1, y]], float)
        return cv2.warpAffine(body, place, (WIDTH, HEIGHT), picture.copy(), borderMode=cv2.BORDER_TRANSPARENT)

    def film(self, draw, seconds, fps=25):
        pictures = (draw(index / fps) for index in range(round(seconds * fps)))
        return VideoFile(encoded(pictures, self.folder / "clip.mp4", fps))

    def track(self, draw, seconds, detector, fps=25, **options):
        return track_video(self.film(draw, seconds, fps), detector, **options)


@dataclass
class RedFinder:
    pixels: int = WIDTH * HEIGHT
    passes: int = 0
    spent: int = 0

    def submit(self, picture):
        self.passes, self.spent = self.passes + 1, self.spent + picture[..., 0].size
        red = (picture[..., 2].astype(int) - picture[..., 1] > 70).astype(np.uint8)
        stats = cv2.connectedComponentsWithStats(red)[2][1:]
        stats = stats[stats[:, 4] > 40]
        boxes = np.c_[stats[:, :2], stats[:, :2] + stats[:, 2:4]].astype(float)
        return lambda: Detections(boxes, np.full(len(boxes), 0.8), np.full(len(boxes), CAR))


@pytest.fixture
def studio(tmp_path):
    return Studio(tmp_path)


@pytest.fixture
def finder():
    return Detector("red finder", RedFinder())


@pytest.fixture(params=["network", "builtin"])
def either(request, finder):
    return finder if request.param == "network" else load_detector("builtin")


@pytest.fixture(scope="session")
def videos(shared):
    return shared / "data" / "video"


@pytest.fixture(scope="session")
def weights(shared):
    return shared / "models" / "yolo11n.pt"


@pytest.fixture(scope="session")
def yolo(weights):
    return load_detector(str(weights))
