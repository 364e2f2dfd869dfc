"""YOLO on a CPU: converted once, cached, and run without torch."""

import hashlib
import os
import platform
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import openvino as ov

from tracepoints.cache import cache_folder, is_intact, writable_cache
from tracepoints.errors import InputError
from vision.detection.detections import Detections
from vision.detection.networks.cpu import CpuModel
from vision.detection.networks.yolo_head import PIXELS, decode, padded
from vision.pictures import Picture

PACKAGES = Path(__file__).parents[3]
CALIBRATION_VIDEO = PACKAGES / "videos" / "sample.mp4"
#: Part of the cache's key. Raise it when the conversion changes what it writes.
RECIPE = 3
#: OpenVINO's 8-bit kernels are for x86; on Arm its floating-point ones are the fast path.
EIGHT_BIT_MACHINES = ("x86_64", "amd64")


class OpenVinoYolo:
    pixels = PIXELS

    def __init__(self, weights: Path, notify: Callable[[str], None]) -> None:
        path = converted(weights, notify)
        classes, stride = map(ov.Core().read_model(path).get_rt_info, ("classes", "stride"))
        self._classes, self._stride = (
            [int(index) for index in classes.astype(str).split()],
            int(stride.astype(str)),
        )
        self._model = CpuModel(path, path.with_suffix(".compiled"))
        self._pool = ThreadPoolExecutor(self._model.streams)

    def submit(self, picture: Picture) -> Callable[[], Detections]:
        picture = padded(picture, self._stride)
        return self._pool.submit(
            lambda: decode(self._model.maps(picture), len(picture), self._classes)
        ).result


def converted(weights: Path, notify: Callable[[str], None]) -> Path:
    """The cached conversion of these weights, made now if there is none."""
    bits = 8 if platform.machine().lower() in EIGHT_BIT_MACHINES else 32
    key = hashlib.sha256(f"{RECIPE} {bits} {ov.get_version()}".encode())
    for source in weights, CALIBRATION_VIDEO:
        key.update(source.read_bytes())
    name = Path("models", f"{key.hexdigest()[:24]}.xml")
    target = cache_folder() / name if _is_whole(cache_folder() / name) else writable_cache() / name
    if not _is_whole(target):
        notify(f"Converting {weights.name} for this CPU. This happens once, and takes about half a minute.")
        search_path = os.pathsep.join(filter(None, [str(PACKAGES), os.environ.get("PYTHONPATH")]))
        child = subprocess.run(
            [
                sys.executable,
                "-P",
                "-m",
                "vision.detection.networks.yolo_convert",
                weights,
                target,
                str(bits),
            ],
            env=os.environ | {"PYTHONPATH": search_path},
            capture_output=True,
            text=True,
            errors="replace",
        )
        if child.returncode:
            reason = child.stderr.strip().rpartition("\n")[2] or f"exit status {child.returncode}"
            raise InputError(f"Cannot convert the model: {reason}")
    return target


def _is_whole(model: Path) -> bool:
    return is_intact(model) and is_intact(model.with_suffix(".bin"))
