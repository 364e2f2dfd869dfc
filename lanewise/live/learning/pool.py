"""Learning runs in a process of its own, at low priority, so that it neither delays alerts nor keeps memory."""

import os
import subprocess
import sys
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from pydantic import TypeAdapter

from lanewise.live.storage.writer import Writer
from patterns.scene.model import Scene

#: Learning reads the store, so it first waits this long for the latest tracks to be committed.
COMMIT_WAIT_S = 10.0
#: Many times what the most traffic takes on a busy machine.
LONGEST_S = 1800.0
#: One learning job runs at a time for every this many cores, which leaves the rest to cameras.
CORES_PER_JOB = 4
_PACKAGES = Path(__file__).parents[3]


@dataclass(frozen=True)
class LearningJob:
    """What to learn from."""

    folder: Path
    camera: str
    since_s: float
    moved: bool
    """Learn from the times when the camera showed another view, and not from the others."""
    scene: Scene
    """With patterns: the one to propose changes to. Without: the picture, and whatever the user has drawn."""
    final: bool = False
    """No more traffic will come, so any scene is better than none."""


class LearningPool:
    """Learning jobs take their turns."""

    def __init__(self, writer: Writer) -> None:
        self._writer = writer
        self._pool = ThreadPoolExecutor(max((os.cpu_count() or 1) // CORES_PER_JOB, 1), "learner")
        self._children: set[subprocess.Popen[bytes]] = set()
        self._closed = False

    def submit(self, job: LearningJob) -> Future[Scene | None]:
        """It gives None if the traffic so far settles nothing, or changes nothing."""
        return self._pool.submit(self._learn, job)

    def close(self) -> None:
        self._closed = True
        for child in self._children.copy():
            child.kill()
        self._pool.shutdown(cancel_futures=True)

    def _learn(self, job: LearningJob) -> Scene | None:
        self._writer.flush(COMMIT_WAIT_S)
        start = f"import sys; sys.path.insert(0, {str(_PACKAGES)!r}); "
        start += "from lanewise.live.learning.process import main; main()"
        pipe, order = subprocess.PIPE, TypeAdapter(LearningJob).dump_json(job)
        command = [sys.executable, "-P", "-c", start]
        # In a session of its own, Ctrl+C does not reach it.
        with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True) as child:
            self._children.add(child)
            try:
                scene, errors = child.communicate(order, LONGEST_S * (not self._closed))
            finally:
                child.kill()
                self._children.remove(child)
        if child.returncode:
            reason = errors.decode(errors="replace").strip().rpartition("\n")[2]
            raise RuntimeError(reason or f"exit status {child.returncode}")
        return Scene.model_validate_json(scene) if scene else None
