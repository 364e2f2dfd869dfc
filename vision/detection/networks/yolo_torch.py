"""YOLO on a GPU: batched, in half precision."""

from pathlib import Path

import torch

from vision.detection.detections import Detections
from vision.detection.networks.batches import Batches
from vision.detection.networks.yolo_head import PIXELS, decode, padded
from vision.detection.networks.yolo_module import YoloModule
from vision.pictures import Picture


class TorchYolo(Batches):
    pixels = PIXELS

    def __init__(self, weights: Path, device: str, precision: torch.dtype = torch.float16) -> None:
        super().__init__(self._detect_batch)
        self._device = device
        self._module = YoloModule(weights).to(device, precision)

    def _detect_batch(self, pictures: Picture) -> list[Detections]:
        pictures = padded(pictures, self._module.stride)
        with torch.inference_mode():
            outputs = self._module(torch.from_numpy(pictures).to(self._device))
        maps = [output.float().cpu().numpy() for output in outputs]
        return [decode(each, pictures.shape[1], self._module.classes) for each in zip(*maps, strict=True)]
