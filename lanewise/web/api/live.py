"""Live cameras: health, pictures, alerts and their suppression."""

import time
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Annotated

from fastapi import APIRouter, HTTPException, Path, Query, Request, Response
from pydantic import BaseModel, ConfigDict, Field, FiniteFloat

from lanewise.report.wording import Told, told
from lanewise.run.camera_record import CameraRecord, camera_records
from lanewise.run.live_files import LATEST, LATEST_PICTURE, PROPOSED_SCENE, Latest, read_latest
from lanewise.scenes.file import SCENE
from lanewise.store import opened
from lanewise.store import suppressions as log
from lanewise.store.event_queries import events_revision, newest_event_id, one_event, ringing_event_ids
from lanewise.store.health import Health, camera_health
from lanewise.store.verdicts import last_change
from lanewise.web.api.verdicts import LONGEST_NAME, MOST_JUDGED
from lanewise.web.run import ThisRun, WritableRun, author
from tracepoints.errors import InputError

router = APIRouter()
#: Alerts that are told in full. The rest are only counted.
MOST_TOLD = 3
MOST_LOGGED = 100


@dataclass
class CameraState:
    health: Health
    latest: Latest | None
    scene_changed: int
    """Differs whenever scene.json does."""
    has_proposal: bool


@dataclass(frozen=True)
class ToldSuppression(log.Suppression):
    state: log.State
    start_clock: datetime
    """This and the next are in the zone of the camera's events."""
    end_clock: datetime


@dataclass
class Now:
    time_unix: float
    newest_event_id: str | None
    ringing_ids: list[str]
    """The critical alerts that nobody has acknowledged, newest first."""
    ringing: list[Told]
    cameras: list[CameraState]
    suppressions: list[ToldSuppression]
    """Those in force."""
    planned_suppressions: list[ToldSuppression]
    last_change: int
    """Grows with every change to a verdict or a note."""
    events_revision: str
    """Differs once a scene was saved, or the rules were run again."""


class NewSuppression(BaseModel):
    model_config = ConfigDict(extra="forbid")
    camera: str
    minutes: FiniteFloat
    reason: str = Field(max_length=500)
    by: str = Field("", max_length=LONGEST_NAME)
    zone: int | None = Field(None, ge=0, description="Its position among the scene's zones.")
    kinds: list[str] = Field([], max_length=100)


@router.get("/now")
def now(run: ThisRun) -> Now:
    """What the page asks for every second."""
    with opened(run.folder) as store:
        records, ids, time_unix = camera_records(store, run.folder), ringing_event_ids(store), time.time()
        rows = filter(None, (one_event(store, event_id) for event_id in ids[:MOST_TOLD]))
        coming = [
            _told(each, records, time_unix) for each in log.suppressions(store) if each.end_unix > time_unix
        ]
        return Now(
            time_unix,
            newest_event_id(store),
            ids[:MOST_JUDGED],
            [told(row, records[row["camera"]]) for row in rows],
            [_live(records[health.camera], health) for health in camera_health(store)],
            [each for each in coming if each.state == "in force"],
            [each for each in coming if each.state == "planned"],
            last_change(store),
            events_revision(store),
        )


@router.get("/latest.jpg", response_class=Response)
def latest_picture(run: ThisRun, camera: str) -> Response:
    """A live camera's newest frame, without overlays."""
    with run.camera(camera) as record:
        path = record.file(LATEST_PICTURE)
    if not path.is_file():
        raise HTTPException(404, "this camera has sent no picture")
    return Response(path.read_bytes(), media_type="image/jpeg")  # at once, as it is replaced every second


@router.get("/suppressions")
def suppression_log(run: ThisRun) -> list[ToldSuppression]:
    """The suppressions that are planned or in force, and the latest of the others."""
    with opened(run.folder) as store:
        records, now_unix = camera_records(store, run.folder), time.time()
        numbered = enumerate(log.suppressions(store))
        return [
            _told(each, records, now_unix)
            for n, each in numbered
            if n < MOST_LOGGED or each.end_unix > now_unix
        ]


@router.post("/suppressions", status_code=201)
def suppress(run: WritableRun, request: Request, new: NewSuppression) -> ToldSuppression:
    """Hold back a camera's alerts for a time. Its events are still stored."""
    with run.camera(new.camera) as record:
        name, polygon = "", []
        if new.zone is not None:
            if new.zone >= len(record.scene.zones):
                raise InputError(f"the scene has no zone {new.zone}")
            zone = record.scene.zones[new.zone]
            name, polygon = zone.name or zone.kind, zone.polygon
        by = author(request, new.by)
        added = log.add_suppression(
            record.store, new.camera, new.minutes, new.reason, by, zone=name, polygon=polygon, kinds=new.kinds
        )
        return _told(added, {record.name: record}, added.start_unix)


@router.delete("/suppressions/{number}", status_code=204)
def end_suppression(
    run: WritableRun,
    request: Request,
    number: Annotated[int, Path(ge=0, lt=2**63)],
    by: Annotated[str, Query(max_length=LONGEST_NAME)] = "",
) -> None:
    """End it now, or cancel one that is planned. It stays in the log."""
    with opened(run.folder) as store:
        log.end_suppression(store, number, author(request, by))


def _told(held: log.Suppression, records: dict[str, CameraRecord], now_unix: float) -> ToldSuppression:
    record = records.get(held.camera)
    start, end = (
        record.local_time(at) if record else datetime.fromtimestamp(at).astimezone()
        for at in (held.start_unix, held.end_unix)
    )
    return ToldSuppression(**vars(held), state=held.state_at(now_unix), start_clock=start, end_clock=end)


def _live(record: CameraRecord, health: Health) -> CameraState:
    try:
        scene, latest = record.file(SCENE), record.file(LATEST)
        changed = scene.stat().st_mtime_ns // 1000 if scene.exists() else 0
        seen = read_latest(latest.parent)
        return CameraState(health, seen, changed, record.file(PROPOSED_SCENE).exists())
    except (InputError, OSError) as error:  # one bad camera must not silence the others
        return CameraState(replace(health, degraded=(*health.degraded, str(error))), None, 0, False)
