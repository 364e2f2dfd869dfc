"""The scene editor. The page holds the draft; its picture stays here."""

import hashlib
from collections import Counter
from concurrent.futures import wait
from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, Literal

from fastapi import APIRouter, HTTPException, Query, Request, Response
from pydantic import BaseModel, Field, FiniteFloat

from lanewise.inputs import ANNOTATED
from lanewise.render.lanes import ZONES
from lanewise.report.drawing import Drawing, drawing_of
from lanewise.run.camera_record import CameraRecord
from lanewise.run.live_files import PROPOSED_SCENE
from lanewise.run.scene_history import rules_digest
from lanewise.scenes.file import as_saved, parse_scene
from lanewise.store import is_read_only
from lanewise.store.event_queries import Filter, tallies
from lanewise.store.scenes import SceneVersion, applied_scene
from lanewise.store.verdicts import unmatched_verdicts
from lanewise.web.api.verdicts import LONGEST_NAME
from lanewise.web.rerun import save_and_rerun
from lanewise.web.run import SceneSave, ServedRun, ThisRun, WritableRun, author
from patterns import edit as edits
from patterns.scene.model import Scene, ZoneKind
from tracepoints.errors import InputError

router = APIRouter()
Wait = Annotated[
    float | None, Query(ge=0, le=60, description="Answer 202, with the progress, after this many seconds.")
]


class Edit(BaseModel):
    scene: Scene
    flip: int | None = None
    merge: tuple[int, int] | None = None
    north_deg: FiniteFloat | None = None


class Save(BaseModel):
    scene: Scene
    revision: str
    """Of the scene that was edited."""
    accepts: str | None = None
    """The revision of the proposal that it comes from."""
    restores: int | None = None
    """The version in the history that it comes from."""
    by: str = Field("", max_length=LONGEST_NAME)


@dataclass
class Draft:
    scene: Scene
    drawing: Drawing


@dataclass
class Stored(Draft):
    revision: str
    picture: str | None
    zone_titles: dict[ZoneKind, str]
    saving: bool
    """Whether a save is under way."""
    rules_due: bool
    """Whether the events are still those of another scene, as after `lanewise edit`."""


@dataclass(frozen=True)
class ToldVersion(SceneVersion):
    clock: datetime
    """`saved_unix`, in the camera's zone."""
    in_use: bool


@dataclass
class Saving:
    stage: str
    share: float | None


@dataclass
class Saved:
    revision: str
    ran_rules: bool
    before: dict[str, int]
    """Events by kind."""
    after: dict[str, int]
    unmatched_verdicts: int
    stale_video: bool
    """Whether there is an annotated.mp4, which is not drawn again."""


@router.get("/scene")
def stored_scene(
    run: ThisRun, camera: str, which: Literal["current", "proposed"] = "current", version: int | None = None
) -> Stored | None:
    """The camera's scene, a version from its history, or the one that `watch` proposes: null if there is none."""
    with run.camera(camera) as record:
        if version is None and which == "current" and record.scene_problem:
            raise InputError(f"{record.scene_problem}. `lanewise edit --history` lists the earlier versions")
        if not (scene := _origin(record, which == "proposed", version)):
            return None
        titles = {kind: title for kind, (title, _) in ZONES.items()}
        bare, due = scene.model_copy(update={"picture": None}), False
        if applied := applied_scene(record.store, camera):
            due = applied != rules_digest(as_saved(record.scene))
        drawing = drawing_of(record, scene)
        return Stored(bare, drawing, _revision(scene), scene.picture, titles, run.is_saving(camera), due)


@router.get("/scene/history")
def history(run: ThisRun, camera: str) -> list[ToldVersion]:
    """Every version of the camera's scene, newest first."""
    with run.editing, run.camera(camera) as record:
        if not (is_read_only(run.folder) or run.is_saving(camera)):
            record.history.catch_up()
        in_use = record.history.is_in_use()
        return [
            ToldVersion(**vars(each), clock=record.local_time(each.saved_unix), in_use=in_use and not number)
            for number, each in enumerate(record.history.versions())
        ]


