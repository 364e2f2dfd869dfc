"""A run folder's record: one versioned SQLite file. Each module here reads and writes some of its tables."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock

from lanewise.store.migrations import APPLICATION_ID, FORMAT_VERSION, upgrade, version_of
from tracepoints.errors import InputError

STORE = "lanewise.sqlite"
#: How long a writer waits for another.
BUSY_S = 30.0

Store = sqlite3.Connection
_copying = Lock()


def connect(folder: Path, create: bool = False, name: str = STORE) -> Store:
    """Open the folder's store. Use the connection as a context manager for each transaction."""
    path = folder / name
    if not (create or path.is_file()):
        raise InputError(f"{folder} is no run folder: it has no {name}")
    store = _read_only(path) if is_read_only(folder, name) else _open(path)
    try:
        _prepare(store, path, create)
    except BaseException:
        store.close()
        raise
    return store


@contextmanager
def opened(folder: Path, create: bool = False, name: str = STORE) -> Iterator[Store]:
    """The store for one transaction, which is committed if the block succeeds."""
    with closing(connect(folder, create, name)) as store, store:
        yield store


def is_read_only(folder: Path, name: str = STORE) -> bool:
    path = folder / name
    return path.exists() and not (os.access(folder, os.W_OK) and os.access(path, os.W_OK))


def _open(path: Path, options: str = "") -> Store:
    store = sqlite3.connect(path.absolute().as_uri() + options, BUSY_S, isolation_level="IMMEDIATE", uri=True)
    store.row_factory = sqlite3.Row
    return store


def _read_only(path: Path) -> Store:
    """In place if SQLite can read it there and it needs no upgrade; otherwise from a temporary copy."""
    # SQLite reads a write-ahead log only through its index, which it cannot create here. `immutable` ignores both.
    log, index = (Path(f"{path}-{suffix}") for suffix in ("wal", "shm"))
    if not log.exists() or index.exists():
        store = _open(path, "?mode=ro" if log.exists() else "?immutable=1")
        _check(store, path)
        if version_of(store) == FORMAT_VERSION:
            return store
        store.close()
    with _copying:
        files = tuple((file, file.stat().st_mtime_ns) for file in (path, log) if file.exists())
        return _open(Path(_upgraded_copy(files).name, path.name), "?mode=ro")


@lru_cache(4)
def _upgraded_copy(files: tuple[tuple[Path, int], ...]) -> TemporaryDirectory[str]:
    scratch = TemporaryDirectory(prefix="lanewise-")
    for file, _ in files:
        shutil.copyfile(file, Path(scratch.name, file.name))
    connect(Path(scratch.name), name=files[0][0].name).close()
    return scratch


def _prepare(store: Store, path: Path, create: bool) -> None:
    if _check(store, path, may_be_empty=create):
        store.execute("PRAGMA journal_mode = WAL")
    if version_of(store) < FORMAT_VERSION:
        upgrade(store)
    store.execute("PRAGMA foreign_keys = ON")


def _check(store: Store, path: Path, may_be_empty: bool = False) -> bool:
    """Refuse a file that this Lanewise cannot use. Returns whether it is empty."""
    try:
        empty = not store.execute("SELECT 1 FROM sqlite_master").fetchone()
    except sqlite3.DatabaseError as error:
        raise InputError(f"{path} cannot be read: {error}") from None
    if (
        not (empty and may_be_empty)
        and store.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID
    ):
        raise InputError(f"{path} is not a Lanewise store")
    if version_of(store) > FORMAT_VERSION:
        raise InputError(f"{path} was written by a newer Lanewise; upgrade to read it")
    return empty
