"""Deleting what is too old, or the oldest of too much. A confirmed event keeps its row, media and tracks."""

from contextlib import suppress
from pathlib import Path

from lanewise.footage import seconds_at
from lanewise.live.config.settings import Retention
from lanewise.store import Store
from lanewise.store.cameras import cameras, sources
from lanewise.store.passage_sums import DAY_S, keep_sums
from lanewise.store.verdicts import confirmed_event_ids

#: A confirmed event keeps the tracks and clips from this long before it to this long after.
CONTEXT_S = 30.0
#: However little room there is, the last minutes stay: their clips are still being cut and their alerts sent.
NEWEST_KEPT_S = 300.0

_FREE_MEDIA = (
    "media WHERE NOT EXISTS (SELECT 1 FROM kept WHERE kept.event_id = media.event_id OR "
    "(kept.camera = media.camera AND raised BETWEEN clip_start_s AND clip_end_s))"
)
_FREE_TRACKS = (
    "tracks WHERE NOT draft AND NOT EXISTS "
    "(SELECT 1 FROM kept WHERE kept.camera = tracks.camera AND from_s <= last_s AND first_s <= to_s)"
)


def apply_retention(store: Store, folder: Path, limits: Retention, now_unix: float) -> None:
    """Age applies to everything. Size takes only snapshots, clips and tracks, which are nearly all of it."""
    _note_what_is_kept(store, now_unix)
    age_s = limits.days * DAY_S
    for camera, now_s in store.execute("SELECT * FROM present").fetchall():
        store.execute(
            'DELETE FROM events WHERE camera = ?1 AND start < ?2 AND "end" < ?2 '
            "AND event_id NOT IN (SELECT event_id FROM kept)",
            (camera, now_s - age_s),
        )
        _delete_counts(store, camera, now_s - max(limits.count_days * DAY_S, age_s))
    store.execute("DELETE FROM health_log WHERE at_unix < ?", (now_unix - age_s,))
    store.execute("DELETE FROM suppressed WHERE event_id NOT IN (SELECT event_id FROM events)")
    store.execute("DELETE FROM outbox WHERE added_unix < ?", (now_unix - age_s,))
    for each in cameras(store):
        keep_sums(store, each)
    _delete_bulk(store, folder, age_s)
    if (excess := used_bytes(store) - limits.gigabytes * 1e9) > 0:
        _delete_bulk(store, folder, max(_age_that_frees(store, excess), NEWEST_KEPT_S))


def used_bytes(store: Store) -> int:
    """The store's file does not shrink, and uses its free pages again."""
    pages = "(page_count - freelist_count) * page_size FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
    return store.execute(f"SELECT (SELECT IFNULL(SUM(size_bytes), 0) FROM media) + {pages}").fetchone()[0]


def _note_what_is_kept(store: Store, now_unix: float) -> None:
    store.execute("CREATE TEMP TABLE IF NOT EXISTS present (camera PRIMARY KEY, now_s)")
    store.execute("CREATE TEMP TABLE IF NOT EXISTS kept (event_id PRIMARY KEY, camera, raised, from_s, to_s)")
    store.execute("DELETE FROM present")
    store.execute("DELETE FROM kept")
    for camera in cameras(store):
        if watched := sources(store, camera.name):
            now_s = seconds_at(watched[-1], now_unix)
            store.execute("INSERT INTO present VALUES (?, ?)", (camera.name, now_s))
    store.executemany(
        "INSERT INTO kept SELECT event_id, camera, raised, start - ?2, raised + ?2 FROM events WHERE event_id = ?1",
        ((event_id, CONTEXT_S) for event_id in confirmed_event_ids(store)),
    )


def _delete_counts(store: Store, camera: str, before_s: float) -> None:
    """With the stretches that they were counted in, so that no old bin reads as an empty road."""
    query = "SELECT MAX(end_s) FROM sources WHERE camera = ? AND end_s < ?"
    if (end_s := store.execute(query, (camera, before_s)).fetchone()[0]) is None:
        return
    gone = (
        "sources WHERE camera = ?1 AND end_s <= ?2 AND NOT EXISTS "
        "(SELECT 1 FROM kept WHERE kept.camera = ?1 AND raised BETWEEN start_s AND end_s)"
    )
    for span in _deleted(store, "start_s, end_s", gone, camera, end_s):
        store.execute("DELETE FROM passages WHERE camera = ? AND time BETWEEN ? AND ?", (camera, *span))


def _delete_bulk(store: Store, folder: Path, age_s: float) -> None:
    for camera, now_s in store.execute("SELECT * FROM present").fetchall():
        store.execute(f"DELETE FROM {_FREE_TRACKS} AND camera = ? AND last_s <= ?", (camera, now_s - age_s))
        old = f"{_FREE_MEDIA} AND camera = ? AND snapshot_s <= ?"
        for names in _deleted(store, "snapshot, clip", old, camera, now_s - age_s):
            for path in (folder / name for name in names if name):
                if path.resolve().is_relative_to(folder.resolve()):
                    with suppress(OSError):
                        path.unlink()
                        path.parent.rmdir()


def _deleted(store: Store, columns: str, rows: str, *values: object) -> list:
    """RETURNING would need SQLite 3.35, and some long-term Linux releases have 3.34."""
    found = store.execute(f"SELECT {columns} FROM {rows}", values).fetchall()
    store.execute(f"DELETE FROM {rows}", values)
    return found


def _age_that_frees(store: Store, wanted_bytes: float) -> float:
    now = "(SELECT now_s FROM present WHERE present.camera = {}.camera)"
    oldest_first = store.execute(
        f"SELECT {now.format('media')} - snapshot_s AS age_s, size_bytes FROM {_FREE_MEDIA} UNION ALL "
        f"SELECT {now.format('tracks')} - last_s, LENGTH(parquet) FROM {_FREE_TRACKS} ORDER BY age_s DESC"
    )
    for age_s, size in oldest_first.fetchall():
        wanted_bytes -= size
        if wanted_bytes <= 0 and age_s is not None:
            return age_s - 1e-3
    return 0.0
