"""Opening a camera with FFmpeg, and saying why that failed without quoting its address."""

import errno
import time
from typing import Any

import av
from av.container import InputContainer

from lanewise.live.config.settings import CameraSettings

#: Seconds of silence after which a camera has stalled. HLS is silent between segments.
STALL_S, HLS_STALL_S = 4.0, 20.0
#: FFmpeg would study a stream for five seconds before giving its first packet.
_QUICK_START = {"analyzeduration": "500000", "fpsprobesize": "0", "live_start_index": "-1"}
_RTSP = {"allowed_media_types": "video", "buffer_size": "4000000"}
_SILENT = "It does not answer."


class FeedError(Exception):
    """Why there is no picture, as a sentence that quotes no address."""


class LoginRefusedError(FeedError):
    pass


def open_camera(settings: CameraSettings, source: Any = None) -> InputContainer:
    """`source` takes the place of a file's path."""
    address = settings.address
    options = {} if address.file else dict(_QUICK_START)
    if address.target.startswith("rtsp"):
        options |= _RTSP | {"rtsp_transport": settings.transport}
    open_s = HLS_STALL_S if ".m3u8" in address.target.lower() else STALL_S
    read_s = HLS_STALL_S if address.target.startswith("http") else STALL_S + 1
    began_s = time.monotonic()
    try:
        return av.open(
            source or address.target,
            "r",
            address.format,
            container_options=options | settings.options,
            timeout=None if address.file else (open_s, read_s),
            metadata_errors="replace",
        )
    except (av.FFmpegError, OSError, ValueError) as error:
        raise FeedError(_SILENT) if time.monotonic() - began_s >= open_s else explained(error) from None


def explained(error: Exception) -> FeedError:
    """FFmpeg's errors hold the whole address, and only their `strerror` does not."""
    if isinstance(error, av.error.HTTPUnauthorizedError | av.error.HTTPForbiddenError):
        return LoginRefusedError("It refuses the user name or password.")
    if isinstance(error, av.error.HTTPNotFoundError):
        return FeedError("It has no stream at that path.")
    if isinstance(error, av.error.ExitError) or getattr(error, "errno", None) == errno.ETIMEDOUT:
        return FeedError(_SILENT)
    return FeedError(f"It cannot be read: {getattr(error, 'strerror', None) or 'the format is unknown'}.")
