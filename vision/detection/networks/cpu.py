"""A network on OpenVINO's CPU runtime, for any number of threads."""

import threading
from contextlib import suppress
from pathlib import Path

import openvino as ov

from tracepoints.cache import is_intact, note_checksum
from tracepoints.tracks import Floats
from vision.pictures import Picture

#: One picture a stream beats sharing a picture between cores. Pinned threads could not step aside for the decoder's.
SETTINGS = {"PERFORMANCE_HINT": "THROUGHPUT", "ENABLE_CPU_PINNING": False}
#: Kernels are kept for about ten sizes of input. Left alone, they pile up to more than a gigabyte.
BOUNDED_CACHE = {"CPU_RUNTIME_CACHE_CAPACITY": "800"}


class CpuModel:
    def __init__(self, model: Path | ov.Model, compiled_folder: Path | None = None) -> None:
        """Keeping the compiled model in a folder saves a large one a third of a second at each start."""
        core = ov.Core()
        kept = {"CACHE_DIR": str(compiled_folder)} if compiled_folder and _cleared(compiled_folder) else {}
        known = _blobs(compiled_folder)
        try:
            self._model = core.compile_model(model, "CPU", SETTINGS | BOUNDED_CACHE | kept)
        except (
            RuntimeError
        ):  # the bound is not in OpenVINO's public interface, and the folder may be read-only
            self._model = core.compile_model(model, "CPU", SETTINGS)
        with suppress(OSError):
            for blob in _blobs(compiled_folder) - known:
                note_checksum(blob)
        self.streams: int = self._model.get_property("OPTIMAL_NUMBER_OF_INFER_REQUESTS")
        self._worker = threading.local()

    def maps(self, picture: Picture) -> list[Floats]:
        """The outputs, which last only until this thread calls again."""
        if not hasattr(self._worker, "request"):
            self._worker.request = self._model.create_infer_request()
        outputs = self._worker.request.infer(picture[None], share_inputs=True, share_outputs=True)
        return [batch[0] for batch in outputs.to_tuple()]


def _blobs(folder: Path | None) -> set[Path]:
    return set(folder.glob("*.blob")) if folder else set()


def _cleared(folder: Path) -> bool:
    """Whether the folder is rid of damaged models, which OpenVINO would load unchecked."""
    with suppress(OSError):
        for blob in _blobs(folder):
            if not is_intact(blob):
                blob.unlink(missing_ok=True)
        return True
    return False
