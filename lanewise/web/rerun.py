"""Saving a scene, and running the rules again on the stored tracks if the change can affect them."""

from collections.abc import Callable
from functools import partial

from lanewise.export.kept_footage import cut_event_clips
from lanewise.export.reattach import detach_verdicts, reattach_verdicts
from lanewise.export.run_folder import store_findings
from lanewise.run.camera_record import CameraRecord
from lanewise.run.event_clips import EVENT_CLIPS
from lanewise.run.lock import locked
from lanewise.run.rejudge import merge_findings, rejudge
from lanewise.run.scene_history import rules_digest
from lanewise.store.event_queries import FOUND_LATER
from lanewise.store.health import camera_health
from lanewise.store.scenes import applied_scene
from lanewise.store.tracks import tracks_in_view
from lanewise.store.verdicts import confirmed_event_ids
from lanewise.web.exports import mark_exports_due
from patterns.scene.model import Scene

#: A live camera has weeks of tracks. This much of the latest is judged again.
LIVE_PAST_S = 3600.0
#: A vehicle seen this lately is left to `watch`, which judges those in view by the new scene.
IN_VIEW_S = 2.0
#: Given what is being done, and the share of it that is done if that is known.
Report = Callable[[str, float | None], None]


def save_and_rerun(record: CameraRecord, scene: Scene, by: str, report: Report) -> bool:
    """Returns whether the rules were run. The scene is written first, so that an interruption cannot lose it."""
    if record.is_live:
        due = bool(record.sources) and rules_digest(scene) != rules_digest(record.scene)
        _save(record, scene, by)
        if due:
            report("Searching the last hour again", None)
            _rerun_live(record, scene)
        return due
    with locked(record.folder):
        _save(record, scene, by)
        if due := rules_digest(scene) != applied_scene(record.store, record.name):
            _rerun(record, scene, report)
        return due


def _save(record: CameraRecord, scene: Scene, by: str) -> None:
    with record.store:
        mark_exports_due(record.store)
    record.history.replace(scene, by)


def _rerun(record: CameraRecord, scene: Scene, report: Report) -> None:
    store, advance = record.store, partial(report, "Running the rules")
    advance(None)
    result = rejudge(store, record.camera, scene, advance=advance)
    report("Storing the events", None)
    with store:
        mark_exports_due(store)  # first, as it takes the write lock, which keeps new verdicts out
        detach_verdicts(store, record.name, result.tracks)
        store_findings(store, result)
        reattach_verdicts(store, [(result.footage, scene.lane_width)])
    if (record.folder / EVENT_CLIPS).is_dir():
        cut_event_clips(record, partial(report, "Keeping the events' clips"))


def _rerun_live(record: CameraRecord, scene: Scene) -> None:
    store, name = record.store, record.name
    watching = any(health.camera == name and health.state == "watching" for health in camera_health(store))
    in_view = tracks_in_view(store, record.camera, IN_VIEW_S) if watching else []
    result = rejudge(store, record.camera, scene, record.sources[-1].end_s - LIVE_PAST_S, in_view)
    with store:
        mark_exports_due(store)
        query = "SELECT event_id, track_id FROM events WHERE camera = ? AND event_id GLOB ?"
        judged, found_later = set(result.tracks.ids.tolist()), store.execute(query, (name, f"{FOUND_LATER}*"))
        replaced = {event_id for event_id, track in found_later if track in judged} - confirmed_event_ids(
            store
        )
        detach_verdicts(store, name, result.tracks, replaced)
        merge_findings(store, result)
        reattach_verdicts(store, [(result.footage, scene.lane_width)])
