"""The scene editor. The page holds the draft; its picture stays here."""

import hashlib
from collections import Counter
from dataclasses import dataclass
from typing import Literal

from fastapi import APIRouter, HTTPException
from pydantic import BaseModel, FiniteFloat

from lanewise.inputs import ANNOTATED
from lanewise.live.storage.files import PROPOSED_SCENE
from lanewise.render.lanes import ZONES
from lanewise.report.drawing import Drawing, drawing_of
from lanewise.run.camera_record import CameraRecord
from lanewise.scenes.file import as_saved, parse_scene
from lanewise.store.event_queries import Filter, tallies
from lanewise.web.rerun import save_and_rerun
from lanewise.web.run import ThisRun
from patterns import edit as edits
from patterns.scene.model import Scene, ZoneKind
from tracepoints.errors import InputError

router = APIRouter()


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


@dataclass
class Draft:
    scene: Scene
    drawing: Drawing


@dataclass
class Stored(Draft):
    revision: str
    picture: str | None
    zone_titles: dict[ZoneKind, str]


@dataclass
class Saved:
    revision: str
    before: dict[str, int]
    """Events by kind."""
    after: dict[str, int]
    stale_video: bool
    """Whether there is an annotated.mp4, which is not drawn again."""


@router.get("/scene")
def stored_scene(
    run: ThisRun, camera: str, which: Literal["current", "proposed"] = "current"
) -> Stored | None:
    """The camera's scene, or the one that `watch` proposes: null if there is none."""
    with run.camera(camera) as record:
        if which == "current" and record.scene_problem:
            raise InputError(record.scene_problem)
        if not (scene := record.scene if which == "current" else record.read_scene(PROPOSED_SCENE)):
            return None
        titles = {kind: title for kind, (title, _) in ZONES.items()}
        bare = scene.model_copy(update={"picture": None})
        return Stored(bare, drawing_of(record, scene), _revision(scene), scene.picture, titles)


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
def save(run: ThisRun, camera: str, save: Save) -> Saved:
    """Save the scene, and run the rules again on the stored tracks. 409 if it was changed meanwhile."""
    with run.editing, run.camera(camera) as record:
        origin = record.read_scene(PROPOSED_SCENE) if save.accepts else record.scene
        if record.scene_problem or save.revision != _revision(record.scene):
            raise HTTPException(409, "the scene was changed elsewhere; reload the page to see it")
        if origin is None or save.accepts not in (None, _revision(origin)):
            raise HTTPException(409, "the proposal has changed; reload the page to see it")
        scene = edits.resized(edits.with_patterns(save.scene, save.scene.patterns), record.camera.frame_size)
        # A proposal's notices tell how it differs, which is untrue of it once accepted.
        update = {"picture": origin.picture, "notices": [] if save.accepts else scene.notices}
        scene, before = as_saved(scene.model_copy(update=update)), _events_by_kind(record)
        save_and_rerun(record, scene)
        if save.accepts:
            record.file(PROPOSED_SCENE).unlink(missing_ok=True)
        after = _events_by_kind(record)
    run.export_soon()
    with run.camera(camera) as record:
        return Saved(_revision(record.scene), before, after, record.file(ANNOTATED).exists())


@router.delete("/scene/proposal", status_code=204)
def refuse_proposal(run: ThisRun, camera: str) -> None:
    """Keep the present scene."""
    with run.camera(camera) as record:
        record.file(PROPOSED_SCENE).unlink(missing_ok=True)


def _revision(scene: Scene) -> str:
    return hashlib.sha256(repr(scene).encode(errors="replace")).hexdigest()[:16]


def _events_by_kind(record: CameraRecord) -> dict[str, int]:
    counts: Counter[str] = Counter()
    for tally in tallies(record.store, Filter(camera=[record.name])):
        counts[tally["kind"]] += tally["open"] + tally["confirmed"] + tally["dismissed"]
    return counts
