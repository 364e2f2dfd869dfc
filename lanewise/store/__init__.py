"""A run folder's record: one versioned SQLite file. Each module here reads and writes some of its tables."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from lanewise.store.migrations import APPLICATION_ID, FORMAT_VERSION, upgrade, version_of
from tracepoints.errors import InputError

STORE = "lanewise.sqlite"
#: How long a writer waits for another.
BUSY_S = 30.0

Store = sqlite3.Connection


def connect(folder: Path, create: bool = False) -> Store:
    """Open the folder's store. Use the connection as a context manager for each transaction."""
    path = folder / STORE
    if not (create or path.is_file()):
        raise InputError(f"{folder} is no run folder: it has no {STORE}")
    store = sqlite3.connect(path, BUSY_S, isolation_level="IMMEDIATE")
    store.row_factory = sqlite3.Row
    try:
        _prepare(store, path, create)
    except BaseException:
        store.close()
        raise
    return store


@contextmanager
def opened(folder: Path, create: bool = False) -> Iterator[Store]:
    """The store for one transaction, which is committed if the block succeeds."""
    with closing(connect(folder, create)) as store, store:
        yield store


def _prepare(store: Store, path: Path, create: bool) -> None:
    try:
        empty = not store.execute("SELECT 1 FROM sqlite_master").fetchone()
    except sqlite3.DatabaseError as error:
        raise InputError(f"{path} cannot be read: {error}") from None
    if empty and create:
        store.execute("PRAGMA journal_mode = WAL")
    elif store.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
        raise InputError(f"{path} is not a Lanewise store")
    if (version := version_of(store)) > FORMAT_VERSION:
        raise InputError(f"{path} was written by a newer Lanewise; upgrade to read it")
    if version < FORMAT_VERSION:
        upgrade(store)
    store.execute("PRAGMA foreign_keys = ON")
