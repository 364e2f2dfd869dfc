"""What a site's cameras share."""

from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from pathlib import Path

from lanewise.live.courier import Courier
from lanewise.live.learner import Learner
from lanewise.live.writer import Writer
from vision import Detector


@dataclass(frozen=True)
class Run:
    folder: Path
    detector: Detector
    writer: Writer
    couriers: Sequence[Courier]
    learner: Learner
    encoder: Executor
    """For the clips of cameras whose codec no browser plays."""
    saver: Executor
    """For the latest pictures, so that no camera waits for the disk."""
