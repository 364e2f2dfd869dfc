"""The files that a run folder's store is exported as."""

import logging
import math
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock

import polars as pl

from lanewise.footage import Footage
from lanewise.run.confined import inside
from lanewise.scenes.file import SCENE, load_scene
from lanewise.store import Store, opened
from lanewise.store.cameras import Camera, cameras, sources
from lanewise.store.findings import stored_events
from lanewise.store.passage_sums import summed_passages
from lanewise.store.tracks import newest_tracks_since_s, stored_tracks, track_chunks
from lanewise.store.verdicts import stored_verdicts
from lanewise.tables.counts import binned_counts, turning_counts
from lanewise.tables.events import events_csv
from patterns.edit import resized
from patterns.scene.model import Scene
from tracepoints.atomic import atomic_path
from tracepoints.errors import InputError
from tracepoints.files import as_frame, parquet_metadata, parquet_notes, spreadsheet_safe

log = logging.getLogger(__name__)

EVENTS, COUNTS, TURNING, TRACKS = "events.csv", "counts.csv", "turning.csv", "tracks.parquet"
REPORT = "report.html"
EXPORTS = (EVENTS, COUNTS, TURNING, TRACKS, REPORT)
SCENE_PICTURE = "scene.png"
NEWEST_ONLY = f"{TRACKS} holds only the newest tracks. `lanewise export` writes all that are stored."
#: When `watch` stops, tracks.parquet gets the newest tracks that take this much in the store: a second's work.
TRACK_BYTES_AT_STOP = 25e6
#: And scene.png shows the tracks of this long before.
DRAWN_S = 600.0
#: `watch` and its review page export from two threads, whose drafts would have one name.
_exporting = Lock()


def write_csv(table: pl.DataFrame, path: Path) -> None:
    with atomic_path(path) as draft:
        spreadsheet_safe(table).write_csv(draft)


def camera_scene(folder: Path, camera: Camera) -> Scene:
    """The camera's scene, or an empty one while it has none."""
    path = inside(folder, camera.folder, SCENE)
    return load_scene(path) if path.exists() else Scene(frame_size=camera.frame_size)


def export_run(
    folder: Path,
    with_tracks: bool = True,
    *,
    scenes: Mapping[str, Scene] | None = None,
    track_bytes: float = math.inf,
) -> None:
    """Write every export afresh from the store. A review changes no tracks, so it leaves them out.

    `scenes`, by camera, stand in for files that cannot be read. Of stored tracks that take more than
    `track_bytes`, the newest are written.
    """
    from lanewise.report.document import report  # it loads the video libraries, which `detect` can do without

    with _exporting, opened(folder) as store:
        for file in EVENTS, COUNTS, TURNING:
            write_csv(export_table(store, folder, file, scenes), folder / file)
        if with_tracks:
            _export_tracks(store, folder / TRACKS, track_bytes)
        with atomic_path(folder / REPORT) as draft:
            draft.write_bytes(report(store, folder))


def export_at_stop(folder: Path, scenes: Mapping[str, Scene]) -> None:
    """What `watch` leaves, in seconds however long it ran. `scenes` are those that it was using."""
    from lanewise.export.pictures import write_scene_picture

    export_run(folder, scenes=scenes, track_bytes=TRACK_BYTES_AT_STOP)
    with opened(folder) as store:
        for camera in cameras(store):
            scene = resized(scenes.get(camera.name, Scene()), camera.frame_size)
            if scene.patterns and (watched := sources(store, camera.name)):
                tracks = stored_tracks(store, camera, watched[-1].end_s - DRAWN_S)
                footage = Footage(camera.name, tracks, watched, notices=camera.notices)
                write_scene_picture(folder / camera.folder / SCENE_PICTURE, footage, scene)


def export_events(folder: Path) -> None:
    """Write events.csv alone: of the tables, a verdict or a note changes no other."""
    with _exporting, opened(folder) as store:
        write_csv(export_table(store, folder, EVENTS), folder / EVENTS)


def export_table(
    store: Store, folder: Path, file: str, scenes: Mapping[str, Scene] | None = None
) -> pl.DataFrame:
    """The rows of events.csv, counts.csv or turning.csv."""
    parts = [
        _table(store, camera, _usable_scene(folder, camera, scenes or {}), file) for camera in cameras(store)
    ]
    if not parts:
        raise InputError("this run has no cameras yet")
    table = pl.concat(parts, how="vertical_relaxed")
    if file == EVENTS:
        return table.join(stored_verdicts(store), "event_id", how="left", maintain_order="left")
    return table


def _usable_scene(folder: Path, camera: Camera, known: Mapping[str, Scene]) -> Scene:
    """One camera's broken scene.json costs at most its own patterns' names and turns."""
    try:
        return camera_scene(folder, camera)
    except InputError as error:
        outcome = "its last good scene" if camera.name in known else "no scene"
        log.warning("%s is exported with %s, since %s.", camera.name, outcome, error)
        return known.get(camera.name) or Scene(frame_size=camera.frame_size)


def _table(store: Store, camera: Camera, scene: Scene, file: str) -> pl.DataFrame:
    watched = sources(store, camera.name)
    if file == EVENTS:
        return events_csv(stored_events(store, camera.name), scene, watched, camera.detector)
    passages = summed_passages(store, camera, camera.bin_s)
    if file == COUNTS:
        counts = binned_counts(passages, scene, watched, camera.bin_s, camera.time_zone)
    else:
        counts = turning_counts(passages, scene)
    return counts.select(pl.lit(camera.name).alias("camera"), pl.all())


def _export_tracks(store: Store, path: Path, most_bytes: float) -> None:
    """Chunk by chunk, since weeks of tracks do not fit in memory."""
    everyone, parts, notes = cameras(store), [], list[dict]()
    since_s = [newest_tracks_since_s(store, camera.name, most_bytes / len(everyone)) for camera in everyone]
    shortened = [NEWEST_ONLY] * (max(since_s) > -math.inf)
    for notice in shortened:
        log.warning("%s", notice)
    with TemporaryDirectory(prefix=".", dir=path.parent) as scratch, atomic_path(path) as draft:
        for number, camera in enumerate(everyone):
            files: list[Path] = []
            for chunk in track_chunks(store, camera.name, since_s[number]):
                files.append(Path(scratch, f"{number}-{len(files)}.parquet"))
                files[-1].write_bytes(chunk)
            notes += map(parquet_notes, files[-1:])
            none = as_frame(stored_tracks(store, camera, math.inf)).lazy()
            rows = pl.scan_parquet(files, glob=False) if files else none
            parts.append(rows.with_columns(camera=pl.lit(camera.name)))
        first, *others = everyone
        # Files that were laid end to end across a gap have no one clock.
        clock, *later = [source.wall_clock(0) for source in sources(store, first.name)] or [None]
        if clock and not all(each and abs(each.timestamp() - clock.timestamp()) < 2 for each in later):
            clock = None
        size = first.frame_size if all(other.frame_size == first.frame_size for other in others) else None
        notices = list(dict.fromkeys(notice for camera in everyone for notice in camera.notices))
        found = ({each.get(key) for each in notes} for key in ("units", "y_axis"))
        shared = [values.pop() if len(values) == 1 else None for values in found]
        steps_s = [each.get("frame_s") or 0 for each in notes]
        frame_s = max(steps_s) if steps_s and all(steps_s) else None
        metadata = parquet_metadata(size, None if others else clock, notices + shortened, frame_s, *shared)
        pl.concat(parts, how="diagonal_relaxed").sink_parquet(draft, metadata=metadata)
