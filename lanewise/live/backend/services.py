"""What a site's cameras share on the run folder's machine."""

from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from pathlib import Path

from lanewise.live.alerts.delivery_queue import DeliveryQueue
from lanewise.live.learning.pool import LearningPool
from lanewise.live.storage.writer import Writer


@dataclass(frozen=True)
class SiteServices:
    folder: Path
    writer: Writer
    deliveries: Sequence[DeliveryQueue]
    learning_pool: LearningPool
    disk: Executor
    """For files and reads, so that no camera waits for the disk."""
