"""Where things that can be made again are kept, and whether one of them is still whole."""

import atexit
import hashlib
import os
import shutil
from contextlib import suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryFile, mkdtemp

from platformdirs import user_cache_path

from tracepoints.atomic import atomic_path

CHECKSUM = ".sha256"


def cache_folder() -> Path:
    """It may be read-only, as in a container whose cache was filled when it was built."""
    return Path(os.environ.get("LANEWISE_CACHE") or user_cache_path("lanewise"))


def writable_cache() -> Path:
    """The cache folder, or else one that lasts as long as this process."""
    return folder if is_writable(folder := cache_folder()) else _temporary_folder()


def is_writable(folder: Path) -> bool:
    """Makes the folder if need be."""
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=folder).close()
        return True
    return False


def note_checksum(path: Path) -> None:
    with atomic_path(path.with_name(path.name + CHECKSUM)) as draft:
        draft.write_bytes(_checksum(path))


def is_intact(path: Path) -> bool:
    """Whether the file is as it was at `note_checksum`. Damaged weights would load, and detect nonsense."""
    with suppress(OSError):
        return path.with_name(path.name + CHECKSUM).read_bytes() == _checksum(path)
    return False


def _checksum(path: Path) -> bytes:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest().encode()


@cache
def _temporary_folder() -> Path:
    folder = Path(mkdtemp(prefix="lanewise-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return folder
