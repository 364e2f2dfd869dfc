"""Tracking recordings on a Ray cluster. Nodes only track: the driver alone writes, so nothing counts twice."""

from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, CancelledError, Future, InvalidStateError, wait
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Event, Thread
from typing import Any

import ray
from ray.exceptions import GetTimeoutError, RayActorError, RayError

from lanewise.cluster.model import Model
from lanewise.footage import Footage
from lanewise.ingest.cluster_actor import TrackingActor, fingerprint
from lanewise.ingest.jobs import Job, JobRunner
from lanewise.progress import Progress
from tracepoints.errors import InputError
from vision import Detector

#: One tracker keeps about this many cores busy, with its decoder and its network.
CPUS_EACH = 2
CHUNK_BYTES = 4 * 2**20
#: A file that was being tracked when this many processes died is the cause. So is a node that fails this often.
ATTEMPTS = 3
#: Threads look this often for the run's end, and the user is told when no tracker has run for the second figure.
POLL_S, PATIENCE_S = 0.1, 60.0


class ClusterError(OSError):
    """The cluster is at fault and no file is, so the run stops, and can be resumed."""


@dataclass
class _PendingJob:
    job: Job
    done: Callable[[Footage], None]
    result: Future[Footage] = field(default_factory=Future)
    deaths: int = 0


@contextmanager
def cluster_runner(
    detector: Detector, model: str | None, files: int, progress: Progress
) -> Iterator[JobRunner]:
    """A runner for that many files, on the cluster that is connected. `detector` was loaded from `model`."""
    cpus = [int(node["Resources"].get("CPU", 0)) for node in ray.nodes() if node["Alive"]]
    if not any(cpus):
        raise InputError("no node of the cluster offers a CPU")
    each = min(CPUS_EACH, *filter(None, cpus))
    runner = _ClusterRunner(detector, progress, Model.of(model, detector), each)
    threads = [Thread(target=runner.serve) for _ in range(min(sum(count // each for count in cpus), files))]
    try:
        for thread in threads:
            thread.start()
        yield runner
    finally:
        runner.closed.set()
        for thread in filter(Thread.is_alive, threads):
            thread.join()


class _ClusterRunner(JobRunner):
    """Each thread keeps one tracker alive, and takes a file only when that is ready for it."""

    def __init__(self, detector: Detector, progress: Progress, model: Model, cpus: int) -> None:
        super().__init__(detector, progress)
        self.closed = Event()
        self._model = model
        self._actor = ray.remote(TrackingActor).options(num_cpus=cpus, scheduling_strategy="SPREAD")
        self._queue: SimpleQueue[_PendingJob] = SimpleQueue()
        self._failure: Future[Any] = Future()
        self._ready: set[object] = set()

    def submit(self, job: Job, done: Callable[[Footage], None]) -> Callable[[], Footage]:
        if any(part.path.is_dir() for part in job.parts):  # only single files are sent to nodes
            return super().submit(job, done)
        parts = [replace(part, path=part.path.absolute()) for part in job.parts]
        self._queue.put(pending_job := _PendingJob(replace(job, parts=parts), done))
        return partial(self._result, pending_job)

    def serve(self) -> None:
        try:
            while True:
                with self._tracker() as tracker, suppress(RayActorError):
                    while True:
                        self._track(tracker, self._next())
        except Exception as error:
            if isinstance(error, RayError):
                cause = str(getattr(error, "cause", error)).strip().rpartition("\n")[2]
                error = ClusterError(f"a node of the cluster failed: {cause}")
            with suppress(InvalidStateError):  # another thread was first
                self._failure.set_exception(error)

    def _result(self, pending_job: _PendingJob) -> Footage:
        name = pending_job.job.parts[0].path.name
        with self.progress.stage(f"Tracking {name} on the cluster"):
            while not wait([pending_job.result, self._failure], PATIENCE_S, FIRST_COMPLETED).done:
                if not self._ready:
                    self.progress.notice("Waiting for a node of the cluster with a free CPU.")
        footage: Footage = (pending_job.result if pending_job.result.done() else self._failure).result()
        for notice in footage.notices:
            self.progress.notice(notice)
        return footage

    @contextmanager
    def _tracker(self) -> Iterator[Any]:
        """One with the detector loaded. It waits for as long as no node has room."""
        for attempts_left in reversed(range(ATTEMPTS)):
            tracker = self._actor.remote()
            try:
                self._get(tracker.load.remote(self._model))
                self._ready.add(tracker)
                yield tracker
                return
            except RayActorError:
                if not attempts_left:
                    raise
            finally:
                self._ready.discard(tracker)
                ray.kill(tracker)

    def _next(self) -> _PendingJob:
        while not self.closed.is_set():
            with suppress(Empty):
                return self._queue.get(timeout=POLL_S)
        raise CancelledError

    def _track(self, tracker: Any, pending_job: _PendingJob) -> None:
        """Settle the pending job, or put it back and raise RayActorError if the tracker died."""
        files, began = [part.path for part in pending_job.job.parts], False
        try:
            for file in self._get(tracker.lacks.remote({file: fingerprint(file) for file in files})):
                self._send(tracker, file)
            began = True
            found = self._get(tracker.track.remote(pending_job.job))
        except RayActorError:
            pending_job.deaths += began
            if pending_job.deaths < ATTEMPTS:
                self.progress.notice(f"A node's tracker was lost; {files[0].name} goes to another.")
                self._queue.put(pending_job)
            else:
                pending_job.result.set_exception(InputError(f"{ATTEMPTS} trackers died on {files[0]}"))
            raise
        if isinstance(found, str):
            pending_job.result.set_exception(InputError(found))
        else:
            pending_job.done(found)
            pending_job.result.set_result(found)

    def _send(self, tracker: Any, file: Path) -> None:
        with file.open("rb") as opened:
            while chunk := opened.read(CHUNK_BYTES):
                self._get(tracker.receive.remote(file, chunk))

    def _get(self, answer: Any) -> Any:
        while not self.closed.is_set():
            with suppress(GetTimeoutError):
                return ray.get(answer, timeout=POLL_S)
        raise CancelledError
