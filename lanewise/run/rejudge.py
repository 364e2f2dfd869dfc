"""Judging and counting a camera's stored tracks again, by another scene."""

from collections.abc import Callable, Sequence

import numpy as np
import polars as pl

from detectors.core.events import Event
from lanewise.footage import Footage
from lanewise.incidents import SAME_S, Incident
from lanewise.results import Result
from lanewise.store import Store
from lanewise.store.cameras import Camera, sources
from lanewise.store.event_queries import FOUND_LATER
from lanewise.store.findings import put_events, replace_passages, track_spans
from lanewise.store.tracks import stored_tracks
from lanewise.store.verdicts import confirmed_event_ids
from lanewise.tables.events import event_table
from patterns.scene.model import Scene

#: Tracks are read from this much earlier, to tell which of them began before the span.
LEAD_S = 10.0


def rejudge(
    store: Store,
    camera: Camera,
    scene: Scene,
    since_s: float = -np.inf,
    in_view: Sequence[int] = (),
    advance: Callable[[float], None] | None = None,
) -> Result:
    """The events and counts of the stored tracks that begin at `since_s` or later. It only reads the store.

    The tracks `in_view` are left to `watch`, which judges them as they go on. `advance` is told the share done.
    """
    tracks = stored_tracks(store, camera, since_s - LEAD_S)
    chosen = (tracks.time[tracks.offsets[:-1]] >= since_s) & ~np.isin(tracks.ids, in_view)
    watched = sources(store, camera.name)
    return Result.of(
        Footage(camera.name, tracks[tracks.per_point(chosen)], watched, notices=camera.notices),
        scene,
        advance,
    )


def merge_findings(store: Store, result: Result) -> None:
    """Store what `rejudge` found for a live camera. Its tracks are counted afresh, and no new event alerts.

    What was raised live stays, since people were alerted to it, and so does what they confirmed.
    """
    name, spans, confirmed = result.camera, track_spans(result.tracks), confirmed_event_ids(store)
    judged, earliest_s = {track for track, *_ in spans}, min((start for _, start, _ in spans), default=np.inf)
    query = 'SELECT event_id, kind, track_id, to_pattern, start, "end" FROM events WHERE camera = ? AND start >= ?'
    kept: dict[int | str, list[Incident]] = {}
    for known in [Incident(*row) for row in store.execute(query, (name, earliest_s - SAME_S))]:
        if (
            known.event_id.startswith(FOUND_LATER)
            and known.track_id in judged
            and known.event_id not in confirmed
        ):
            store.execute("DELETE FROM events WHERE event_id = ?", (known.event_id,))
        else:
            kept.setdefault(known.track_id, []).append(known)

    def is_new(event: Event) -> bool:
        new = Incident.of("", event)
        return not any(known.is_raised_again_as(new, 0) for known in kept.get(event.track_id, ()))

    table = event_table(list(filter(is_new, result.events)), result.footage, result.scene)
    put_events(store, table.with_columns(pl.col("event_id").str.replace("^.", FOUND_LATER)))
    replace_passages(store, name, spans, result.passages)
