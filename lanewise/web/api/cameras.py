"""The run and its cameras."""

import hashlib
import os
from dataclasses import dataclass
from datetime import datetime

from fastapi import APIRouter
from pydantic import FiniteFloat

from lanewise.inputs import printable
from lanewise.render.blur import CAVEAT
from lanewise.render.captions import TITLES
from lanewise.report.drawing import Drawing, drawing_of
from lanewise.run.camera_record import CameraRecord, camera_records
from lanewise.store import is_read_only, opened
from lanewise.store.event_index import face_s
from lanewise.store.event_queries import Axis, events_revision, has_clocks, time_axis
from lanewise.store.tracks import stored_tracks
from lanewise.store.verdicts import last_change, unmatched_verdicts
from lanewise.web.run import ThisRun
from lanewise.web.track_lines import TrackLine, track_lines
from tracepoints.errors import InputError

router = APIRouter()
#: The longest window of tracks that is sent at once.
LONGEST_WINDOW_S = 120


@dataclass
class CameraInfo:
    name: str
    live: bool
    start_s: float
    end_s: float
    clocks: tuple[datetime | None, datetime | None]
    """Its wall clock at `start_s` and at `end_s`."""
    face_s: float | None
    """Add it to a second of its timeline for its wall clock. Null if its files do not follow on in time."""
    notices: list[str]


@dataclass
class RunInfo:
    name: str
    cameras: list[CameraInfo]
    titles: dict[str, str]
    """Of the kinds of event."""
    axis: Axis
    """What `since` and `until` mean: seconds of the timeline, or Unix time."""
    face_s: float | None
    """Add it to a time on that axis for the first camera's wall clock, as seconds since 1970."""
    has_clocks: bool
    """Whether every event has a wall clock, so that `start_clock` can be the axis."""
    id: str
    """Tells this run folder from another that is served at the same address."""
    read_only: bool
    unmatched_verdicts: int
    last_change: int
    """This and the next are as in /api/now."""
    events_revision: str
    blur_caveat: str


@dataclass
class CameraView:
    drawing: Drawing
    picture: str | None
    """The empty road, as base64 JPEG."""


@router.get("/run")
def run_info(run: ThisRun) -> RunInfo:
    """The run's cameras."""
    with opened(run.folder) as store:
        records, axis = list(camera_records(store, run.folder).values()), time_axis(store)
        return RunInfo(
            printable(run.folder.name),
            [_info(record) for record in records],
            TITLES,
            axis,
            _face_s(records, axis),
            has_clocks(store),
            hashlib.sha256(os.fsencode(run.folder)).hexdigest()[:16],
            is_read_only(run.folder),
            len(unmatched_verdicts(store)),
            last_change(store),
            events_revision(store),
            CAVEAT,
        )


@router.get("/camera")
def camera_view(run: ThisRun, camera: str) -> CameraView:
    """A camera's lanes and zones as shapes, and its picture."""
    with run.camera(camera) as record:
        return CameraView(drawing_of(record), record.scene.picture)


@router.get("/tracks")
def tracks(run: ThisRun, camera: str, from_s: FiniteFloat, to_s: FiniteFloat) -> list[TrackLine]:
    """The tracepoints in a window of time, of two minutes at most."""
    if to_s - from_s > LONGEST_WINDOW_S:
        raise InputError(f"a window of tracks is at most {LONGEST_WINDOW_S} s long")
    with run.camera(camera) as record:
        return track_lines(stored_tracks(record.store, record.camera, from_s, to_s), record.scene)


def _info(record: CameraRecord) -> CameraInfo:
    span = (record.sources[0].start_s, record.sources[-1].end_s) if record.sources else (0.0, 0.0)
    clocks = record.wall_clock(span[0]), record.wall_clock(span[1])
    return CameraInfo(record.name, record.is_live, *span, clocks, _face_s([record], "start"), record.notices)


def _face_s(records: list[CameraRecord], axis: Axis) -> float | None:
    if axis == "start_unix":
        latest = next((record.sources[-1].clock for record in records if record.sources), None)
        offset = latest.utcoffset() if latest else None
        return offset.total_seconds() if offset else 0.0
    clocks = [source.wall_clock(0) for record in records for source in record.sources]
    zero = clocks[0] if len(set(clocks)) == 1 else None
    return face_s(zero) if zero else None
