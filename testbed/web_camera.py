"""A camera that speaks HTTP or HTTPS on loopback: MJPEG, snapshots, chunked MP4, or the files of an HLS stream."""

import base64
import hashlib
import ssl
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from http.server import BaseHTTPRequestHandler
from urllib.request import parse_http_list, parse_keqv_list

from testbed.servers import WebServer

#: A content type, and a body: whole, or in chunks as they come.
Answer = tuple[str, bytes | Iterable[bytes]]


def mjpeg(jpegs: Iterable[bytes]) -> Answer:
    part = b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n%b\r\n"
    return "multipart/x-mixed-replace; boundary=frame", (part % (len(jpeg), jpeg) for jpeg in jpegs)


class WebCamera(WebServer):
    """`answer` is given each request's path and query. With a `password`, the user is `viewer`."""

    def __init__(self, answer: Callable[[str], Answer], tls: ssl.SSLContext | None = None) -> None:
        super().__init__(tls)
        self.answer, self.password, self.digest, self.delay_s = answer, "", False, 0.0
        self.headers: dict[str, str] = {}
        self.asked: list[str] = []
        self.wrong_logins = 0

    def handle(self, request: BaseHTTPRequestHandler) -> None:
        self.asked.append(request.path)
        time.sleep(self.delay_s)
        if self.password and not self._logs_in(given := request.headers.get("Authorization", "")):
            self.wrong_logins += bool(given)
            challenge = 'Digest realm="road", nonce="1", qop="auth"' if self.digest else 'Basic realm="road"'
            return self.reply(request, 401, {"WWW-Authenticate": challenge})
        kind, body = self.answer(request.path)
        if isinstance(body, bytes):
            return self.reply(request, 200, {"Content-Type": kind} | self.headers, body)
        self.reply(request, 200, {"Content-Type": kind, "Transfer-Encoding": "chunked"}, None)
        with suppress(OSError):
            for chunk in body:
                request.wfile.write(b"%x\r\n%b\r\n" % (len(chunk), chunk))
            request.wfile.write(b"0\r\n\r\n")
        return None

    def _logs_in(self, given: str) -> bool:
        if not (self.digest and given):
            return given == "Basic " + base64.b64encode(f"viewer:{self.password}".encode()).decode()

        def md5(*parts: str) -> str:
            return hashlib.md5(":".join(parts).encode()).hexdigest()

        said = parse_keqv_list(parse_http_list(given.removeprefix("Digest ")))
        secret, wanted = md5("viewer", "road", self.password), md5("GET", said["uri"])
        return said["response"] == md5(secret, "1", said["nc"], said["cnonce"], "auth", wanted)
