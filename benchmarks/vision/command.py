"""`lanewise` as a user runs it: a process of its own, with default settings."""

import os
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

#: Taken before Ultralytics is imported, as that sets thread limits for every child.
ENVIRONMENT = dict(os.environ)


@dataclass(frozen=True)
class Cost:
    wall_s: float
    cpu_s: float
    peak_mb: float = 0.0


def run(command: str, clip: Path, weights: Path) -> Cost:
    """One `track` or `analyze`, whose output is thrown away."""
    with TemporaryDirectory() as folder:
        output = Path(folder, "tracks.parquet" if command == "track" else "run")
        arguments = [sys.executable, "-m", "lanewise", command, clip, "-o", output, "--model", weights]
        start = time.perf_counter()
        child = subprocess.Popen(
            arguments, env=ENVIRONMENT, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        )
        _, status, usage = os.wait4(child.pid, 0)
        wall_s = time.perf_counter() - start
    if status:
        raise RuntimeError(f"This failed: {' '.join(map(str, arguments))}")
    return Cost(wall_s, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)
