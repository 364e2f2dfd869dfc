"""Where a camera is, and how FFmpeg opens it. The address holds secrets, so no message quotes it."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

from tracepoints.errors import InputError

SCHEMES = ("rtsp", "rtsps", "http", "https", "rtmp", "rtmps", "srt", "udp", "tcp")
#: The login runs to the last @, so that a password may hold any sign unescaped.
_URL = re.compile(r"(?P<scheme>[a-z][a-z0-9+.-]*)://(?:(?P<login>.*)@)?(?P<rest>[^@]*)", re.I | re.S)


@dataclass(frozen=True)
class Address:
    target: str = field(repr=False)
    """What FFmpeg is given."""
    name: str
    """The host, or the name of the file or device: safe to show."""
    file: Path | None = None
    format: str | None = None
    secrets: tuple[str, ...] = field(default=(), repr=False)

    @property
    def is_device(self) -> bool:
        return not self.file and "://" not in self.target

    def scrubbed(self, text: str) -> str:
        """For text from a library, which might quote the address."""
        for secret in sorted(filter(None, self.secrets), key=len, reverse=True):
            text = text.replace(secret, "***")
        return text


def parse_address(
    text: str, username: str | None = None, password: str | None = None, device_format: str | None = None
) -> Address:
    """A URL, a device or a file. A login that is given apart takes the place of the URL's.

    >>> parse_address("RTSP://admin:p@ss/1@cam.local:554/main").target
    'rtsp://admin:p%40ss%2F1@cam.local:554/main'
    """
    text = text.strip()
    if device_format:
        return Address(text, device_format, format=device_format)
    if url := _URL.fullmatch(text):
        return _network(url["scheme"].lower(), url["login"], url["rest"], username, password)
    path = Path(f"/dev/video{text}" if text.isdecimal() else text).expanduser()
    if str(path).startswith(("/dev/video", "/dev/v4l/")):  # it may be plugged in later
        return Address(str(path), path.name, format="video4linux2")
    if path.is_file():
        return Address(str(path.absolute()), path.stem.encode(errors="replace").decode(), path.resolve())
    if re.search("[@?=:]", text):
        raise InputError("a camera's address is no file, and does not start like rtsp://")
    raise InputError(f"{path} {'is not a file' if path.exists() else 'does not exist'}")


def _network(
    scheme: str, login: str | None, rest: str, username: str | None, password: str | None
) -> Address:
    if scheme not in SCHEMES:
        raise InputError(f"a camera's address starts with {scheme}://; use one of {', '.join(SCHEMES)}")
    try:
        parts = urlsplit(f"//{rest}")
        host, _ = parts.hostname, parts.port
    except ValueError:
        host = None
    if not host or not re.fullmatch(r"[\w.:%-]+", host):
        raise InputError("a camera's address has no valid host and port")
    written_user, _, written_password = (login or "").partition(":")
    user = unquote(written_user) if username is None else username
    secret = unquote(written_password) if password is None else password
    escaped = quote(secret, safe="")
    login = quote(user, safe="") + f":{escaped}@" if user or secret else ""
    target = f"{scheme}://{login}{rest}"
    # Some cameras take their password in the path or the query.
    tail = rest.removeprefix(parts.netloc).strip("/")
    return Address(target, host, secrets=(target, written_password, secret, escaped, tail * ("=" in tail)))
