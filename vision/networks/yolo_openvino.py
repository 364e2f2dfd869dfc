"""YOLO on a CPU: converted once, cached, and run without torch."""

import hashlib
import os
import platform
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import openvino as ov

from tracepoints.cache import cache_folder
from tracepoints.errors import InputError
from vision.detections import Detections
from vision.networks.yolo_head import PIXELS, decode
from vision.pictures import Picture

PACKAGES = Path(__file__).parents[2]
CALIBRATION_VIDEO = PACKAGES / "videos" / "sample.mp4"
#: Part of the cache's key. Raise it when the conversion changes what it writes.
RECIPE = 2
#: OpenVINO's 8-bit kernels are for x86; on Arm its floating-point ones are the fast path.
EIGHT_BIT_MACHINES = ("x86_64", "amd64")
#: Pinned threads could not step aside for the decoder's.
SETTINGS = {"PERFORMANCE_HINT": "THROUGHPUT", "ENABLE_CPU_PINNING": False}
#: Kernels are kept for about ten sizes of input. Left alone, they pile up to more than a gigabyte.
BOUNDED_CACHE = {"CPU_RUNTIME_CACHE_CAPACITY": "800"}


class OpenVinoYolo:
    """One picture a stream, as that beats sharing one picture between cores."""

    pixels = PIXELS

    def __init__(self, weights: Path, notify: Callable[[str], None]) -> None:
        core, path = ov.Core(), converted(weights, notify)
        model = core.read_model(path)
        self._classes = [int(index) for index in model.get_rt_info("classes").astype(str).split()]
        try:
            kept = {"CACHE_DIR": str(path.parent / "compiled")}  # saves a third of a second at each start
            self._model = core.compile_model(path, "CPU", SETTINGS | BOUNDED_CACHE | kept)
        except (
            RuntimeError
        ):  # the bound is not in OpenVINO's public interface, and the cache may be read-only
            self._model = core.compile_model(model, "CPU", SETTINGS)
        self._pool = ThreadPoolExecutor(self._model.get_property("OPTIMAL_NUMBER_OF_INFER_REQUESTS"))
        self._worker = threading.local()

    def submit(self, picture: Picture) -> Callable[[], Detections]:
        return self._pool.submit(self._detect, picture).result

    def _detect(self, picture: Picture) -> Detections:
        if not hasattr(self._worker, "request"):
            self._worker.request = self._model.create_infer_request()
        maps = self._worker.request.infer(picture[None], share_inputs=True, share_outputs=True)
        return decode([batch[0] for batch in maps.to_tuple()], len(picture), self._classes)


def converted(weights: Path, notify: Callable[[str], None]) -> Path:
    """The cached conversion of these weights, made now if there is none."""
    bits = 8 if platform.machine().lower() in EIGHT_BIT_MACHINES else 32
    key = hashlib.sha256(f"{RECIPE} {bits} {ov.get_version()}".encode())
    for source in weights, CALIBRATION_VIDEO:
        key.update(source.read_bytes())
    cache = cache_folder()
    target = cache / "models" / f"{key.hexdigest()[:24]}.xml"
    if not (target.exists() and target.with_suffix(".bin").exists()):
        notify(f"Converting {weights.name} for this CPU. This happens once, and takes about half a minute.")
        search_path = os.pathsep.join(filter(None, [str(PACKAGES), os.environ.get("PYTHONPATH")]))
        child = subprocess.run(
            [sys.executable, "-P", "-m", "vision.networks.yolo_convert", weights, target, str(bits)],
            env=os.environ | {"PYTHONPATH": search_path},
            capture_output=True,
            text=True,
            errors="replace",
        )
        if child.returncode:
            reason = child.stderr.strip().rpartition("\n")[2] or f"exit status {child.returncode}"
            raise InputError(f"Cannot convert the model: {reason}")
    return target
