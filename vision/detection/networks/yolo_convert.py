"""A YOLO checkpoint converted to OpenVINO: `python -m vision.detection.networks.yolo_convert WEIGHTS TARGET BITS`.

It is a process of its own because torch takes 700 MB, and Ultralytics changes OpenCV's threading.
"""

import sys
from collections.abc import Iterator
from pathlib import Path

import cv2
import nncf
import numpy as np
import openvino as ov
import torch
from ultralytics.utils import ASSETS

from tracepoints.atomic import atomic_path
from tracepoints.cache import note_checksum
from tracepoints.errors import InputError
from vision.detection.networks.yolo_head import padded
from vision.detection.networks.yolo_module import YoloModule
from vision.detection.networks.yolo_openvino import CALIBRATION_VIDEO
from vision.pictures import Picture, resized
from vision.video.source import VideoFile

CALIBRATION_SIZE = (640, 384)
#: Photographs are also shown tiled, because traffic cameras see small things.
TILINGS = (1, 2, 4)
#: Frames of the rendered sample this far apart show different traffic.
CALIBRATION_STEP_S = 12.0


def calibration_pictures() -> Iterator[Picture]:
    """A fixed set, so that the converted model never depends on what footage came first."""
    width, height = CALIBRATION_SIZE
    for path in sorted(ASSETS.glob("*.jpg")):
        photograph = cv2.imread(str(path))
        for tiles in TILINGS:
            yield np.tile(resized(photograph, (width // tiles, height // tiles)), (tiles, tiles, 1))
    due_s = CALIBRATION_STEP_S
    for frame in VideoFile(CALIBRATION_VIDEO).frames():
        if frame.time >= due_s:
            due_s += CALIBRATION_STEP_S
            yield resized(frame.bgr(), CALIBRATION_SIZE)


def convert(weights: Path, target: Path, bits: int) -> None:
    """Write `target` (.xml) and its .bin. The model takes pictures of any size."""
    module = YoloModule(weights)
    example = torch.zeros(1, 2 * module.stride, 3 * module.stride, 3, dtype=torch.uint8)
    traced = torch.jit.trace(module, example, check_trace=False)
    model = ov.convert_model(traced, example_input=example, input=[([1, -1, -1, 3], ov.Type.u8)])
    if bits == 8:
        pictures = [padded(picture[None], module.stride) for picture in calibration_pictures()]
        model = nncf.quantize(
            model,
            nncf.Dataset(pictures),
            preset=nncf.QuantizationPreset.MIXED,
            subset_size=len(pictures),
            # Biases corrected on pictures that are not real traffic move scores away from the float model's.
            advanced_parameters=nncf.AdvancedQuantizationParameters(disable_bias_correction=True),
        )
    model.set_rt_info(" ".join(map(str, module.classes)), "classes")
    model.set_rt_info(str(module.stride), "stride")
    with atomic_path(target) as draft:
        ov.save_model(model, draft, compress_to_fp16=False)
        draft.with_suffix(".bin").replace(target.with_suffix(".bin"))
    for file in target, target.with_suffix(".bin"):
        note_checksum(file)


if __name__ == "__main__":
    try:
        convert(Path(sys.argv[1]), Path(sys.argv[2]), int(sys.argv[3]))
    except InputError as error:
        sys.exit(str(error))
