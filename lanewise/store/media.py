"""Snapshots and clips of live events, and the fingerprints of input files.

Every live event has a snapshot. One of severity `violation` or `critical` gets its clip some seconds after it
ends. Either may have another resolution than the camera's `frame_size`, which tracks and scenes use.
"""

import json
from collections.abc import Mapping
from dataclasses import astuple, dataclass
from pathlib import Path

from lanewise.store import Store

#: No clip is longer than this, so none that covers a moment belongs to an event further from it.
LONGEST_CLIP_S = 120.0
#: A clip shows this long before an event starts and after it ends, but no more than this on either side of the alarm.
CLIP_MARGIN_S, CLIP_REACH_S = 5.0, 20.0
#: In base64, a snapshot of this size leaves its alert well under the 128 kB at which AWS IoT hangs up.
SNAPSHOT_BYTES = 64_000


@dataclass(frozen=True)
class Media:
    event_id: str
    camera: str
    snapshot_s: float
    """On the camera's timeline."""
    snapshot: str | None = None
    """A JPEG with the offender outlined. Paths are within the run folder, with forward slashes."""
    clip: str | None = None
    """An MP4 of clean video: H.264, unless the camera sends H.265, VP9 or AV1."""
    clip_start_s: float | None = None
    """The clip's second 0, on the camera's timeline."""
    clip_end_s: float | None = None
    size_bytes: int = 0


def put_media(store: Store, media: Media) -> None:
    store.execute("INSERT OR REPLACE INTO media VALUES (?, ?, ?, ?, ?, ?, ?, ?)", astuple(media))


def add_clip(store: Store, event_id: str, clip: str, span_s: tuple[float, float], size_bytes: int) -> None:
    store.execute(
        "UPDATE media SET clip = ?, clip_start_s = ?, clip_end_s = ?, size_bytes = size_bytes + ? WHERE event_id = ?",
        (clip, *span_s, size_bytes, event_id),
    )


def event_media(store: Store, event_id: str) -> Media | None:
    """The event's own media, or else those of another whose clip shows the moment when it was raised.

    Running the rules again gives events new ids, and this is how they keep their clips.
    """
    row = store.execute("SELECT * FROM media WHERE event_id = ?", (event_id,)).fetchone()
    row = row or (
        store.execute(
            "SELECT media.* FROM events JOIN media USING (camera) WHERE events.event_id = ?1 "
            "AND snapshot_s BETWEEN raised - ?2 AND raised + ?2 AND raised BETWEEN clip_start_s AND clip_end_s "
            "ORDER BY abs(snapshot_s - raised) LIMIT 1",
            (event_id, LONGEST_CLIP_S),
        ).fetchone()
    )
    return Media(**row) if row else None


def awaits_clip(store: Store, camera: str, time_s: float, raised_since_s: float) -> bool:
    """Whether an alarm that is recent enough and near that moment has yet to get its clip."""
    query = (
        "SELECT 1 FROM events e LEFT JOIN media USING (event_id) WHERE e.camera = ?1 "
        "AND start BETWEEN ?2 - ?4 AND ?2 + ?4 AND raised >= ?3 AND abs(raised - ?2) < ?4 / 2 "
        "AND severity != 'info' AND clip IS NULL"
    )
    return bool(store.execute(query, (camera, time_s, raised_since_s, LONGEST_CLIP_S)).fetchone())


def put_fingerprints(store: Store, by_path: Mapping[Path, tuple[str, float | None]]) -> None:
    """In place of all those stored. Each comes with its `Source.fps`."""
    store.execute("DELETE FROM fingerprints")
    rows = ((json.dumps(str(path)), *facts) for path, facts in by_path.items())
    store.executemany("INSERT INTO fingerprints VALUES (?, ?, ?)", rows)


def fingerprints(store: Store) -> dict[Path, str]:
    return {Path(json.loads(path)): value for path, value, _ in store.execute("SELECT * FROM fingerprints")}


def stored_fingerprint(store: Store, path: Path | None) -> tuple[str | None, float | None]:
    """With the file's `Source.fps`."""
    query = "SELECT fingerprint, fps FROM fingerprints WHERE path = ?"
    fingerprint, fps = store.execute(query, (json.dumps(str(path)),)).fetchone() or (None, None)
    return fingerprint, fps


def clips_near(store: Store, camera: str, time_s: float) -> list[tuple[str, float, float]]:
    """The path, start and end of every clip that shows that moment, and of some just before and after."""
    query = (
        "SELECT clip, clip_start_s, clip_end_s FROM media "
        "WHERE camera = ?1 AND snapshot_s BETWEEN ?2 - ?3 AND ?2 + ?3 AND clip NOT NULL"
    )
    return [tuple(row) for row in store.execute(query, (camera, time_s, LONGEST_CLIP_S))]
