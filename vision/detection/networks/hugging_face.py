"""Any object-detection model that the transformers library loads."""

from pathlib import Path

import numpy as np
import torch
from transformers import AutoImageProcessor, AutoModelForObjectDetection
from transformers.utils import logging

from tracepoints.errors import InputError
from vision.detection.detections import FAINTEST_SCORE, Detections, road_user_classes
from vision.detection.networks.batches import Batches
from vision.pictures import Picture

#: DETR and its kin are trained on larger pictures than YOLO, and lose small vehicles below this.
PIXELS = 864 * 480


class HuggingFaceModel(Batches):
    pixels = PIXELS

    def __init__(self, folder: Path, name: str, device: str) -> None:
        super().__init__(self._detect_batch)
        logging.set_verbosity_error()
        logging.disable_progress_bar()
        safely = {"local_files_only": True, "trust_remote_code": False}
        precision = torch.float16 if device == "cuda" else torch.float32
        try:
            self._processor = AutoImageProcessor.from_pretrained(folder, **safely)
            model = AutoModelForObjectDetection.from_pretrained(folder, use_safetensors=True, **safely)
        except (OSError, ValueError, ImportError) as error:
            reason = str(error).strip().partition("\n")[0]
            raise InputError(f"{name} cannot be loaded as an object detector: {reason}") from error
        self._model = model.to(device, precision).eval()
        self._classes = road_user_classes(model.config.id2label, name)

    def _detect_batch(self, pictures: Picture) -> list[Detections]:
        rgb = list(np.ascontiguousarray(pictures[..., ::-1]))
        # A model that takes any size gets the one chosen for the traffic; the others get their own.
        fixed_size = self._processor.size.get("height") is not None
        inputs = self._processor(images=rgb, do_resize=fixed_size, return_tensors="pt")
        with torch.inference_mode():
            outputs = self._model(**inputs.to(device=self._model.device, dtype=self._model.dtype))
        answers = self._processor.post_process_object_detection(
            outputs, threshold=FAINTEST_SCORE, target_sizes=[pictures.shape[1:3]] * len(pictures)
        )
        return [self._road_users(**answer) for answer in answers]

    def _road_users(self, boxes: torch.Tensor, scores: torch.Tensor, labels: torch.Tensor) -> Detections:
        classes = np.array([self._classes.get(label, -1) for label in labels.tolist()], np.int64)
        return Detections(boxes.double().cpu().numpy(), scores.double().cpu().numpy(), classes)[classes >= 0]
