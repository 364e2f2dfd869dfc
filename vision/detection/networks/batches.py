"""Pictures gathered into batches, for the networks that run in torch."""

import ctypes
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future

import numpy as np

from vision.detection.detections import Detections
from vision.pictures import Picture

#: Larger batches gain little on a GPU, and cost memory.
LARGEST_BATCH = 16


def cuda_present() -> bool:
    """Asks the driver first, so that a machine with none never pays for importing torch."""
    for driver in ("libcuda.so.1", "nvcuda.dll"):
        try:
            ctypes.CDLL(driver)
        except OSError:
            continue
        import torch

        return bool(torch.cuda.is_available())
    return False


class Batches:
    """Holds pictures until an answer is wanted, then runs all that wait with the same shape together."""

    def __init__(self, detect: Callable[[Picture], Sequence[Detections]]) -> None:
        self._detect = detect
        self._waiting: dict[tuple[int, ...], list[tuple[Picture, Future[Detections]]]] = {}
        self._lock = threading.Lock()

    def submit(self, picture: Picture) -> Callable[[], Detections]:
        answer: Future[Detections] = Future()
        with self._lock:
            self._waiting.setdefault(picture.shape, []).append((picture, answer))

        def result() -> Detections:
            with self._lock:
                while not answer.done():
                    self._run(self._waiting[picture.shape])
            return answer.result()

        return result

    def _run(self, waiting: list[tuple[Picture, Future[Detections]]]) -> None:
        pictures, answers = zip(*waiting[:LARGEST_BATCH], strict=True)
        for answer, found in zip(answers, self._detect(np.stack(pictures)), strict=True):
            answer.set_result(found)
        del waiting[:LARGEST_BATCH]
