"""What a site's cameras share on the run folder's machine."""

import time
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from lanewise.live.alerts.delivery_queue import DeliveryQueue
from lanewise.live.alerts.mqtt import Mqtt
from lanewise.live.alerts.webhook import Webhook
from lanewise.live.config.settings import Site
from lanewise.live.learning.pool import LearningPool
from lanewise.live.storage.writer import Writer

#: At a stop, alerts get this long to be delivered.
DELIVERY_S = 2.0
#: A file that blocks holds up one of this many threads.
DISK_THREADS = 4


@dataclass(frozen=True)
class SiteServices:
    folder: Path
    writer: Writer
    deliveries: Sequence[DeliveryQueue]
    learning_pool: LearningPool
    disk: Executor


@contextmanager
def running(site: Site, folder: Path) -> Iterator[SiteServices]:
    """The writer ends last, so that it stores what the others leave."""
    writer = Writer(folder)
    deliveries = [DeliveryQueue(each, Webhook(each), folder, writer) for each in site.webhooks]
    deliveries += [DeliveryQueue(each, Mqtt(each), folder, writer) for each in site.mqtt]
    try:
        with closing(LearningPool(writer)) as pool, ThreadPoolExecutor(DISK_THREADS, "disk") as disk:
            yield SiteServices(folder, writer, deliveries, pool, disk)
    finally:
        until_s = time.monotonic() + DELIVERY_S
        for delivery in deliveries:
            delivery.close(until_s)
        lost = writer.close()
    if lost:
        raise OSError(f"{lost} records were lost, because the store in {folder} could not be written")
