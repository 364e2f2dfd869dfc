"""What tracks recordings on a node. It trusts no path: a file is the driver's own, or else it is sent."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import IO

from lanewise.cluster.model import Model
from lanewise.footage import Footage
from lanewise.ingest.jobs import Job, do_job
from lanewise.progress import Progress
from tracepoints.errors import InputError

#: Hashing all of a file would pull a shared disk's every byte through the driver.
SAMPLES, SAMPLE_BYTES = 16, 65_536


def fingerprint(path: Path) -> str:
    """Of the file's size, the nanosecond at which it was written, and samples from end to end."""
    with path.open("rb") as file:
        facts = os.fstat(file.fileno())
        digest = hashlib.sha256(f"{facts.st_size} {facts.st_mtime_ns}".encode())
        for number in range(SAMPLES):
            file.seek(max(facts.st_size - SAMPLE_BYTES, 0) * number // (SAMPLES - 1))
            digest.update(file.read(SAMPLE_BYTES))
    return digest.hexdigest()


class TrackingActor:
    """A Ray actor. Files are sent with `receive` before the call that uses them, which also drops them."""

    def __init__(self) -> None:
        self._received: dict[Path, IO[bytes]] = {}

    def lacks(self, fingerprints: dict[Path, str]) -> list[Path]:
        return [path for path, wanted in fingerprints.items() if not _has(path, wanted)]

    def receive(self, path: Path, chunk: bytes) -> None:
        """Into a file without a name, so that no footage stays behind however this process ends."""
        if path not in self._received:
            self._received[path] = TemporaryFile()  # noqa: SIM115
        self._received[path].write(chunk)
        self._received[path].flush()

    def load(self, model: Model) -> None:
        self._detector = model.load()

    def track(self, job: Job) -> Footage | str:
        """The footage, or what is wrong with the file."""
        with self._scratch() as folder:
            parts = list(job.parts)
            for number, part in enumerate(job.parts):
                if part.path in self._received:
                    link = folder / str(number) / part.path.name  # FFmpeg and the notices go by the name
                    link.parent.mkdir()
                    link.symlink_to(_opened_as(self._received[part.path]))
                    parts[number] = replace(part, path=link)
            try:
                return do_job(replace(job, parts=parts), self._detector, Progress())
            except InputError as error:
                return str(error).replace(str(parts[0].path), str(job.parts[0].path))

    @contextmanager
    def _scratch(self) -> Iterator[Path]:
        try:
            with TemporaryDirectory(prefix="lanewise-") as folder:
                yield Path(folder)
        finally:
            while self._received:
                self._received.popitem()[1].close()


def _has(path: Path, wanted: str) -> bool:
    with suppress(OSError):
        return path.is_file() and fingerprint(path) == wanted
    return False


def _opened_as(file: IO[bytes]) -> str:
    return f"/proc/self/fd/{file.fileno()}"