@router.post("/scene/draft")
def draft(run: ThisRun, camera: str, edit: Edit) -> Draft:
    """Check and draw a draft, after flipping a pattern, merging two or turning north. Nothing is saved."""
    scene = edit.scene
    if edit.flip is not None:
        scene = edits.flipped(scene, edit.flip)
    if edit.merge:
        scene = edits.merged(scene, *edit.merge)
    if edit.north_deg is not None:
        turned = scene.model_copy(update={"north_deg": edit.north_deg})
        scene = edits.renamed_to_fit(turned)
    with run.camera(camera) as record:
        return Draft(parse_scene(scene.model_dump()), drawing_of(record, scene))


@router.put("/scene")
def save(
    run: WritableRun, request: Request, response: Response, camera: str, save: Save, wait_s: Wait = None
) -> Saved | Saving:
    """Save the scene, and run the rules again if the change affects them. 409 if it was changed meanwhile."""
    with run.editing, run.camera(camera) as record:
        if run.is_saving(camera):
            raise HTTPException(409, "this scene is being saved already; try again in a moment")
        origin = _origin(record, bool(save.accepts), save.restores)
        if origin is None or save.accepts not in (None, _revision(origin)):
            raise HTTPException(409, "the proposal has changed; reload the page to see it")
        scene = edits.resized(edits.with_patterns(save.scene, save.scene.patterns), record.camera.frame_size)
        # A proposal's notices tell how it differs, which is untrue of it once accepted.
        update = {"picture": origin.picture, "notices": [] if save.accepts else scene.notices}
        scene = as_saved(scene.model_copy(update=update))
        if _revision(record.scene) not in (
            save.revision,
            _revision(scene),
        ):  # the second, if an answer was lost
            raise HTTPException(409, "the scene was changed elsewhere")
        job = run.saves[camera] = SceneSave()
        by = author(request, save.by)
        job.outcome = run.saver.submit(_save, run, camera, scene, by, bool(save.accepts), job)
    return _awaited(job, wait_s, response)


@router.get("/scene/saving")
def saving(run: ThisRun, response: Response, camera: str, wait_s: Wait = None) -> Saved | Saving:
    """How the camera's latest save is going, or how it ended."""
    with run.editing:
        job = run.saves.get(camera)
    if not job:
        raise HTTPException(404, "the server was restarted during the save; save again")
    return _awaited(job, wait_s, response)


@router.delete("/scene/proposal", status_code=204)
def refuse_proposal(run: WritableRun, camera: str) -> None:
    """Keep the present scene."""
    with run.camera(camera) as record:
        record.file(PROPOSED_SCENE).unlink(missing_ok=True)


def _origin(record: CameraRecord, proposed: bool, version: int | None) -> Scene | None:
    if version is not None:
        return edits.resized(record.history.scene(version), record.camera.frame_size)
    return record.read_scene(PROPOSED_SCENE) if proposed else record.scene


def _save(run: ServedRun, camera: str, scene: Scene, by: str, accepts: bool, job: SceneSave) -> Saved:
    with run.camera(camera) as record:
        before = _events_by_kind(record)
        ran_rules = save_and_rerun(record, scene, by, job.report)
        if accepts:
            record.file(PROPOSED_SCENE).unlink(missing_ok=True)
    run.exporter.soon()
    with run.camera(camera) as record:
        after, unmatched = _events_by_kind(record), len(unmatched_verdicts(record.store))
        return Saved(
            _revision(record.scene), ran_rules, before, after, unmatched, record.file(ANNOTATED).exists()
        )


def _awaited(job: SceneSave, wait_s: float | None, response: Response) -> Saved | Saving:
    if wait([job.outcome], wait_s).done:
        saved: Saved = job.outcome.result()
        return saved
    response.status_code = 202
    return Saving(job.stage, job.share)


def _revision(scene: Scene) -> str:
    return hashlib.sha256(ascii(scene.model_dump()).encode()).hexdigest()[:16]


def _events_by_kind(record: CameraRecord) -> dict[str, int]:
    counts: Counter[str] = Counter()
    for tally in tallies(record.store, Filter(camera=[record.name])):
        counts[tally["kind"]] += tally["open"] + tally["confirmed"] + tally["dismissed"]
    return counts
