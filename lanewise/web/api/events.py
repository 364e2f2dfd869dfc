"""Events, their evidence and their verdicts."""

import json
import math
import sqlite3
from dataclasses import dataclass
from typing import Annotated, Literal
from urllib.parse import quote

from fastapi import APIRouter, HTTPException, Query, Response
from fastapi.encoders import jsonable_encoder
from pydantic import BaseModel, ConfigDict, Field, FiniteFloat

from detectors.core.events import Severity
from lanewise.report.stills import offender_path, still
from lanewise.report.wording import Told, told
from lanewise.run.camera_record import CameraRecord, camera_records
from lanewise.store import Store, opened
from lanewise.store import event_queries as queries
from lanewise.store.verdicts import Verdict, acknowledge, put_note, put_verdict
from lanewise.web.evidence import evidence_zip
from lanewise.web.run import ThisRun
from lanewise.web.track_lines import TrackLine, track_lines

router = APIRouter()
#: Generous limits on a page, a note, and the events that one request judges.
LARGEST_PAGE, LONGEST_NOTE, MOST_JUDGED = 500, 4000, 5000
THUMBNAIL_PX = 224
#: More captions than this would hide the road.
MOST_SHOWING = 200


class Choice(BaseModel):
    """Repeat a parameter to allow several values."""

    model_config = ConfigDict(extra="forbid")
    camera: list[str] = []
    kind: list[str] = []
    severity: list[Severity] = []
    verdict: list[queries.Standing] = []
    since: FiniteFloat | None = Field(None, description="Of an event's start, on `axis`.")
    until: FiniteFloat | None = None
    axis: queries.Axis | None = Field(None, description="By default, the one that /api/run names.")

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


class Judgement(BaseModel):
    """A field that is left out stays as it is. With neither, the events are only acknowledged."""

    model_config = ConfigDict(extra="forbid")
    event_ids: list[str] = Field(min_length=1, max_length=MOST_JUDGED)
    verdict: Verdict | None = None
    note: str = Field("", max_length=LONGEST_NOTE)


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


@dataclass
class Explained:
    event: Told
    path: TrackLine | None
    probabilities: list[tuple[float, dict[int, float]]]
    """At each time, the probability of each pattern that had any."""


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
    with run.event(event_id) as found:
        return _explained(*found)


@router.get("/events/{event_id}/{picture}.jpg", response_class=Response)
def event_picture(run: ThisRun, event_id: str, picture: Literal["thumbnail", "snapshot"]) -> Response:
    """The event, with the offender marked."""
    with run.event(event_id) as (record, event, _):
        jpeg = still(record, event, THUMBNAIL_PX if picture == "thumbnail" else None)
    return Response(jpeg, media_type="image/jpeg")


@router.get("/events/{event_id}/evidence.zip", response_class=Response)
def evidence(run: ThisRun, event_id: str) -> Response:
    """clip.mp4, snapshot.jpg and event.json."""
    with run.event(event_id) as (record, event, row):
        packed = evidence_zip(record, event, jsonable_encoder(_explained(record, event, row)))
    name = quote(f"{event.kind}-{event.event_id}.zip", safe="")
    return Response(packed, 200, {"Content-Disposition": f"attachment; filename={name}"}, "application/zip")


@router.post("/verdicts", status_code=204)
def judge(run: ThisRun, judgement: Judgement) -> None:
    """Confirm, dismiss, reopen (null), annotate or acknowledge events."""
    with opened(run.folder) as store:
        for event_id in judgement.event_ids:
            if not acknowledge(store, event_id):
                raise HTTPException(404, "there is no such event; the rules may have been run again")
            if "verdict" in judgement.model_fields_set:
                put_verdict(store, event_id, judgement.verdict)
            if "note" in judgement.model_fields_set:
                put_note(store, event_id, judgement.note.strip())
    run.export_soon()


def _explained(record: CameraRecord, event: Told, row: sqlite3.Row) -> Explained:
    lines = track_lines(offender_path(record, event), record.scene)
    shares = [(at, {int(k): v for k, v in each.items()}) for at, each in json.loads(row["probabilities"])]
    return Explained(event, lines[0] if lines else None, shares)


def _edges(record: CameraRecord, axis: queries.Axis) -> list[float]:
    times = [(source, time_s) for source in record.sources for time_s in (source.start_s, source.end_s)]
    if axis == "start":
        return [time_s for _, time_s in times]
    return [clock.timestamp() for source, time_s in times if (clock := source.wall_clock(time_s))]
