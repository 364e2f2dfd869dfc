"""Tracepoints, in chunks by time, so that a moment of a long recording is quick to read."""

import io
from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np
import polars as pl

from lanewise.store import Store
from lanewise.store.cameras import Camera
from tracepoints.files import as_frame, from_frame, parquet_notes, tracks_metadata, with_notes
from tracepoints.tracks import Tracks

#: A minute or two of a busy road.
CHUNK_POINTS = 20_000
#: Its first and last second, and its Parquet file.
Chunk = tuple[float, float, bytes]


def chunks_of(tracks: Tracks) -> Iterator[Chunk]:
    order, metadata = np.argsort(tracks.time, kind="stable"), tracks_metadata(tracks)
    for first in range(0, len(order), CHUNK_POINTS):
        chunk, parquet = tracks[np.sort(order[first : first + CHUNK_POINTS])], io.BytesIO()
        as_frame(chunk).write_parquet(parquet, compression="lz4", statistics=False, metadata=metadata)
        yield float(chunk.time.min()), float(chunk.time.max()), parquet.getvalue()


def add_chunks(store: Store, camera: str, chunks: Iterable[Chunk], draft: bool = False) -> None:
    """A `draft` takes the place of the camera's last one."""
    if draft:
        store.execute("DELETE FROM tracks WHERE camera = ? AND draft", (camera,))
    rows = ((camera, first_s, last_s, draft, parquet) for first_s, last_s, parquet in chunks)
    store.executemany("INSERT INTO tracks VALUES (?, ?, ?, ?, ?)", rows)


def add_tracks(store: Store, camera: str, tracks: Tracks, draft: bool = False) -> None:
    add_chunks(store, camera, chunks_of(tracks), draft)


def keep_drafts(store: Store, camera: str) -> None:
    """What a run that was killed left as a draft is now the record."""
    store.execute("UPDATE tracks SET draft = 0 WHERE camera = ? AND draft", (camera,))


def tracks_in_view(store: Store, camera: Camera, within_s: float) -> list[int]:
    """The ids of the tracks that a running `watch` saw in the last so many seconds that it has stored."""
    query = "SELECT MAX(end_s) FROM sources WHERE camera = ?"
    (now_s,) = store.execute(query, (camera.name,)).fetchone()
    return [] if now_s is None else stored_tracks(store, camera, now_s - within_s).ids.tolist()


def newest_tracks_since_s(store: Store, camera: str, most_bytes: float) -> float:
    """The second from which the camera's chunks take no more than that, or -inf if all of them do."""
    query = "SELECT last_s, LENGTH(parquet) FROM tracks WHERE camera = ? ORDER BY last_s DESC"
    for last_s, size in store.execute(query, (camera,)):
        if (most_bytes := most_bytes - size) < 0:
            return float(np.nextafter(last_s, np.inf))
    return -np.inf


def track_chunks(store: Store, camera: str, from_s: float = -np.inf, to_s: float = np.inf) -> Iterator[bytes]:
    """The Parquet files that hold any of that time, in order."""
    query = "SELECT parquet FROM tracks WHERE camera = ? AND last_s >= ? AND first_s <= ? ORDER BY last_s"
    return (row[0] for row in store.execute(query, (camera, from_s, to_s)))


def stored_tracks(store: Store, camera: Camera, from_s: float = -np.inf, to_s: float = np.inf) -> Tracks:
    if not (chunks := list(track_chunks(store, camera.name, from_s, to_s))):
        return Tracks.from_columns([], [], [], frame_size=camera.frame_size)
    rows = pl.concat(map(pl.read_parquet, chunks)).filter(pl.col("time").is_between(from_s, to_s))
    tracks = with_notes(from_frame(rows, camera.frame_size), parquet_notes(chunks[-1]))
    return replace(tracks, frame_size=camera.frame_size)


def first_tracks(store: Store, camera: Camera) -> Tracks:
    """The first chunk: a quick sample of where the traffic runs."""
    (last_s,) = store.execute("SELECT MIN(last_s) FROM tracks WHERE camera = ?", (camera.name,)).fetchone()
    return stored_tracks(store, camera, to_s=last_s or 0)
