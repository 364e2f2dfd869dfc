"""OpenTrafficCam's track files: bzip2-compressed JSON."""

import bz2
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, NonNegativeFloat, PositiveInt, ValidationError

from tracepoints.errors import InputError
from tracepoints.footprint import ground_points
from tracepoints.tracks import Tracks, as_ltwh

#: A quarter of an hour of heavy traffic, the usual file, unpacks to about a tenth of this.
LARGEST_JSON_BYTES = 2**30
#: Up to this version of the detections, x and y are a box's centre.
LAST_CENTRED_VERSION = (1, 0)


class _Detection(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False)

    track_id: int = Field(alias="track-id", ge=-(2**63), lt=2**63)
    label: str = Field(alias="class")
    occurrence: datetime
    x: float
    y: float
    w: NonNegativeFloat
    h: NonNegativeFloat


class _Video(BaseModel):
    width: PositiveInt
    height: PositiveInt
    recorded_start_date: datetime | None = None


class _Detector(BaseModel):
    normalized_bbox: bool = False


class _Metadata(BaseModel):
    otdet_version: str | None = Field(default=None, pattern=r"^\d{1,4}\.\d{1,4}(\.|$)")
    video: _Video
    detection: _Detector = _Detector()


class _Data(BaseModel):
    detections: list[_Detection]


class _File(BaseModel):
    metadata: _Metadata
    data: _Data


def read_ottrk(path: Path) -> tuple[Tracks, datetime | None]:
    """Tracks with their boxes and classes, and the time of second 0, which is the start of the video."""
    file = _parse(path)
    video, rows = file.metadata.video, file.data.detections
    box = np.array([(row.x, row.y, row.w, row.h) for row in rows]).reshape(-1, 4)
    if file.metadata.detection.normalized_bbox:
        box *= (video.width, video.height) * 2
    version = file.metadata.otdet_version
    if version and tuple(map(int, version.split(".")[:2])) <= LAST_CENTRED_VERSION:
        box = as_ltwh(box, "cxcywh")
    instants = [_zoned(row.occurrence) for row in rows]
    start = _zoned(video.recorded_start_date) if video.recorded_start_date else min(instants, default=None)
    tracks = Tracks.from_columns(
        [row.track_id for row in rows],
        [(instant - start).total_seconds() for instant in instants] if start else [],
        box[:, :2],
        box,
        [row.label for row in rows],
        (video.width, video.height),
        box_format="ltwh",
    )
    return replace(tracks, xy=ground_points(tracks)) if rows else tracks, start


def _zoned(instant: datetime) -> datetime:
    """Older files write UTC without saying so."""
    return instant if instant.tzinfo else instant.replace(tzinfo=UTC)


def _parse(path: Path) -> _File:
    try:
        with bz2.open(path) as stream:
            text = stream.read(LARGEST_JSON_BYTES + 1)
    except (OSError, EOFError) as error:
        cause = getattr(error, "strerror", None) or "it is not whole bzip2 data, as an .ottrk file is"
        raise InputError(f"cannot read {path}: {cause}") from None
    if len(text) > LARGEST_JSON_BYTES:
        raise InputError(f"{path} unpacks to over {LARGEST_JSON_BYTES >> 20} MB; track shorter videos")
    try:
        return _File.model_validate_json(text)
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"])) or "its text"
        raise InputError(f"{path} is not an .ottrk file: {place}: {first['msg']}") from None
