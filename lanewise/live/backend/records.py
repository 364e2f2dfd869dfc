"""A camera's records in the run folder, and what it needs of them to carry on."""

from collections.abc import Hashable
from concurrent.futures import Future
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from lanewise.footage import Source
from lanewise.live.backend.repeats import Sighting
from lanewise.live.backend.services import SiteServices
from lanewise.live.storage.files import Latest, write_latest
from lanewise.live.storage.writer import Write
from lanewise.store import opened
from lanewise.store.bookmarks import Bookmark, bookmarks, put_bookmark, put_last_track_id
from lanewise.store.cameras import Camera, put_camera, put_sources, sources
from lanewise.store.findings import stored_passages
from lanewise.store.tracks import keep_drafts


@dataclass(frozen=True)
class ResumeState:
    camera: Camera
    bookmark: Bookmark
    sightings: list[Sighting]
    vehicles: int = 0
    watched_s: float = 0.0
    """Both count towards the first scene, and are 0 once there is one."""


class CameraRecords:
    """What ids and times run on from is held in memory too, since the store may be behind, or full."""

    def __init__(self, camera: Camera, file: Path | None, services: SiteServices) -> None:
        self._camera, self._file, self._services = camera, file, services
        with opened(services.folder) as store:
            self._bookmark = bookmarks(store, camera.name)[camera.name]
            self._last = sources(store, camera.name)[-1:]
        self._replay_s: float | None = None
        self._sightings: list[Sighting] = []
        self._saving: Future[None] | None = None

    def write(self, write: Write, key: Hashable = None, *, bulky: bool = False) -> None:
        """As `Writer.submit`, with a key of this camera's own."""
        self._services.writer.submit(write, key and (self._camera.name, key), bulky=bulky)

    def last_source(self) -> tuple[list[Source], float | None]:
        """It, if there is one; and the second at which this run began to replay the camera's file, if it has."""
        return self._last, self._replay_s

    def recall(self) -> ResumeState:
        """For a pipeline that starts. The draft of tracks that an earlier one left is now the record."""
        camera, bookmark = self._camera, replace(self._bookmark)
        self.write(partial(keep_drafts, camera=camera.name))
        if (since_s := bookmark.learning_since_s) is None:
            return ResumeState(camera, bookmark, self._sightings)
        with opened(self._services.folder) as store:
            spans = (span for source in sources(store, camera.name) for span in source.watched)
            watched_s = sum(max(end - max(start, since_s), 0) for start, end in spans)
            vehicles = len(stored_passages(store, camera.name, since_s))
        return ResumeState(camera, bookmark, self._sightings, vehicles, watched_s)

    def put_camera(self, camera: Camera) -> None:
        self._camera = camera
        self.write(partial(put_camera, camera=camera))

    def put_source(self, source: Source) -> None:
        self._last, self._replay_s = [source], source.shift_s if self._file else None
        write = partial(put_sources, camera=self._camera.name, sources=[source])
        self.write(write, ("source", source.start_s))

    def put_bookmark(self, bookmark: Bookmark) -> None:
        self._bookmark = bookmark
        self.write(partial(put_bookmark, bookmark=bookmark), "bookmark")

    def put_last_track_id(self, track_id: int) -> None:
        """On its own, since it changes often and a bookmark holds a picture."""
        self._bookmark = replace(self._bookmark, last_track_id=track_id)
        self.write(partial(put_last_track_id, camera=self._camera.name, track_id=track_id), "track id")

    def put_sightings(self, sightings: list[Sighting]) -> None:
        self._sightings = sightings

    def put_latest(self, jpeg: bytes, latest: Latest) -> None:
        if not self._saving or self._saving.done():  # if it fails, the store reports the full disk
            folder = self._services.folder / self._camera.folder
            self._saving = self._services.saver.submit(write_latest, folder, jpeg, latest)

    def read_file(self, offset: int, size: int) -> tuple[bytes, int]:
        """A piece of the file that the camera replays, and the file's length."""
        assert self._file
        with self._file.open("rb") as stream:
            stream.seek(offset)
            return stream.read(size), self._file.stat().st_size
