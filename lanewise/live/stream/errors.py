"""Why a camera gives no picture, said without quoting its address."""

import errno

import av
import httpx

from lanewise.live.config.tls import distrust


class FeedError(Exception):
    """Its message is a sentence for an operator."""


class LoginRefusedError(FeedError):
    pass


#: What opening or reading a camera can raise.
FAILURES = FeedError, av.FFmpegError, httpx.HTTPError, httpx.InvalidURL, httpx.StreamError, OSError


def explained(error: Exception) -> FeedError:
    """The errors of FFmpeg, and those of an HTTP status, hold the whole address."""
    status = error.response.status_code if isinstance(error, httpx.HTTPStatusError) else None
    if isinstance(error, FeedError):
        return error
    if status in (401, 403) or isinstance(error, av.HTTPUnauthorizedError | av.HTTPForbiddenError):
        return LoginRefusedError("It refuses the user name or password.")
    if status == 404 or isinstance(error, av.HTTPNotFoundError):
        return FeedError("It has no stream at that path.")
    timed_out = isinstance(error, av.ExitError | httpx.TimeoutException | TimeoutError)
    if timed_out or getattr(error, "errno", None) == errno.ETIMEDOUT:
        return FeedError("It does not answer.")
    cause = str(error) if isinstance(error, httpx.NetworkError) else getattr(error, "strerror", None)
    cause = distrust(error) or cause or (f"it answers {status}" if status else "the format is unknown")
    return FeedError(f"It cannot be read: {cause}.")
