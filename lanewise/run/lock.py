"""One run at a time in a run folder. The system drops the lock of a process that dies."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from tracepoints.errors import InputError

LOCK = ".lanewise.lock"
#: Long enough to outwait another process that is only checking.
WAIT_S = 0.5


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Hold the folder. Raises InputError if another run does."""
    lock = FileLock(folder / LOCK, timeout=WAIT_S)
    try:
        lock.acquire()
    except Timeout:
        raise InputError(f"another run is writing to {folder}; stop it, or choose another folder") from None
    try:
        yield
    finally:
        lock.release()


def is_locked(folder: Path) -> bool:
    try:
        with FileLock(folder / LOCK, timeout=0):
            return False
    except Timeout:
        return True


def check_unlocked(folder: Path) -> None:
    if (folder / LOCK).exists():
        with locked(folder):
            pass
