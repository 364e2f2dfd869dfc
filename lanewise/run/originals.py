"""The input files, which are read where they are for as long as their fingerprints match."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np

from lanewise.inputs import printable
from tracepoints.errors import InputError
from vision.video.part import VideoPart
from vision.video.seekable import ROUNDING_S
from vision.video.source import Frame, VideoFile

#: A fingerprint reads this many blocks, spread from a file's first byte to its last, so a day's video takes no
#: longer than a minute's.
BLOCKS, BLOCK_BYTES = 32, 32_768


@dataclass(frozen=True)
class Untimed:
    """A folder of frames, or a stream with no timestamps, at the rate at which it was analysed."""

    path: Path
    fps: float | None

    @cached_property
    def video(self) -> VideoFile:
        return VideoFile(self.path, self.fps)

    def frames(self, from_s: float, to_s: float) -> Iterator[Frame]:
        """The frame on show at `from_s`, and those after it until `to_s`."""
        first_s = max(np.floor((from_s + ROUNDING_S) * self.video.fps) / self.video.fps, 0)
        return VideoPart(self.path, first_s, to_s if to_s > from_s else np.inf, fps=self.fps).frames()


def fingerprint(path: Path) -> str | None:
    """Of a file's length and content, or of a folder of frames. None if it cannot be read."""
    try:
        status = path.stat()
        return _fingerprint(path, status.st_size, (status.st_mtime_ns, status.st_ctime_ns, status.st_ino))
    except (OSError, ValueError):
        return None


def original(path: Path, analysed: str | None) -> Path:
    """The path, if it holds the file with that fingerprint. Raises InputError, saying why not."""
    name = printable(path.name)
    if analysed is None:
        raise InputError(f"{name} is not in the run folder; analyse it again to see it here")
    if (found := fingerprint(path)) is None:
        raise InputError(f"{name} is no longer in {printable(str(path.parent))}")
    if found != analysed:
        raise InputError(f"{name} has changed since it was analysed; analyse it again")
    return path


@lru_cache(4096)
def _fingerprint(path: Path, size: int, version: tuple[int, ...]) -> str | None:
    if path.is_dir():
        listing = sorted((file.name, file.stat().st_size) for file in path.iterdir())
        return hashlib.sha256(ascii(listing).encode()).hexdigest()[:32]
    if not path.is_file():  # reading a pipe or a device would never end
        return None
    digest = hashlib.sha256(str(size).encode())
    with path.open("rb") as file:
        for offset in np.linspace(0, max(size - BLOCK_BYTES, 0), BLOCKS).astype(int).tolist():
            file.seek(offset)
            digest.update(file.read(BLOCK_BYTES))
    return digest.hexdigest()[:32]
