"""Saving a scene, and running the rules again on the stored tracks."""

import shutil

import polars as pl

from lanewise.export.files import SCENE_PICTURE
from lanewise.export.pictures import write_scene_picture
from lanewise.export.run_folder import store_findings
from lanewise.footage import Footage
from lanewise.results import Result, find_events
from lanewise.run.camera_record import CameraRecord
from lanewise.run.lock import locked
from lanewise.scenes.file import SCENE, save_scene
from lanewise.store.event_queries import FOUND_LATER
from lanewise.store.findings import put_events
from lanewise.store.health import camera_health
from lanewise.store.tracks import stored_tracks
from lanewise.store.verdicts import SAME_S, reattach_verdicts
from lanewise.tables.events import event_table
from patterns.scene.model import Scene

SCENE_BEFORE_EDIT = "previous-scene.json"
#: A live camera has weeks of tracks. This much of the latest is judged again.
LIVE_PAST_S = 3600.0
#: A vehicle seen this lately is left to `watch`, which judges those in view by the new scene.
IN_VIEW_S = 2.0


def save_and_rerun(record: CameraRecord, scene: Scene) -> None:
    if record.is_live:
        _rerun_live(record, scene)
        return
    with locked(record.folder):
        tracks = stored_tracks(record.store, record.camera)
        footage = Footage(record.name, tracks, record.sources, notices=record.camera.notices)
        result = Result.of(footage, scene)
        with record.store:
            store_findings(record.store, result)
            _save(record, scene)
        write_scene_picture(record.file(SCENE_PICTURE), footage, scene)


def _rerun_live(record: CameraRecord, scene: Scene) -> None:
    """What was raised live stays, as people were alerted to it. What else the new scene shows is added."""
    store, name = record.store, record.name
    now_s = max((source.end_s for source in record.sources), default=0)
    since_s = now_s - LIVE_PAST_S
    tracks = stored_tracks(store, record.camera, since_s)
    if any(health.camera == name and health.state == "watching" for health in camera_health(store)):
        tracks = tracks[tracks.per_point(tracks.time[tracks.offsets[1:] - 1] < now_s - IN_VIEW_S)]
    footage = Footage(name, tracks, record.sources)
    events = find_events(footage.judged, scene) if record.sources else []
    with store:
        store.execute(
            "DELETE FROM events WHERE camera = ? AND start >= ? AND event_id GLOB ? "
            "AND event_id NOT IN (SELECT event_id FROM verdicts WHERE verdict = 'confirmed' AND event_id NOT NULL)",
            (name, since_s, f"{FOUND_LATER}*"),
        )
        query = (
            "SELECT 1 FROM events WHERE camera = ? AND start BETWEEN ? AND ? AND kind = ? AND track_id = ?"
        )
        fresh = [
            e
            for e in events
            if not store.execute(
                query, (name, e.start - SAME_S, e.end + SAME_S, e.kind, e.track_id)
            ).fetchone()
        ]
        table = event_table(fresh, footage, scene)
        put_events(store, table.with_columns(pl.col("event_id").str.replace("^.", FOUND_LATER)))
        reattach_verdicts(store, name, scene.lane_width)
        _save(record, scene)


def _save(record: CameraRecord, scene: Scene) -> None:
    if record.file(SCENE).exists():
        shutil.copyfile(record.file(SCENE), record.file(SCENE_BEFORE_EDIT))
    save_scene(scene, record.file(SCENE))
