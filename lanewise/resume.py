"""Each finished video's tracks, kept until the run ends, so that an interrupted run repeats at most one file."""

import hashlib
import json
import shutil
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path

import numpy as np

from lanewise.footage import Footage, Source
from tracepoints.atomic import atomic_path
from tracepoints.tracks import Tracks

UNFINISHED = ".unfinished"


def remembered(
    folder: Path, files: list[Path], settings: list[bytes], track: Callable[[], Footage]
) -> Footage:
    """What `track` gives for the first of the files, which depends on all of them and on the settings."""
    stamps = [(str(file.resolve()), file.stat().st_size, file.stat().st_mtime_ns) for file in files]
    key = hashlib.sha256(b"".join([json.dumps([version("lanewise"), stamps]).encode(), *settings]))
    path = folder / UNFINISHED / f"{key.hexdigest()[:24]}.npz"
    if path.exists():
        return _load(path, files[0])
    footage = track()
    _save(path, footage)
    return footage


def forget(folder: Path) -> None:
    shutil.rmtree(folder / UNFINISHED, ignore_errors=True)


def _save(path: Path, footage: Footage) -> None:
    tracks, (source,) = footage.tracks, footage.sources
    facts = [
        tracks.frame_size,
        source.end_s,
        source.offset,
        source.suspended,
        footage.detector,
        footage.notices,
    ]
    columns = tracks.track_id, tracks.time, tracks.xy, tracks.box, np.asarray(tracks.label, str)
    with atomic_path(path) as draft:
        np.savez(draft, *map(np.asarray, (*columns, footage.picture, json.dumps(facts))))


def _load(path: Path, video: Path) -> Footage:
    with closing(np.load(path, allow_pickle=False)) as saved:
        ids, time, xy, box, label, picture, facts = saved.values()
    size, end_s, offset, suspended, detector, notices = json.loads(str(facts))
    source = replace(
        Source(0.0, end_s, video.resolve(), True),
        offset=tuple(offset),
        suspended=tuple(map(tuple, suspended)),
    )
    tracks = Tracks.from_columns(ids, time, xy, box, label, tuple(size))
    return Footage(video.stem, tracks, [source], picture, detector, notices)
