"""H.264 in MP4 that a browser plays, with each frame at its own time."""

from collections.abc import Iterable
from fractions import Fraction
from pathlib import Path

import av
import cv2
from av.video.reformatter import ColorRange

from lanewise.render.sprite import Image
from tracepoints.atomic import atomic_path
from vision.pictures import Size

#: MPEG's clock, which the usual frame rates divide exactly.
TIME_BASE = Fraction(1, 90_000)
#: The fastest preset, plus the four tools that pay for their time: as small a file as `superfast`
#: makes, in 60% of the time. A constant quantiser needs no look-ahead pass.
X264_OPTIONS = {"preset": "ultrafast", "qp": "26", "x264-params": "bframes=3:cabac=1:deblock=0,0:subme=1"}
#: x264 works on these threads while the next frame is drawn. A fixed number bounds its memory.
ENCODER_THREADS = 3
#: The matrix that OpenCV converts with. Left untagged, players guess another for large pictures.
BT601 = 6


def encode(path: Path, frames: Iterable[tuple[float, Image]], size: Size, fps: float) -> None:
    """Write BGR frames, given with their seconds. One that does not advance the time is nudged forward."""
    with (
        atomic_path(path) as draft,
        av.open(draft, "w", "mp4", options={"movflags": "faststart"}) as container,
    ):
        stream = container.add_stream("libx264", Fraction(fps).limit_denominator(1001), X264_OPTIONS)
        codec = stream.codec_context
        codec.width, codec.height = size
        codec.pix_fmt, codec.colorspace, codec.color_range = "yuv420p", BT601, ColorRange.MPEG
        codec.thread_type, codec.thread_count = "FRAME", ENCODER_THREADS
        codec.time_base = stream.time_base = TIME_BASE
        container.start_encoding()
        tick = -1
        for time_s, image in frames:
            frame = av.VideoFrame.from_numpy_buffer(cv2.cvtColor(image, cv2.COLOR_BGR2YUV_I420), "yuv420p")
            tick = max(round(time_s / TIME_BASE), tick + 1)
            frame.pts, frame.time_base = tick, TIME_BASE
            container.mux(stream.encode(frame))
        container.mux(stream.encode())
