"""Counts, false alarms and the exported files."""

import math
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response
from fastapi.responses import HTMLResponse

from lanewise.export.files import export_table
from lanewise.report.counts import Counts, counts_of
from lanewise.report.document import report
from lanewise.report.false_alarms import FalseAlarms, false_alarms
from lanewise.report.html import render
from lanewise.store import opened
from lanewise.store.event_queries import Filter, tallies
from lanewise.web.run import ThisRun
from tracepoints.files import spreadsheet_safe

router = APIRouter()
Last = Annotated[float | None, Query(gt=0, description="Only the latest so many seconds.")]


@router.get("/counts")
def counts(run: ThisRun, camera: str, last_s: Last = None) -> Counts:
    """A camera's vehicles by time, lane, class and turning movement, with speeds if it is calibrated."""
    with run.camera(camera) as record:
        return counts_of(record, last_s or math.inf)


@router.get("/false-alarms")
def false_alarm_shares(run: ThisRun) -> list[FalseAlarms]:
    """Of the events that were reviewed, the share dismissed, by camera and kind."""
    with opened(run.folder) as store:
        return false_alarms(tallies(store, Filter()))


@router.get("/charts", response_class=HTMLResponse)
def charts(run: ThisRun, camera: str, last_s: Last = None) -> str:
    """Counts and false alarms as HTML, just as the report has them."""
    return render("statistics.html", counts=counts(run, camera, last_s), false_alarms=false_alarm_shares(run))


@router.get("/exports/{file}", response_class=Response)
def export(run: ThisRun, file: Literal["events.csv", "counts.csv", "turning.csv", "report.html"]) -> Response:
    """An export, fresh from the store."""
    headers = {"Content-Disposition": f"attachment; filename={file}"}
    with opened(run.folder) as store:
        if file == "report.html":
            return HTMLResponse(report(store, run.folder), headers=headers)
        table = spreadsheet_safe(export_table(store, run.folder, file))
    return Response(table.write_csv(), headers=headers, media_type="text/csv")
