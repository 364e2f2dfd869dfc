"""The input files, which are read where they are for as long as their fingerprints match."""

import hashlib
from functools import lru_cache
from pathlib import Path

import numpy as np

from lanewise.inputs import printable
from tracepoints.errors import InputError

#: A fingerprint reads this many blocks, spread from a file's first byte to its last, so a day's video takes no
#: longer than a minute's.
BLOCKS, BLOCK_BYTES = 32, 32_768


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
