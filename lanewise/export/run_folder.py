"""Writing results into a run folder."""

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile

from lanewise.export.files import EXPORTS, SCENE_PICTURE, TRACKS
from lanewise.export.reattach import detach_verdicts, reattach_verdicts
from lanewise.inputs import ANNOTATED
from lanewise.results import Result
from lanewise.run.clean_video import CLEAN_VIDEO
from lanewise.run.confined import inside
from lanewise.run.event_clips import EVENT_CLIPS
from lanewise.run.lock import check_unlocked
from lanewise.run.originals import fingerprint
from lanewise.run.scene_history import SceneHistory, rules_digest
from lanewise.scenes.file import SCENE, as_saved, load_scene
from lanewise.store import STORE, Store, opened
from lanewise.store.cameras import Camera, cameras, check_replaceable, clear_cameras, put_camera, put_sources
from lanewise.store.findings import clear_findings, put_events, put_passages
from lanewise.store.media import put_fingerprints
from lanewise.store.scenes import put_applied_scene
from lanewise.store.tracks import add_tracks, stored_tracks
from lanewise.tables.events import event_table
from tracepoints.errors import InputError

SUMMARY = "summary.txt"
CAMERA_FILES = (SCENE, SCENE_PICTURE, ANNOTATED)


def check_writable(folder: Path) -> None:
    existing = next(place for place in (folder, *folder.absolute().parents) if place.exists())
    if not existing.is_dir():
        raise InputError(f"{existing} is a file, where a folder is needed")
    try:
        TemporaryFile(dir=existing).close()
    except OSError as error:
        raise InputError(f"cannot write in {existing}: {error.strerror}") from None
    check_unlocked(folder)


def check_free(
    folder: Path, overwrite: bool, subfolders: Sequence[str] = ("",), advice: str = ", or add --overwrite"
) -> None:
    """Refuse a folder that cannot be written, or in which a run would replace something unasked."""
    check_writable(folder)
    if (folder / STORE).exists():  # one that is damaged or too new is found now, not after an hour
        with opened(folder, create=True) as store:
            check_replaceable(store)
    names = [STORE, *EXPORTS, SUMMARY, *(str(Path(sub, name)) for sub in subfolders for name in CAMERA_FILES)]
    if not overwrite and (taken := next((name for name in names if (folder / name).exists()), None)):
        what = "an earlier run" if taken == STORE else taken
        raise InputError(f"{folder} already holds {what}; choose another folder{advice}")


def check_keeps_video(folder: Path, inputs: Sequence[Path]) -> None:
    """Refuse to replace a run by one made from its own tracks, which would have no video."""
    keeps_video = any((folder / name).exists() for name in (CLEAN_VIDEO, EVENT_CLIPS))
    if keeps_video and (folder / TRACKS).resolve() in [path.resolve() for path in inputs]:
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
        earlier = cameras(store)
        for camera in earlier:  # a scene may hold an afternoon's corrections
            with suppress(InputError):
                SceneHistory(store, camera.name, inside(folder, camera.folder, SCENE)).catch_up()
        judged = {
            row[0] for row in store.execute("SELECT e.camera FROM verdicts JOIN events e USING (event_id)")
        }
        for camera in (camera for camera in earlier if camera.name in judged):
            detach_verdicts(store, camera.name, stored_tracks(store, camera))
        clear_cameras(store)
        inputs = {s.path: s.fps for result in results for s in result.footage.sources if s.path}
        put_fingerprints(
            store, {path: (found, fps) for path, fps in inputs.items() if (found := fingerprint(path))}
        )
        for result, subfolder in zip(results, subfolders, strict=True):
            footage, size = result.footage, result.tracks.frame_size
            put_camera(
                store,
                Camera(result.camera, subfolder, footage.detector, size, footage.notices, bin_s, time_zone),
            )
            put_sources(store, result.camera, footage.sources)
            add_tracks(store, result.camera, result.tracks)
            store_findings(store, result)
        reattach_verdicts(store, [(result.footage, result.scene.lane_width) for result in results])
        store.commit()
        for result, subfolder in zip(results, subfolders, strict=True):
            SceneHistory(store, result.camera, folder / subfolder / SCENE).replace(
                result.scene, "lanewise analyze"
            )
    for camera in earlier:
        _remove_stale(folder, camera.folder, keep_scene=camera.folder in subfolders, inputs=set(inputs))


def store_findings(store: Store, result: Result) -> None:
    """Replace one camera's events and counts. Its verdicts are detached before, and reattached after."""
    clear_findings(store, result.camera)
    put_events(store, event_table(result.events, result.footage, result.scene))
    put_passages(store, result.camera, result.passages)
    put_applied_scene(store, result.camera, rules_digest(as_saved(result.scene)))


def _remove_stale(folder: Path, subfolder: str, keep_scene: bool, inputs: set[Path]) -> None:
    place = (folder / subfolder).resolve()
    if not place.is_relative_to(folder.resolve()):
        return
    for name in CAMERA_FILES:
        if not (keep_scene and name == SCENE) and place / name not in inputs:
            (place / name).unlink(missing_ok=True)
    with suppress(OSError):
        place.rmdir()
