"""Opening a video file with FFmpeg, which is allowed to read that file and no other."""

from pathlib import Path
from typing import Any

import av
from av.container import InputContainer

from tracepoints.errors import InputError
from vision.pictures import Size

#: Formats that hold their own pictures. A playlist would have FFmpeg open the files that it names.
SELF_CONTAINED = (
    "mov,avi,matroska,mpegts,mpeg,asf,flv,live_flv,ogg,dhav,ifv,h264,hevc,vvc,av1,mjpeg,mpjpeg,jpeg_pipe,m4v,"
    "mpegvideo,h263,vc1,ivf,obu,yuv4mpegpipe,mxf,gxf,nut,gif,apng,dv,rm,wtv,nsv,swf"
)
#: Recorders write tags that are not UTF-8. PyAV 19 has no such option; Python 3.11 gets no newer PyAV than 18.
ANY_METADATA: dict[str, Any] = {"metadata_errors": "replace"} if av.__version__.startswith("18.") else {}
#: JPEG pictures one after another. FFmpeg stamps them at a rate of its own choosing.
JPEG_STREAMS = ("mjpeg", "mpjpeg", "jpeg_pipe")
_PLAYLISTS = (b"#EXTM3U", b"ffconcat")
_STILLS = (".jpg", ".jpeg", ".png", ".bmp", ".tif", ".tiff", ".webp")
#: Pixels this nearly square are a rounding of the encoder's, and those beyond this ratio are a damaged header.
SQUARE_WITHIN, WIDEST_PIXEL = 0.01, 4.0


def open_container(path: Path) -> InputContainer:
    """Raises InputError, naming the cause."""
    if not path.is_file():
        raise InputError(f"{path} {'is not a file' if path.exists() else 'does not exist'}")
    if not path.stat().st_size:
        raise InputError(f"{path} is empty")
    if path.suffix.lower() in _STILLS:
        raise InputError(f"{path} is a picture, not a video; for numbered frames, name their folder")
    try:
        options = {"format_whitelist": SELF_CONTAINED}
        # Absolute, so that a colon in a name is not read as a protocol.
        return av.open(str(path.absolute()), container_options=options, **ANY_METADATA)
    except OSError as error:
        raise InputError(f"{path} cannot be read as video: {error.strerror}") from error
    except av.FFmpegError as error:
        with path.open("rb") as file:
            is_playlist = file.read(16).startswith(_PLAYLISTS)
        cause = "it is a playlist; name the videos themselves" if is_playlist else "FFmpeg finds none in it"
        raise InputError(f"{path} cannot be read as video: {cause}") from error


def video_stream(container: InputContainer, path: Path) -> av.VideoStream:
    for stream in container.streams.video:
        if stream.codec_context and not stream.disposition & av.stream.Disposition.attached_pic:
            return stream
    raise InputError(f"{path} has no video stream")


def shown_size(stream: av.VideoStream, frame: av.VideoFrame) -> Size:
    """Before rotation, in square pixels: the width is stretched as a player stretches it."""
    ratio = float(stream.sample_aspect_ratio or stream.codec_context.sample_aspect_ratio or 1)
    stretched = abs(ratio - 1) > SQUARE_WITHIN and 1 / WIDEST_PIXEL <= ratio <= WIDEST_PIXEL
    return 2 * round(frame.width * ratio / 2) if stretched else frame.width, frame.height
