import os
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

from tracepoints.errors import InputError
from vision import VideoFile, load_detector, track_video
from vision.boxes import iou
from vision.detection.detections import CAR, one_box_each
from vision.detection.networks.batches import Batches
from vision.pictures import resized


@pytest.fixture(scope="module")
def picture(videos):
    return resized(next(VideoFile(videos / "detrac-40852-intersection.mp4").frames()).bgr(), (640, 384))


def agreement(sure, others):
    """The share of the sure detections that the others have too."""
    sure = one_box_each(sure[sure.scores > 0.5])
    assert len(sure) >= 5
    return (iou(sure.boxes, others.boxes).max(axis=1) > 0.7).mean()


def python(code, **environment):
    root = str(Path(__file__).parents[2])
    env = os.environ | {"PYTHONPATH": root} | environment
    return subprocess.run(
        [sys.executable, "-c", code], env=env, capture_output=True, text=True, check=True
    ).stdout


def test_a_named_model_that_cannot_be_had_is_an_error(tmp_path):
    (tmp_path / "notes.txt").touch()
    for name, cause in ("missing.pt", "does not exist"), ("notes.txt", "neither a YOLO checkpoint"):
        with pytest.raises(InputError, match=cause):
            load_detector(str(tmp_path / name))


def test_with_a_silent_hub_the_default_becomes_builtin(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as hub:
        said = python(
            "import vision, vision.detection.networks.hub as hub; hub.ANSWER_WITHIN_S = 0.3\n"
            "detector = vision.load_detector(); print(detector.name, detector.fallback)",
            HF_ENDPOINT=f"http://127.0.0.1:{hub.getsockname()[1]}",
            HF_HUB_CACHE=str(tmp_path),
            NO_PROXY="127.0.0.1",
        )
    assert said.startswith("builtin Using the less accurate builtin detector")


def test_a_cached_model_runs_without_torch(yolo, weights):
    code = f"import sys, vision; vision.load_detector({str(weights)!r}, print); print('torch' in sys.modules)"
    assert python(code) == "False\n"


def test_every_runtime_sees_what_ultralytics_sees(yolo, weights, picture):
    """The GPU's code runs here on CPU tensors, in both precisions."""
    import torch
    from ultralytics import YOLO

    from vision.detection.detections import Detections
    from vision.detection.networks.yolo_torch import TorchYolo

    table = YOLO(weights)(picture, classes=[2, 5, 7], verbose=False)[0].boxes.data.numpy()
    theirs = Detections(table[:, :4].astype(float), table[:, 4].astype(float), np.full(len(table), CAR))
    assert agreement(theirs, yolo.network.submit(picture)()) == 1
    assert agreement(theirs, TorchYolo(weights, "cpu", torch.float32).submit(picture)()) == 1
    part = np.ascontiguousarray(picture[64:192, 192:416])  # half precision is slow on a CPU
    full, half = (TorchYolo(weights, "cpu", each).submit(part)() for each in (torch.float32, torch.float16))
    assert np.sort(half.scores)[-5:] == pytest.approx(np.sort(full.scores)[-5:], abs=0.02)


def test_waiting_pictures_of_one_shape_run_as_one_batch():
    batches = []
    network = Batches(
        lambda pictures: batches.append(len(pictures)) or [int(each.max()) for each in pictures]
    )
    answers = [network.submit(np.full((32, width, 3), index)) for index, width in enumerate([32, 64, 32])]
    assert [answer() for answer in answers] == [0, 1, 2] and batches == [2, 1]


def test_cameras_in_threads_share_a_model_and_get_the_same_tracks(yolo, videos):
    def track(name):
        return track_video(VideoFile(videos / f"otc-junction-{name}"), yolo).tracks.box

    names = ["raw-stream.h264", "rotation-tag.mov"]
    with ThreadPoolExecutor(2) as pool:
        together = list(pool.map(track, names))
    assert all(
        len(boxes) and (boxes == track(name)).all() for boxes, name in zip(together, names, strict=True)
    )


def test_a_hugging_face_model_finds_the_same_cars(yolo, picture):
    pytest.importorskip("transformers")
    from vision.detection.networks.hub import fetch

    try:
        fetch("facebook/detr-resnet-50", print)
    except InputError as error:
        pytest.skip(str(error))
    detr = load_detector("facebook/detr-resnet-50").network
    assert agreement(yolo.network.submit(picture)(), detr.submit(picture)()) > 0.7


def untrained(tmp_path, architecture):
    from ultralytics import YOLO

    model = YOLO(architecture)
    model.model.names = {number: "car" if number == 2 else f"thing {number}" for number in model.model.names}
    model.save(tmp_path / "model.pt")
    return tmp_path / "model.pt"


def test_an_oriented_box_checkpoint_is_refused(tmp_path):
    from vision.detection.networks.yolo_module import YoloModule

    with pytest.raises(InputError, match="oriented boxes"):
        YoloModule(untrained(tmp_path, "yolov8n-obb.yaml"))


def test_a_checkpoint_with_a_stride_of_64_takes_any_window(tmp_path):
    import torch

    from vision.detection.networks.yolo_torch import TorchYolo

    network = TorchYolo(untrained(tmp_path, "yolov8n-p6.yaml"), "cpu", torch.float32)
    network._module.class_head[-1][-1].bias.fill_(5)  # every cell of the coarsest map sees a car
    boxes = network.submit(np.zeros((96, 160, 3), np.uint8))().boxes
    centres = ((boxes[:, :2] + boxes[:, 2:]) / 2).round().tolist()
    assert centres == [[x, y] for y in (32, 96) for x in (32, 96, 160)]


def test_a_damaged_conversion_is_made_again(tmp_path, monkeypatch):
    from tracepoints.cache import note_checksum
    from vision.detection.networks import yolo_openvino

    def convert(command, **_):
        for file in command[-2], command[-2].with_suffix(".bin"):
            file.parent.mkdir(exist_ok=True)
            file.write_text("whole")
            note_checksum(file)
        return subprocess.CompletedProcess(command, 0)

    monkeypatch.setenv("LANEWISE_CACHE", str(tmp_path))
    monkeypatch.setattr(yolo_openvino.subprocess, "run", convert)
    told = []
    for damage in "whole", "wh0le", "whole":
        weights = yolo_openvino.converted(Path(__file__), told.append).with_suffix(".bin")
        assert weights.read_text() == "whole"
        weights.write_text(damage)
    assert len(told) == 2


def test_the_model_libraries_honour_the_opt_outs_and_run_no_code_from_a_checkpoint(tmp_path):
    import torch
    from openvino_telemetry import Telemetry

    from vision.detection.networks.yolo_module import YoloModule

    class MakesAFolder:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "ran"),)

    torch.save({"model": MakesAFolder()}, tmp_path / "model.pt")
    with pytest.raises(InputError, match="not an Ultralytics checkpoint"):
        YoloModule(tmp_path / "model.pt")
    assert not (tmp_path / "ran").exists() and Telemetry.opted_out_by_env()
