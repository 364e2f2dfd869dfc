"""A copy with timestamps of a video that has none, for whatever must seek in it later."""

from fractions import Fraction
from pathlib import Path

import av

from vision.video.source import VideoFile

TIME_BASE = Fraction(1, 90_000)
_X264 = {"preset": "veryfast", "crf": "20", "g": "50"}


def write_stamped(video: VideoFile, target: Path) -> None:
    """As H.264 in MP4, whatever the target's name."""
    with av.open(str(target), "w", "mp4", options={"movflags": "faststart"}) as container:
        stream = container.add_stream("libx264", Fraction(video.fps).limit_denominator(1001), _X264)
        stream.width, stream.height = (side + side % 2 for side in video.size)
        stream.pix_fmt = "yuv420p"
        stream.time_base = stream.codec_context.time_base = TIME_BASE
        for frame in video.frames():
            picture = av.VideoFrame.from_ndarray(frame.bgr(), "bgr24")
            picture.pts, picture.time_base = round(frame.time / TIME_BASE), TIME_BASE
            container.mux(stream.encode(picture))
        container.mux(stream.encode())
