"""The one thread that writes to the store, so that no camera waits for a disk or for another writer."""

import logging
import math
import sqlite3
import threading
import time
from collections.abc import Callable, Hashable
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

from lanewise.store import Store, connect

log = logging.getLogger(__name__)

#: What is not urgent is gathered for this long into one transaction; a refused one is tried again as often.
GATHER_S = 1.0
#: While the store refuses them, this many writes wait in memory, and this many bulky ones.
MOST_WAITING, MOST_BULKY = 50_000, 200
#: A transaction that takes longer is reported.
HUNG_S = 10.0
#: The write-ahead log is cut back to this after a checkpoint.
LOG_BYTES = 16_000_000

Write = Callable[[Store], object]


@dataclass
class _Job:
    write: Write
    bulky: bool
    done: threading.Event = field(default_factory=threading.Event)


class Writer:
    """Writes are committed in order. If the disk is full they wait, and are committed when there is room."""

    def __init__(self, folder: Path) -> None:
        self._failure: str | None = None
        self._folder, self._dropped, self._began_s = folder, 0, math.inf
        self._jobs: dict[Hashable, _Job] = {}
        self._lock, self._wake, self._closing = threading.Lock(), threading.Event(), False
        self._thread = threading.Thread(target=self._run, name="store", daemon=True)
        self._thread.start()

    @property
    def problem(self) -> str | None:
        cause = "a write does not end" if time.monotonic() - self._began_s > HUNG_S else self._failure
        return cause and f"The store cannot be written ({cause}). Alerts still go out, and records wait."

    def submit(
        self, write: Write, key: Hashable = None, *, urgent: bool = False, bulky: bool = False
    ) -> threading.Event:
        """Returns what is set once it is committed. It takes the place of a waiting write with the same key."""
        job, key = _Job(write, bulky), key or object()
        with self._lock:
            self._jobs.pop(key, None)
            self._jobs[key] = job
        if urgent and not self.problem:
            self._wake.set()
        return job.done

    def flush(self, timeout_s: float) -> bool:
        """Wait for everything submitted so far."""
        return self.submit(lambda store: None, urgent=True).wait(timeout_s)

    def close(self) -> int:
        """Returns how many writes never reached the store."""
        self._closing = True
        self._wake.set()
        self._thread.join()
        return len(self._jobs) + self._dropped

    def _run(self) -> None:
        with closing(connect(self._folder)) as store:
            store.execute(f"PRAGMA journal_size_limit = {LOG_BYTES}")
            store.execute("PRAGMA synchronous = FULL")  # else, in some builds, a power cut undoes commits
            last = False
            while not last:
                self._wake.wait(GATHER_S)
                self._wake.clear()
                last, self._began_s = self._closing, time.monotonic()
                self._commit(store)
                self._began_s = math.inf

    def _commit(self, store: Store) -> None:
        with self._lock:
            batch = dict(self._jobs)
        try:
            with store:
                for job in batch.values():
                    _attempt(job.write, store)
        except sqlite3.Error as error:
            self._failure = str(error)
            self._shed()
            return
        self._failure = None
        with self._lock:
            for key, job in batch.items():
                if self._jobs.get(key) is job:
                    del self._jobs[key]
                job.done.set()

    def _shed(self) -> None:
        with self._lock:
            bulky = [key for key, job in self._jobs.items() if job.bulky]
            for key in {*bulky[:-MOST_BULKY], *list(self._jobs)[:-MOST_WAITING]}:
                del self._jobs[key]
                self._dropped += 1


def _attempt(write: Write, store: Store) -> None:
    """A write that is itself at fault must not hold up the others for ever."""
    try:
        write(store)
    except Exception as error:
        # SQLite's generic code means a faulty statement. The others of these types mean a full, busy or damaged file.
        of_the_file = type(error) in (sqlite3.OperationalError, sqlite3.DatabaseError)
        if of_the_file and getattr(error, "sqlite_errorcode", None) != sqlite3.SQLITE_ERROR:
            raise
        log.exception("A record could not be stored.")
