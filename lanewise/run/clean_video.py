"""The analysed videos, kept whole in the run folder for those who ask with `--clean-video`.

Each is a hard link, which takes no time or space and outlives a move of the original. On another disk it is a
copy. It lies in a folder named after the original's path and size.
"""

import hashlib
import os
import re
import shutil
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from lanewise.footage import Source
from lanewise.inputs import printable
from lanewise.run.confined import inside
from tracepoints.atomic import atomic_path
from tracepoints.errors import InputError
from vision.video.source import VideoFile
from vision.video.stamped_copy import write_stamped

CLEAN_VIDEO = "clean-video"
#: Copies may take this share of the disk's free space.
FREE_SHARE = 0.5
_OURS = re.compile(r"[0-9a-f]{12}-\d+")


def keep_videos(folder: Path, sources: Sequence[Source], wanted: bool = True) -> list[str]:
    """Replace the videos of an earlier run with those of the sources. Returns a notice for each that is not kept."""
    home, notices = inside(folder, CLEAN_VIDEO), []
    videos = {source.path: source.fps for source in sources if source.is_video and source.path}
    for place in home.glob("*"):
        if _OURS.fullmatch(place.name) and not any(video.parent == place for video in videos):
            shutil.rmtree(place, ignore_errors=True)
    with suppress(OSError):
        home.rmdir()
    room = shutil.disk_usage(folder).free * FREE_SHARE
    for video, fps in videos.items() if wanted else ():
        try:
            untimed = fps or video.is_dir()
            room -= (
                _keep_stamped(video, fps, folder)
                if untimed
                else _keep(video, folder / _place(video, video), room)
            )
        except OSError as error:
            notices.append(f"The run folder will lack {video.name}: {error.strerror or error}.")
    return notices


def kept_video(folder: Path, original: Path) -> Path | None:
    """Its link or copy in the run folder, if there is one. Raises InputError if that was written over."""
    name = printable(original.name)
    for place in inside(folder, CLEAN_VIDEO).glob(f"{_key(original)}-*"):
        if (video := inside(folder, CLEAN_VIDEO, place.name, original.name)).is_file():
            if place.name.endswith(f"-{video.stat().st_size}"):
                return video
            raise InputError(f"{name} has changed since it was analysed; analyse it again")
    return None


def _keep(video: Path, target: Path, room: float) -> int:
    """Returns the bytes that it took."""
    with atomic_path(target) as draft:
        with suppress(OSError):
            draft.hardlink_to(video)
            return 0
        if video.stat().st_size > room:
            raise OSError("a copy would take over half of the disk's free space")
        shutil.copyfile(video, draft)
        return draft.stat().st_size


def _keep_stamped(video: Path, fps: float | None, folder: Path) -> int:
    """A video with no timestamps is kept as an MP4 that has them. Returns the bytes that it took."""
    with TemporaryDirectory(prefix=".", dir=folder) as scratch:
        write_stamped(VideoFile(video, fps), copy := Path(scratch, "copy"))
        (target := folder / _place(video, copy)).parent.mkdir(parents=True, exist_ok=True)
        return copy.replace(target).stat().st_size


def _place(video: Path, content: Path) -> Path:
    return Path(CLEAN_VIDEO, f"{_key(video)}-{content.stat().st_size}", video.name)


def _key(video: Path) -> str:
    return hashlib.sha256(os.fsencode(video)).hexdigest()[:12]
