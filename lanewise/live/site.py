"""The live job: a site's cameras into a run folder, until they end or are stopped."""

import logging
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, ExitStack, contextmanager
from functools import partial
from pathlib import Path

from fastapi import APIRouter

from lanewise.detector_choice import detector_for
from lanewise.export.files import SCENE_PICTURE, export_run
from lanewise.export.pictures import write_scene_picture
from lanewise.footage import Footage
from lanewise.live.alerts.delivery_queue import DeliveryQueue
from lanewise.live.alerts.mqtt import Mqtt
from lanewise.live.alerts.webhook import Webhook
from lanewise.live.backend.camera_backend import CameraBackend
from lanewise.live.backend.services import SiteServices
from lanewise.live.config.settings import Site
from lanewise.live.learning.pool import LearningPool
from lanewise.live.monitor import Monitor
from lanewise.live.storage.registration import check_site, register
from lanewise.live.storage.retention import apply_retention
from lanewise.live.storage.writer import Writer
from lanewise.live.workers.camera_group import TICK_S, TIDY_EVERY_S, release_free_memory
from lanewise.live.workers.local import LocalWorkers, Workers
from lanewise.progress import Progress
from lanewise.run.lock import locked
from lanewise.store import opened
from lanewise.store.cameras import cameras, sources
from lanewise.store.health import Health, put_health, retired_cameras
from lanewise.store.tracks import stored_tracks
from patterns.edit import resized
from patterns.scene.model import Scene
from tracepoints.errors import InputError

log = logging.getLogger(__name__)

#: At a stop, alerts get this long to be delivered.
DELIVERY_S = 2.0
#: A problem that comes and goes is logged again only after it has been gone this long.
RETELL_S = 600.0
#: A file that blocks holds up one of this many threads.
DISK_THREADS = 4
#: At a stop, tracks.parquet gets the newest tracks that take this much in the store: about a second's work.
EXPORTED_TRACK_BYTES = 25e6
#: scene.png shows the tracks of this long before the stop.
DRAWN_S = 600.0

#: Given routes to add, it serves the page and yields its URL.
Serve = Callable[[Sequence[APIRouter]], AbstractContextManager[str]]


def watch(
    site: Site,
    folder: Path,
    stop: threading.Event,
    serve: Serve,
    progress: Progress | None = None,
    workers: Workers | None = None,
) -> None:
    """Run until `stop` is set or every camera is a recording that has ended, then write the exports."""
    check_site(site, folder)
    workers = workers or LocalWorkers()
    with locked(folder):
        detector = detector_for(site.model, progress or Progress())
        registered = register(site, folder, detector)
        with running(site, folder) as services:
            backends = [CameraBackend(*pair, services) for pair in zip(registered, site.cameras, strict=True)]
            monitor = Monitor(backends, services, lambda: [detector.fallback, *workers.problems()])
            publish(monitor.healths(), services)
            with serve([monitor.router()]) as url:
                log.info("The page is at %s", url)
                for webhook in site.webhooks:
                    if not webhook.secret:
                        log.warning("Alerts to %s are not signed, since it has no secret.", webhook.name)
                log.info("Preparing the rules, which takes longer the first time.")
                workers.start(backends, detector)
                _supervise(workers, backends, monitor, services, site, stop)
        _export(folder, {backend.name: backend.scene for backend in backends})
        failed = [health for health in monitor.healths() if health.state == "offline"]
        if len(failed) == len(backends) and all(camera.address.file for camera in site.cameras):
            raise InputError(f"{failed[0].camera}: {failed[0].detail}")


@contextmanager
def running(site: Site, folder: Path) -> Iterator[SiteServices]:
    """The threads that cameras share. The writer ends last, so that it stores what the others leave."""
    writer = Writer(folder)
    try:
        with ExitStack() as stack:
            deliveries = [DeliveryQueue(each, Webhook(each), folder, writer) for each in site.webhooks]
            deliveries += [DeliveryQueue(each, Mqtt(each), folder, writer) for each in site.mqtt]
            stack.callback(_close_deliveries, deliveries)
            learning_pool = LearningPool(writer)
            stack.callback(learning_pool.close)
            disk = stack.enter_context(ThreadPoolExecutor(DISK_THREADS, "disk"))
            yield SiteServices(folder, writer, deliveries, learning_pool, disk)
    finally:
        lost = writer.close()
    if lost:
        raise OSError(f"{lost} records were lost, because the store in {folder} could not be written")


def _close_deliveries(deliveries: Sequence[DeliveryQueue]) -> None:
    until_s = time.monotonic() + DELIVERY_S
    for delivery in deliveries:
        delivery.close(until_s)


def _supervise(
    workers: Workers,
    backends: Sequence[CameraBackend],
    monitor: Monitor,
    services: SiteServices,
    site: Site,
    stop: threading.Event,
) -> None:
    tidied_s, told = -TIDY_EVERY_S, dict[str, float]()
    with opened(services.folder) as store:
        retired = set(retired_cameras(store)) - {backend.name for backend in backends}
    try:
        while not stop.wait(TICK_S) and (workers.tick() or any(b.finishing.is_alive() for b in backends)):
            publish(healths := monitor.healths(), services, retired)
            told = _tell(healths, monitor.problems(), told)
            if time.monotonic() >= tidied_s + TIDY_EVERY_S:
                tidied_s = time.monotonic()
                retain = partial(
                    apply_retention, folder=services.folder, limits=site.retention, now_unix=time.time()
                )
                services.writer.submit(retain, "retention")
                release_free_memory()
    finally:
        workers.close()
        stopped = (
            Health(h.camera, "stopped", h.detail, h.learned, updated_unix=h.updated_unix)
            for h in monitor.healths()
        )
        publish(list(stopped), services)


def publish(healths: list[Health], services: SiteServices, retired: Iterable[str] = ()) -> None:
    for health in healths:
        services.writer.submit(partial(put_health, health=health), ("health", health.camera))
    for delivery in services.deliveries:
        if isinstance(delivery.sender, Mqtt):
            delivery.sender.show(healths, retired)


def _tell(healths: list[Health], of_site: list[str], told: dict[str, float]) -> dict[str, float]:
    """Log each problem when it appears, and learning at every tenth of the way. Returns when each last held."""
    lines = dict.fromkeys(of_site, logging.WARNING)
    for health in healths:
        lines |= {
            f"{health.camera}: {text}": logging.WARNING for text in health.degraded if text not in of_site
        }
        if health.state == "learning" and health.learned >= 0.1:
            lines[f"{health.camera}: learning, {int(health.learned * 10) * 10}% of the way"] = logging.INFO
    for line in lines.keys() - told:
        log.log(lines[line], "%s", line)
    now_s = time.monotonic()
    return {line: at_s for line, at_s in told.items() if now_s - at_s < RETELL_S} | dict.fromkeys(
        lines, now_s
    )


def _export(folder: Path, scenes: dict[str, Scene]) -> None:
    """`scenes` are those in use, which a broken file does not change."""
    export_run(folder, scenes=scenes, track_bytes=EXPORTED_TRACK_BYTES)
    with opened(folder) as store:
        for camera in cameras(store):
            if (
                (scene := scenes.get(camera.name))
                and scene.patterns
                and (watched := sources(store, camera.name))
            ):
                tracks = stored_tracks(store, camera, watched[-1].end_s - DRAWN_S)
                footage = Footage(camera.name, tracks, watched, notices=camera.notices)
                write_scene_picture(
                    folder / camera.folder / SCENE_PICTURE, footage, resized(scene, camera.frame_size)
                )
