"""Ultralytics' tracking, as it comes and tuned."""

import json
import logging
import shutil
import time
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from benchmarks.vision.command import Cost
from tracepoints.tracks import Floats, Tracks
from vision import VideoFile

TUNED_SIZE = (384, 640)
CALIBRATION_FRAMES = 32
MOTOR_VEHICLES = [2, 3, 5, 7]


@dataclass(frozen=True)
class Peer:
    model: Path
    options: dict[str, Any]

    @property
    def stride(self) -> int:
        return int(self.options.get("vid_stride", 1))

    def frame_cost(self, clip: Path, frames: int, **more: Any) -> Cost:
        """For each of the clip's first `frames`, leaving out loading and the first result."""
        results = self._track(clip, **more)
        next(results)
        wall_s, cpu_s = time.perf_counter(), time.process_time()
        done = self.stride * sum(1 for _ in islice(results, frames // self.stride))
        return Cost((time.perf_counter() - wall_s) / done, (time.process_time() - cpu_s) / done)

    def tracks(self, clip: Path, frame_times: Floats) -> Tracks:
        ids, times, boxes = [], [], []
        # With a stride of n, Ultralytics reads the nth frame first.
        for at, result in zip(frame_times[self.stride - 1 :: self.stride], self._track(clip), strict=False):
            if result.boxes.is_track:
                for *box, track_id, _, kind in result.boxes.data.tolist():
                    if kind in MOTOR_VEHICLES:
                        ids.append(int(track_id))
                        times.append(at)
                        boxes.append((box[0], box[1], box[2] - box[0], box[3] - box[1]))
        return Tracks.from_columns(ids, times, np.zeros((len(ids), 2)), boxes, ["vehicle"] * len(ids))

    def _track(self, clip: Path, **more: Any) -> Any:
        model = _yolo(self.model)
        return model.track(clip, stream=True, verbose=False, **self.options, **more)


def _yolo(path: Path) -> Any:
    from ultralytics import YOLO  # late, so that its thread limits and its memory stay out of our side's runs

    logging.getLogger("ultralytics").setLevel(logging.ERROR)
    return YOLO(path, task="detect")


def stock(weights: Path) -> Peer:
    return Peer(weights, {})


def most_accurate(weights: Path) -> Peer:
    return Peer(weights, {"tracker": "bytetrack.yaml", "agnostic_nms": True, "vid_stride": 3})


def tuned(weights: Path, clip: Path, folder: Path) -> Peer:
    """Ultralytics' own 8-bit OpenVINO export, calibrated on the clip, with the most accurate options."""
    exported = folder / f"{weights.stem}_int8_openvino_model"
    if not exported.exists():
        (folder / "images").mkdir(parents=True, exist_ok=True)
        for index, frame in enumerate(islice(VideoFile(clip).frames(), 0, CALIBRATION_FRAMES * 7, 7)):
            cv2.imwrite(str(folder / "images" / f"{index}.jpg"), frame.bgr())
        model = _yolo(shutil.copyfile(weights, folder / weights.name))
        data = {"path": str(folder), "train": "images", "val": "images", "names": list(model.names.values())}
        (folder / "data.yaml").write_text(json.dumps(data))
        model.export(format="openvino", int8=True, imgsz=TUNED_SIZE, data=str(folder / "data.yaml"))
    return Peer(exported, most_accurate(weights).options | {"imgsz": TUNED_SIZE})
