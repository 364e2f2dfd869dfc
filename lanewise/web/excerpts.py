"""Parts of a video, encoded so that any browser plays them."""

from pathlib import Path
from tempfile import TemporaryDirectory

from lanewise.render.encoder import encode
from lanewise.render.view import even_size
from vision.pictures import resized
from vision.video.seekable import Seekable


def excerpt(video: Seekable, from_s: float, to_s: float, longest_side_px: int | None = None) -> bytes:
    """An MP4 whose second 0 is the video's `from_s`."""
    side = max(video.video.size)
    size = even_size(video.video.size, min(longest_side_px or side, side) / side)
    frames = (
        (max(frame.time - from_s, 0), resized(frame.bgr(), size)) for frame in video.frames(from_s, to_s)
    )
    with TemporaryDirectory(prefix="lanewise-") as scratch:
        encode(Path(scratch, "excerpt.mp4"), frames, size, video.video.fps)
        return Path(scratch, "excerpt.mp4").read_bytes()
