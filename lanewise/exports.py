"""The files that a run folder's store is exported as."""

from pathlib import Path
from tempfile import TemporaryDirectory

import polars as pl

from lanewise.count_table import binned_counts, turning_counts
from lanewise.event_table import events_csv
from lanewise.scene_file import load_scene
from lanewise.store import Store, opened
from lanewise.store.cameras import Camera, cameras, sources
from lanewise.store.findings import stored_events, stored_passages
from lanewise.store.tracks import stored_tracks, track_chunks
from patterns.scene import Scene
from tracepoints.atomic import atomic_path
from tracepoints.files import as_frame, parquet_metadata, spreadsheet_safe

EVENTS, COUNTS, TURNING, TRACKS = "events.csv", "counts.csv", "turning.csv", "tracks.parquet"
EXPORTS = (EVENTS, COUNTS, TURNING, TRACKS)
SCENE, SCENE_PICTURE = "scene.json", "scene.png"


def write_csv(table: pl.DataFrame, path: Path) -> None:
    with atomic_path(path) as draft:
        spreadsheet_safe(table).write_csv(draft)


def camera_scene(folder: Path, camera: Camera) -> Scene:
    """The camera's scene, or an empty one while it has none."""
    path = folder / camera.folder / SCENE
    return load_scene(path) if path.exists() else Scene(frame_size=camera.frame_size)


def export_run(folder: Path) -> None:
    """Write every export afresh from the store."""
    with opened(folder) as store:
        tables: dict[str, list[pl.DataFrame]] = {EVENTS: [], COUNTS: [], TURNING: []}
        for camera in cameras(store):
            scene, watched = camera_scene(folder, camera), sources(store, camera.name)
            passages, name = stored_passages(store, camera.name), pl.lit(camera.name).alias("camera")
            tables[EVENTS].append(
                events_csv(stored_events(store, camera.name), scene, watched, camera.detector)
            )
            tables[COUNTS].append(
                binned_counts(passages, scene, watched, camera.bin_s).select(name, pl.all())
            )
            tables[TURNING].append(turning_counts(passages, scene).select(name, pl.all()))
        for file, parts in tables.items():
            write_csv(pl.concat(parts, how="vertical_relaxed"), folder / file)
        _export_tracks(store, folder / TRACKS)


def _export_tracks(store: Store, path: Path) -> None:
    """Chunk by chunk, since weeks of tracks do not fit in memory."""
    everyone, parts = cameras(store), []
    with TemporaryDirectory(prefix=".", dir=path.parent) as scratch, atomic_path(path) as draft:
        for number, camera in enumerate(everyone):
            files: list[Path] = []
            for chunk in track_chunks(store, camera.name):
                files.append(Path(scratch, f"{number}-{len(files)}.parquet"))
                files[-1].write_bytes(chunk)
            rows = (
                pl.scan_parquet(files, glob=False) if files else as_frame(stored_tracks(store, camera)).lazy()
            )
            parts.append(rows.with_columns(camera=pl.lit(camera.name)))
        first, *others = everyone
        clock = next((source.wall_clock(0) for source in sources(store, first.name)), None)
        size = first.frame_size if all(other.frame_size == first.frame_size for other in others) else None
        notices = list(dict.fromkeys(notice for camera in everyone for notice in camera.notices))
        metadata = parquet_metadata(size, None if others else clock, notices)
        pl.concat(parts, how="diagonal_relaxed").sink_parquet(draft, metadata=metadata)
