"""From a model's name to something that detects."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

from tracepoints.errors import InputError
from vision.detection.detections import Network
from vision.detection.networks.batches import cuda_present

BUILTIN = "builtin"
DEFAULT_MODEL = "Ultralytics/YOLO11/yolo11n.pt"
HUB_NAME = re.compile(r"\w[\w.-]*/\w[\w.-]*(?<!\.pt)|\w[\w.-]*/\w[\w.-]*/[\w./-]+\.pt")


@dataclass(frozen=True)
class Detector:
    """Holds nothing of any one camera, so that many can share it."""

    name: str
    network: Network | None = None
    """None for `builtin`, which works alone, and does not name kinds of vehicle."""
    fallback: str | None = None
    """Why `builtin` runs in place of the default model."""


def load_detector(model: str | None = None, notify: Callable[[str], None] = lambda _: None) -> Detector:
    """`model` is `builtin`, a YOLO checkpoint, a transformers folder, or the hub's name for either.

    None is the default model, or `builtin` if that cannot be had. Any other model that cannot be had
    raises InputError. `notify` is told of a download or a conversion before it starts.
    """
    if model == BUILTIN:
        return Detector(BUILTIN)
    name = model or DEFAULT_MODEL
    try:
        return Detector(Path(name).name if name.endswith(".pt") else name, _network(name, notify))
    except InputError as error:
        if model:
            raise
        return Detector(BUILTIN, fallback=f"Using the less accurate builtin detector: {error}.")


def _network(name: str, notify: Callable[[str], None]) -> Network:
    """Each runtime is imported only when chosen: they take from 0.2 s to 5 s."""
    path, yolo = Path(name).expanduser(), name.endswith(".pt")
    if not (path.exists() or HUB_NAME.fullmatch(name)):
        raise InputError(f"The model {name} does not exist")
    if path.exists() and path.is_file() != yolo:
        raise InputError(f"The model {name} is neither a YOLO checkpoint (.pt) nor a transformers folder")
    if not yolo and not find_spec("transformers"):
        raise InputError(f"The model {name} needs Lanewise installed with its `huggingface` extra")
    if not path.exists():
        from vision.detection.networks.hub import fetch

        path = fetch(name, notify)
    if not yolo:
        from vision.detection.networks.hugging_face import HuggingFaceModel

        return HuggingFaceModel(path, name, "cuda" if cuda_present() else "cpu")
    if cuda_present():
        from vision.detection.networks.yolo_torch import TorchYolo

        return TorchYolo(path, "cuda")
    from vision.detection.networks.yolo_openvino import OpenVinoYolo

    return OpenVinoYolo(path, notify)
