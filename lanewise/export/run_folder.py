"""Writing results into a run folder."""

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile

from lanewise.export.files import EXPORTS, SCENE_PICTURE, TRACKS
from lanewise.inputs import ANNOTATED
from lanewise.results import Result
from lanewise.run.clean_video import CLEAN_VIDEO
from lanewise.run.lock import check_unlocked
from lanewise.scenes.file import PREVIOUS_SCENE, SCENE, as_saved, load_scene, save_scene
from lanewise.store import STORE, Store, opened
from lanewise.store.cameras import Camera, cameras, clear_cameras, put_camera, put_sources
from lanewise.store.findings import clear_findings, put_events, put_passages
from lanewise.store.tracks import add_tracks
from lanewise.store.verdicts import reattach_verdicts
from lanewise.tables.events import event_table
from tracepoints.errors import InputError

SUMMARY = "summary.txt"
CAMERA_FILES = (SCENE, SCENE_PICTURE, ANNOTATED)


def check_free(
    folder: Path, overwrite: bool, subfolders: Sequence[str] = ("",), advice: str = ", or add --overwrite"
) -> None:
    """Refuse a folder that cannot be written, or in which a run would replace something unasked."""
    existing = next(place for place in (folder, *folder.absolute().parents) if place.exists())
    if not existing.is_dir():
        raise InputError(f"{existing} is a file, where a folder is needed")
    try:
        TemporaryFile(dir=existing).close()
    except OSError as error:
        raise InputError(f"cannot write in {existing}: {error.strerror}") from None
    check_unlocked(folder)
    names = [STORE, *EXPORTS, SUMMARY, *(str(Path(sub, name)) for sub in subfolders for name in CAMERA_FILES)]
    if not overwrite and (taken := next((name for name in names if (folder / name).exists()), None)):
        what = "an earlier run" if taken == STORE else taken
        raise InputError(f"{folder} already holds {what}; choose another folder{advice}")
    if (folder / STORE).exists():
        with opened(folder, create=True):  # one that is damaged or too new is found now, not after an hour
            pass


def check_keeps_video(folder: Path, inputs: Sequence[Path]) -> None:
    """Refuse to replace a run by one made from its own tracks, which would have no video."""
    if (folder / CLEAN_VIDEO).exists() and (folder / TRACKS).resolve() in [path.resolve() for path in inputs]:
        raise InputError(
            f"that would delete the videos in {folder}; use another folder, or `lanewise review {folder}`"
        )


def scenes_unchanged(folder: Path, results: Sequence[Result], subfolders: Sequence[str]) -> bool:
    """Whether storing the results would undo no one's corrections."""
    paths = [folder / subfolder / SCENE for subfolder in subfolders]
    return all(
        not path.exists() or load_scene(path).model_dump() == as_saved(result.scene).model_dump()
        for path, result in zip(paths, results, strict=True)
    )


def camera_folders(names: Sequence[str]) -> list[str]:
    """A safe and distinct subfolder for each camera; none for a camera on its own."""
    if len(names) == 1:
        return [""]
    plain = [re.sub(r"[^\w-]+", "-", name).strip("-")[:60] or "camera" for name in names]
    clash = len({name.lower() for name in plain}) < len(plain)
    return [f"{number}-{name}" for number, name in enumerate(plain, 1)] if clash else plain


def store_results(
    folder: Path,
    results: Sequence[Result],
    subfolders: Sequence[str],
    bin_s: int,
    time_zone: str | None = None,
) -> None:
    """Replace what an earlier run found, in one transaction. What people recorded about it stays."""
    folder.mkdir(parents=True, exist_ok=True)
    with opened(folder, create=True) as store:
        earlier = [camera.folder for camera in cameras(store)]
        clear_cameras(store)
        for result, subfolder in zip(results, subfolders, strict=True):
            footage, size = result.footage, result.tracks.frame_size
            put_camera(
                store,
                Camera(result.camera, subfolder, footage.detector, size, footage.notices, bin_s, time_zone),
            )
            put_sources(store, result.camera, footage.sources)
            add_tracks(store, result.camera, result.tracks)
            store_findings(store, result)
    for result, subfolder in zip(results, subfolders, strict=True):
        path = folder / subfolder / SCENE
        before = path.read_bytes() if path.exists() else None
        save_scene(result.scene, path)
        if before and before != path.read_bytes():  # it may hold an afternoon's corrections
            path.with_name(PREVIOUS_SCENE).write_bytes(before)
    inputs = {source.path for result in results for source in result.footage.sources}
    for subfolder in earlier:
        _remove_stale(folder, subfolder, keep_scene=subfolder in subfolders, inputs=inputs)


def store_findings(store: Store, result: Result) -> None:
    """Replace one camera's events and counts. Verdicts go to the new events of the same incidents."""
    clear_findings(store, result.camera)
    put_events(store, event_table(result.events, result.footage, result.scene))
    put_passages(store, result.camera, result.passages)
    reattach_verdicts(store, result.camera, result.scene.lane_width)


def _remove_stale(folder: Path, subfolder: str, keep_scene: bool, inputs: set[Path | None]) -> None:
    place = (folder / subfolder).resolve()
    if not place.is_relative_to(folder.resolve()):
        return
    for name in CAMERA_FILES:
        if not (keep_scene and name == SCENE) and place / name not in inputs:
            (place / name).unlink(missing_ok=True)
    with suppress(OSError):
        place.rmdir()
