"""Longer, reversed and slower versions of a clip."""

from collections.abc import Iterable
from fractions import Fraction
from pathlib import Path

import av

from vision import VideoFile
from vision.pictures import Picture, size_of


def looped(clip: Path, target: Path, seconds: float) -> Path:
    """The clip's own packets, repeated whole to last that long. Each repeat begins with a hard cut."""
    duration_s = VideoFile(clip).duration_s
    assert duration_s
    with av.open(target, "w") as output:
        for repeat in range(max(1, round(seconds / duration_s))):
            with av.open(clip) as source:
                stream = source.streams.video[0]
                if not repeat:
                    copy = output.add_stream_from_template(stream)
                for packet in source.demux(stream):
                    if packet.size:
                        packet.pts += repeat * stream.duration
                        packet.dts += repeat * stream.duration
                        packet.stream = copy
                        output.mux(packet)
    return target


def frame_count(clip: Path) -> int:
    with av.open(clip) as container:
        return sum(1 for packet in container.demux(video=0) if packet.size)


def encoded(pictures: Iterable[Picture], target: Path, fps: float) -> Path:
    """BGR pictures as H.264."""
    with av.open(target, "w") as output:
        stream = output.add_stream(
            "h264", Fraction(fps).limit_denominator(1001), {"crf": "18", "preset": "veryfast"}
        )
        stream.thread_count = 1  # the same bytes on every machine
        for index, picture in enumerate(pictures):
            if not index:
                stream.width, stream.height = size_of(picture)
            output.mux(stream.encode(av.VideoFrame.from_ndarray(picture, "bgr24")))
        output.mux(stream.encode())
    return target


def replayed(clip: Path, target: Path, step: int) -> Path:
    """Every `step`th frame at the clip's real speed: -1 plays it backwards, 5 gives a fifth of the rate."""
    video = VideoFile(clip)
    return encoded([frame.bgr() for frame in video.frames()][::step], target, video.fps / abs(step))
