"""Parts of videos, encoded so that any browser plays them."""

from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from lanewise.render.encoder import encode
from lanewise.render.view import even_size
from lanewise.run.camera_record import Stretch
from vision.pictures import Picture, resized

#: Given a frame and its second on the timeline.
Retouch = Callable[[Picture, float], Picture]


def write_excerpt(
    path: Path, parts: Sequence[Stretch], longest_side_px: int | None = None, retouch: Retouch | None = None
) -> None:
    """An MP4 of the stretches, each at its own time, whose second 0 is the first one's start."""
    first = parts[0].video().video
    size = even_size(first.size, min(longest_side_px or max(first.size), max(first.size)) / max(first.size))
    frames = (
        (max(part.zero_s + frame.time, part.start_s), resized(frame.bgr(), size))
        for part in parts
        for frame in part.video().frames(part.skipped_s, part.end_s - part.zero_s)
    )
    shown = ((at - parts[0].start_s, retouch(picture, at) if retouch else picture) for at, picture in frames)
    encode(path, shown, size, first.fps)


def excerpt(
    parts: Sequence[Stretch], longest_side_px: int | None = None, retouch: Retouch | None = None
) -> bytes:
    with TemporaryDirectory(prefix="lanewise-") as scratch:
        write_excerpt(Path(scratch, "excerpt.mp4"), parts, longest_side_px, retouch)
        return Path(scratch, "excerpt.mp4").read_bytes()
