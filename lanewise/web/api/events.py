"""Events and their evidence."""

import json
import math
import sqlite3
from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, Literal
from urllib.parse import quote

from fastapi import APIRouter, Query, Response
from fastapi.encoders import jsonable_encoder
from pydantic import BaseModel, ConfigDict, Field, FiniteFloat

from detectors.core.events import Severity
from lanewise.report.incident import Incident
from lanewise.report.sheet import sheet
from lanewise.report.stills import still
from lanewise.report.wording import Told, told
from lanewise.run.camera_record import CameraRecord, camera_records
from lanewise.store import Store, opened
from lanewise.store import event_queries as queries
from lanewise.store.event_index import face_s
from lanewise.store.verdicts import Change, verdict_history
from lanewise.web.evidence import clip_plan, evidence_zip
from lanewise.web.run import ThisRun
from lanewise.web.track_lines import TrackLine, track_lines

router = APIRouter()
LARGEST_PAGE = 500
THUMBNAIL_PX = 224
#: More captions than this would hide the road.
MOST_SHOWING = 200
Original = Annotated[bool, Query(description="Without blurring the other road users.")]


class Choice(BaseModel):
    """Repeat a parameter to allow several values."""

    model_config = ConfigDict(extra="forbid")
    camera: list[str] = []
    kind: list[str] = []
    severity: list[Severity] = []
    verdict: list[queries.Standing] = []
    since: FiniteFloat | None = Field(None, description="Of an event's start, on `axis`.")
    until: FiniteFloat | None = None
    axis: queries.Axis | None = Field(
        None,
        description="By default, the one that /api/run names. `start_clock` is what the camera's own clock "
        "shows, as seconds since it showed 1970.",
    )

    def filter(self, store: Store) -> queries.Filter:
        fields = self.model_dump(include=set(Choice.model_fields))
        fields["axis"] = self.axis or queries.time_axis(store)
        return queries.Filter(**fields)


class PageChoice(Choice):
    order: queries.Order = "gravest"
    size: int = Field(50, ge=1, le=LARGEST_PAGE)
    after: str | None = Field(None, description="The `next` of the page before.")


class TimelineChoice(Choice):
    bins: int = Field(120, ge=1, le=2000)


@dataclass
class Page:
    events: list[Told]
    next: str | None


@dataclass
class EventTotals:
    camera: str
    kind: str
    severity: Severity
    open: int
    confirmed: int
    dismissed: int


@dataclass
class EventTimeline:
    since: float
    until: float
    bars: list[tuple[int, Severity, int]]
    """Bin, severity and count."""


@dataclass(frozen=True)
class ToldChange(Change):
    clock: datetime
    """`given_unix`, in the camera's zone."""


@dataclass
class Explained:
    event: Told
    path: TrackLine | None
    probabilities: list[tuple[float, dict[str, float]]]
    """At each time, the probabilities that are not 0: "3" along pattern 3, "3-" against it, "-" against traffic
    that is on no pattern, and "none" for no pattern."""
    history: list[ToldChange]
    """Of its verdict and note, newest first."""
    clip_warning: str
    """What the evidence's clip will lack, if anything."""
    awaits_clip: bool
    """Whether a live camera is still recording it."""


@router.get("/events")
def list_events(run: ThisRun, choice: Annotated[PageChoice, Query()]) -> Page:
    """A page of events. Repeat a filter to allow several values."""
    with opened(run.folder) as store:
        rows, following = queries.event_page(
            store, choice.filter(store), choice.order, choice.size, choice.after
        )
        records = camera_records(store, run.folder)
        return Page([told(row, records[row["camera"]]) for row in rows], following)


@router.get("/tallies")
def tallies(run: ThisRun, choice: Annotated[Choice, Query()]) -> list[EventTotals]:
    """How many events are open, confirmed and dismissed, by camera, kind and severity."""
    with opened(run.folder) as store:
        return [EventTotals(**tally) for tally in queries.tallies(store, choice.filter(store))]


@router.get("/timeline")
def timeline(run: ThisRun, choice: Annotated[TimelineChoice, Query()]) -> EventTimeline:
    """Events counted in equal bins, by default over all the time that the cameras were watched."""
    with opened(run.folder) as store:
        chosen, records = choice.filter(store), camera_records(store, run.folder)
        watched = [r for name, r in records.items() if name in (choice.camera or [name])]
        edges = [edge for record in watched for edge in _edges(record, chosen.axis)] or [0.0]
        since = min(edges) if choice.since is None else choice.since
        until = max(
            max(edges) if choice.until is None else choice.until, since + 1, math.nextafter(since, math.inf)
        )
        return EventTimeline(since, until, queries.histogram(store, chosen, since, until, choice.bins))


@router.get("/showing")
def showing(run: ThisRun, camera: str, from_s: FiniteFloat, to_s: FiniteFloat) -> list[Told]:
    """The events under way in a window of a camera's time, the gravest first, without those dismissed."""
    with run.camera(camera) as record:
        rows = queries.events_showing(record.store, camera, from_s, to_s, MOST_SHOWING)
        return [told(row, record) for row in rows]


@router.get("/events/{event_id}")
def explain_event(run: ThisRun, event_id: str) -> Explained:
    """One event, with the offender's path and the patterns' probabilities."""
    with run.event(event_id) as (record, event, row):
        return _explained(Incident(record, event), row)


@router.get("/events/{event_id}/{picture}.jpg", response_class=Response)
def event_picture(
    run: ThisRun,
    event_id: str,
    picture: Literal["thumbnail", "snapshot", "sheet"],
    original: Original = False,
) -> Response:
    """The event, with the offender marked. A sheet shows it before, during and after."""
    with run.event(event_id) as (record, event, _):
        incident = Incident(record, event, blurred=not original)
        close_up_px = THUMBNAIL_PX if picture == "thumbnail" else None
        jpeg = sheet(incident) if picture == "sheet" else still(incident, close_up_px)
    return Response(jpeg, media_type="image/jpeg")


@router.get("/events/{event_id}/evidence.zip", response_class=Response)
def evidence(run: ThisRun, event_id: str, original: Original = False) -> Response:
    """clip.mp4, snapshot.jpg, sheet.jpg, event.json and README.txt."""
    with run.event(event_id) as (record, event, row):
        incident = Incident(record, event, blurred=not original)
        packed = evidence_zip(incident, jsonable_encoder(_explained(incident, row)))
    name = quote(f"{event.kind}-{event.event_id}{'-unblurred' * original}.zip", safe="")
    return Response(packed, 200, {"Content-Disposition": f"attachment; filename={name}"}, "application/zip")


def _explained(incident: Incident, row: sqlite3.Row) -> Explained:
    record, event = incident.record, incident.event
    lines = track_lines(incident.path, record.scene)
    history = [
        ToldChange(**vars(change), clock=record.local_time(change.given_unix))
        for change in verdict_history(record.store, event.event_id)
    ]
    shares = [(at, each) for at, each in json.loads(row["probabilities"])]
    clip = clip_plan(record, event).warning, record.stretch_at(event.raised).recording
    return Explained(event, lines[0] if lines else None, shares, history, *clip)


def _edges(record: CameraRecord, axis: queries.Axis) -> list[float]:
    times = [(source, time_s) for source in record.sources for time_s in (source.start_s, source.end_s)]
    if axis == "start":
        return [time_s for _, time_s in times]
    clocks = filter(None, (source.wall_clock(time_s) for source, time_s in times))
    return [face_s(clock) if axis == "start_clock" else clock.timestamp() for clock in clocks]
