"""Each finished video's tracks, kept until the run ends, so that an interrupted run repeats at most one file."""

from __future__ import annotations

import hashlib
import json
import math
import shutil
from contextlib import closing
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from lanewise.footage import Footage, Source
from tracepoints.atomic import atomic_path
from tracepoints.tracks import Tracks

if TYPE_CHECKING:
    from lanewise.ingest.jobs import Job

UNFINISHED, WRITING = ".unfinished", "writing.txt"


def place(folder: Path, job: Job, model: str) -> Path:
    """The file for the job's result, named after all that it depends on."""
    files = [part.path for part in job.parts]
    stamps = [(str(file.resolve()), file.stat().st_size, file.stat().st_mtime_ns) for file in files]
    key = hashlib.sha256((json.dumps([version("lanewise"), stamps]) + model).encode(errors="replace"))
    for picture in (job.view.picture, job.view.road_mask) if job.view else ():
        key.update(b"" if picture is None else picture.tobytes())
    if fps := job.parts[0].fps:
        key.update(f"{fps} a second".encode())
    if (span := (job.parts[0].from_s, job.parts[-1].to_s)) != (0, math.inf):
        key.update(json.dumps(span).encode())
    return folder / UNFINISHED / f"{key.hexdigest()[:24]}.npz"


def note_writing(folder: Path, command: object) -> None:
    """From now until `forget`, what the folder holds is this command's own unfinished output."""
    with atomic_path(folder / UNFINISHED / WRITING) as draft:
        draft.write_text(ascii(command))


def was_writing(folder: Path, command: object) -> bool:
    note = folder / UNFINISHED / WRITING
    return note.is_file() and note.read_bytes() == ascii(command).encode()


def forget(folder: Path) -> None:
    shutil.rmtree(folder / UNFINISHED, ignore_errors=True)


def save(path: Path, footage: Footage) -> None:
    tracks, (source,) = footage.tracks, footage.sources
    facts = [
        tracks.frame_size,
        tracks.frame_s,
        source.end_s,
        source.offset,
        source.suspended,
        footage.detector,
        footage.notices,
    ]
    columns = tracks.track_id, tracks.time, tracks.xy, tracks.box, np.asarray(tracks.label, str)
    with atomic_path(path) as draft:
        np.savez(draft, *map(np.asarray, (*columns, footage.picture, json.dumps(facts))))


def load(path: Path, job: Job) -> Footage:
    video = job.parts[0].path
    with closing(np.load(path, allow_pickle=False)) as saved:
        ids, time, xy, box, label, picture, facts = saved.values()
    size, frame_s, end_s, offset, suspended, detector, notices = json.loads(str(facts))
    source = replace(
        Source(job.parts[0].from_s, end_s, video, True),
        offset=tuple(offset),
        suspended=tuple(map(tuple, suspended)),
    )
    tracks = replace(
        Tracks.from_columns(ids, time, xy, box, label, tuple(size), box_format="ltwh"), frame_s=frame_s
    )
    return Footage(video.stem, tracks, [source], picture, detector, notices)
