"""Making a run folder ready for a site's cameras, whether it is new or was watched into before."""

import hashlib
import logging
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from lanewise.export.run_folder import camera_folders, check_free, check_writable
from lanewise.live.config.settings import Site
from lanewise.scenes.file import SCENE, load_scene, save_scene
from lanewise.scenes.picture import decode_picture
from lanewise.store import STORE, opened
from lanewise.store.bookmarks import Bookmark, bookmarks, put_bookmark
from lanewise.store.cameras import Camera, cameras, is_watched, put_camera
from lanewise.store.health import retire
from lanewise.store.passage_sums import keep_sums
from lanewise.store.tracks import keep_drafts
from tracepoints.errors import InputError
from vision import Detector

log = logging.getLogger(__name__)


def check_site(site: Site, folder: Path) -> None:
    """Refuse, before any work, a scene that cannot be used or a folder that holds something else."""
    for settings in site.cameras:
        if settings.scene:
            decode_picture(load_scene(settings.scene))
    if not (folder / STORE).exists():
        return check_free(folder, overwrite=False, subfolders=(), advice="")
    check_writable(folder)
    with opened(folder) as store:
        if cameras(store) and not is_watched(store):
            raise InputError(f"{folder} holds a run of `lanewise analyze`; choose another folder")
    return None


def register(site: Site, folder: Path, detector: Detector) -> list[Camera]:
    """The site's cameras as the store has them. One that it knows keeps its subfolder, size and records.

    So does one that the site no longer has, which is retired.
    """
    registered = []
    with opened(folder, create=True) as store:
        known, marks = {camera.name: camera for camera in cameras(store)}, bookmarks(store)
        names = list(dict.fromkeys([*known, *(str(settings.name) for settings in site.cameras)]))
        subfolders = dict(zip(names, camera_folders(names), strict=True))
        for settings in site.cameras:
            name = str(settings.name)
            camera = replace(
                known.get(name) or Camera(name, subfolders[name]),
                detector=detector.name,
                notices=[detector.fallback] if detector.fallback else [],
                bin_s=60 * site.bin_minutes,
                time_zone=settings.time_zone,
            )
            put_camera(store, camera)
            keep_drafts(store, name)
            bookmark, path = marks.get(name) or Bookmark(name), folder / camera.folder / SCENE
            if settings.scene:
                bookmark.given_scene = _install(settings.scene, path, bookmark.given_scene)
            if path.exists() and len(site.cameras) == 1:  # of several, it is reported and the others run
                decode_picture(load_scene(path))
            put_bookmark(store, bookmark)
            registered.append(camera)
        for camera in known.values():
            keep_sums(store, camera)  # it takes seconds only for a folder of an earlier release
            if camera.name not in (each.name for each in registered):
                keep_drafts(store, camera.name)
                retire(store, camera.name)
    for camera in known.values():
        for unfinished in (folder / camera.folder).glob("media/*/.e*"):  # left by a crash
            unfinished.unlink()
    return registered


def _install(given: Path, path: Path, installed: str | None) -> str:
    """Copy the scene in, unless that was done before: a restart must not undo the edits made since."""
    digest = hashlib.sha256(given.read_bytes()).hexdigest()
    if path.exists() and (digest == installed or path.samefile(given)):
        return digest
    scene = load_scene(given)
    if path.exists():
        earlier = path.rename(path.with_name(f"scene-until-{datetime.now():%Y-%m-%d-%H%M%S}.json"))
        log.warning("%s takes the place of the folder's scene, which is kept as %s", given, earlier)
    save_scene(scene, path)
    return digest
