"""Real servers on loopback: mediamtx fed by ffmpeg, mosquitto, a webhook receiver, and a faulty network."""

import json
import os
import random
import shutil
import socket
import ssl
import subprocess
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, Self, TypeVar

from paho.mqtt.client import Client
from paho.mqtt.enums import CallbackAPIVersion

LOOPBACK = "127.0.0.1"
ROOT = Path(__file__).parents[1]
#: Far more than anything takes, even on a machine that is swamped.
PATIENCE_S = 120.0

T = TypeVar("T")


def program(name: str) -> str | None:
    places = [str(ROOT / "build" / "mediamtx" / "bin"), os.environ.get("PATH", ""), "/usr/sbin"]
    return shutil.which(name, path=os.pathsep.join(places))


def wait_for(condition: Callable[[], T], what: str = "the condition", patience_s: float = PATIENCE_S) -> T:
    until_s = time.monotonic() + patience_s
    while not (result := condition()):
        if time.monotonic() > until_s:
            raise TimeoutError(f"waited {patience_s:.0f} s for {what}")
        time.sleep(0.05)
    return result


def free_port(pair: bool = False) -> int:
    """Below the range that outgoing connections take theirs from, so that a server can come back on it.

    A `pair` is an even port and the next, as RTP wants.
    """
    while True:
        port = random.SystemRandom().randrange(15000, 30000, 2)
        with suppress(OSError):
            for each in range(port, port + 1 + pair):
                for kind in socket.SOCK_STREAM, socket.SOCK_DGRAM:
                    with socket.socket(type=kind) as probe:
                        probe.bind((LOOPBACK, each))
            return port


class Service:
    """It runs inside a `with` block, and can be killed and started again there."""

    def start(self) -> None:
        raise NotImplementedError

    def kill(self) -> None:
        raise NotImplementedError

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()


class Program(Service):
    def __init__(self, name: str, *arguments: object, port: int = 0) -> None:
        self.port, self._command = port, [str(program(name)), *map(str, arguments)]

    def start(self) -> None:
        quiet = subprocess.DEVNULL
        self.process = subprocess.Popen(self._command, stdin=quiet, stdout=quiet, stderr=quiet)
        wait_for(self._listens, f"{self._command[0]} to listen")

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def _listens(self) -> bool:
        with socket.socket() as probe:
            return not self.port or not probe.connect_ex((LOOPBACK, self.port))


class MediaServer(Program):
    """Anyone may publish. Reading takes the user name `viewer` and the password."""

    def __init__(self, scratch: Path, password: str, pem: Path | None = None) -> None:
        """With a `certificate`, it speaks RTSPS too."""
        port, rtp, self.hls_port, self._password = free_port(), free_port(pair=True), free_port(), password
        users = [
            {"user": "any", "permissions": [{"action": "publish"}]},
            {"user": "viewer", "pass": password, "permissions": [{"action": "read"}]},
        ]
        settings = {
            **dict.fromkeys(("rtmp", "webrtc", "srt"), False),
            **{"rtspTransports": ["tcp", "udp"], "rtspAddress": f"{LOOPBACK}:{port}"},
            **{"rtpAddress": f"{LOOPBACK}:{rtp}", "rtcpAddress": f"{LOOPBACK}:{rtp + 1}"},
            **{"hlsAddress": f"{LOOPBACK}:{self.hls_port}", "hlsVariant": "mpegts"},
            **{"authInternalUsers": users, "paths": {"all_others": {}}},
        }
        if pem:
            self.tls_port, rtp = free_port(), free_port(pair=True)
            settings |= {"rtspEncryption": "optional", "rtspsAddress": f"{LOOPBACK}:{self.tls_port}"}
            settings |= {"srtpAddress": f"{LOOPBACK}:{rtp}", "srtcpAddress": f"{LOOPBACK}:{rtp + 1}"}
            settings |= {"rtspServerCert": str(pem), "rtspServerKey": str(pem.with_suffix(".key"))}
        config = scratch / f"mediamtx-{port}.yml"
        config.write_text(json.dumps(settings))
        super().__init__("mediamtx", config, port=port)

    def url(self, path: str, port: int | None = None, password: str | None = None) -> str:
        return f"rtsp://viewer:{password or self._password}@{LOOPBACK}:{port or self.port}/{path}"

    def hls_url(self, path: str) -> str:
        return f"http://viewer:{self._password}@{LOOPBACK}:{self.hls_port}/{path}/index.m3u8"

    def camera(self, path: str, video: Path, *options: str, loop: bool = True) -> Program:
        """ffmpeg, sending the video at real speed without encoding it again."""
        source = "-re", "-stream_loop", -1 if loop else 0, "-i", video, "-an", "-c", "copy", *options
        target = f"rtsp://{LOOPBACK}:{self.port}/{path}"
        return Program("ffmpeg", *source, "-f", "rtsp", "-rtsp_transport", "tcp", target)


class Broker(Program):
    def __init__(self, scratch: Path, most_bytes: int = 128 * 1024) -> None:
        """It hangs up on a larger message, as AWS IoT does."""
        port = free_port()
        config = scratch / f"mosquitto-{port}.conf"
        config.write_text(
            f"listener {port} {LOOPBACK}\nallow_anonymous true\nset_tcp_nodelay true\nmax_packet_size {most_bytes}\n"
        )
        super().__init__("mosquitto", "-c", config, port=port)


@dataclass(frozen=True)
class Received:
    unix: float
    body: bytes
    topic: str = ""
    headers: dict[str, str] | None = None

    @property
    def fields(self) -> dict[str, Any]:
        return json.loads(self.body)


class Subscriber(Service):
    def __init__(self, port: int) -> None:
        self.received: list[Received] = []
        self._port = port

    def start(self) -> None:
        client = self._client = Client(CallbackAPIVersion.VERSION2)
        subscribed = threading.Event()
        client.on_connect = lambda *_: client.subscribe("#", 1)
        client.on_subscribe = lambda *_: subscribed.set()
        client.on_message = lambda _, __, got: self.received.append(
            Received(time.time(), got.payload, got.topic)
        )
        client.connect(LOOPBACK, self._port)
        client.loop_start()
        wait_for(subscribed.is_set, "the subscription")

    def kill(self) -> None:
        self._client.disconnect()
        self._client.loop_stop()

    def on(self, prefix: str) -> list[Received]:
        return [each for each in self.received if each.topic.startswith(prefix)]


def certificate(folder: Path, name: str = "camera.factory") -> tuple[Path, ssl.SSLContext]:
    """A self-signed certificate for that host, as cameras make, and a server's context. Its key lies beside it."""
    pem, key, kind = folder / f"{name}.pem", folder / f"{name}.key", "IP" if name == LOOPBACK else "DNS"
    make = f"openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN={name}"
    extensions = (
        f"-addext subjectAltName={kind}:{name} -addext basicConstraints=CA:{str(kind == 'IP').upper()}"
    )
    subprocess.run(
        [*f"{make} {extensions}".split(), "-out", pem, "-keyout", key], check=True, capture_output=True
    )
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(pem, key)
    return pem, context


class WebServer(Service):
    def __init__(self, tls: ssl.SSLContext | None = None) -> None:
        self.port, self._tls = free_port(), tls
        self.origin = f"http{'s' * bool(tls)}://{LOOPBACK}:{self.port}"

    def handle(self, request: BaseHTTPRequestHandler) -> None:
        raise NotImplementedError

    def reply(
        self, request: BaseHTTPRequestHandler, status: int, headers: dict[str, str], body: bytes | None = b""
    ) -> None:
        """With no `body`, the caller writes it."""
        request.send_response(status)
        length = {} if body is None else {"Content-Length": str(len(body))}
        for header in (headers | length | {"Connection": "close"}).items():
            request.send_header(*header)
        request.end_headers()
        request.wfile.write(body or b"")

    def start(self) -> None:
        owner = self

        class Handler(BaseHTTPRequestHandler):
            protocol_version, disable_nagle_algorithm = "HTTP/1.1", True

            def do_GET(self) -> None:
                with suppress(OSError):
                    owner.handle(self)

            do_POST = do_CONNECT = do_GET

            def log_message(self, *_: object) -> None:
                pass

        self._server = ThreadingHTTPServer((LOOPBACK, self.port), Handler)
        self._server.socket.listen(100)
        if self._tls:
            self._server.socket = self._tls.wrap_socket(self._server.socket, server_side=True)
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()

    def kill(self) -> None:
        self._server.shutdown()
        self._server.server_close()


class Receiver(WebServer):
    """A webhook's other end. It keeps what it accepts apart from what it refuses."""

    def __init__(self, tls: ssl.SSLContext | None = None) -> None:
        super().__init__(tls)
        self.url, self.headers = f"{self.origin}/alerts", dict[str, str]()
        self.status: int | Callable[[Received], int] = 200
        """What it answers with. A function may take its time."""
        self.received: list[Received] = []
        self.refused: list[Received] = []

    def handle(self, request: BaseHTTPRequestHandler) -> None:
        body = request.rfile.read(int(request.headers.get("content-length", 0)))
        got = Received(time.time(), body, headers={k.lower(): v for k, v in request.headers.items()})
        status = self.status(got) if callable(self.status) else self.status
        (self.received if status == 200 else self.refused).append(got)
        self.reply(request, status, self.headers)


class Relay(Service):
    """A TCP connection to one of the servers above, which can be stalled, cut or damaged on the way back."""

    def __init__(self, to_port: int, rtsp: bool = True) -> None:
        self.port, self.to_port, self._rtsp = free_port(), to_port, rtsp
        self.delay_s = 0.0
        """Each connection waits this long before it carries anything."""
        self.stalled = False
        """Connections stay open and carry nothing."""
        self.damage: Callable[[bytes], bytes] | None = None
        """Applied to each RTP packet of an RTSP connection."""
        self._sockets: list[socket.socket] = []

    def start(self) -> None:
        listener = socket.create_server((LOOPBACK, self.port))
        self._sockets = [listener]
        threading.Thread(target=self._accept, args=(listener,), daemon=True).start()

    def kill(self) -> None:
        for each in self._sockets:
            _hang_up(each)
            each.close()

    def _accept(self, listener: socket.socket) -> None:
        with suppress(OSError):
            while True:
                self._sockets.append(client := listener.accept()[0])
                try:
                    self._sockets.append(server := socket.create_connection((LOOPBACK, self.to_port)))
                except OSError:
                    _hang_up(client)
                    continue
                for ends in (client, server, False), (server, client, self._rtsp):
                    threading.Thread(target=self._pump, args=ends, daemon=True).start()

    def _pump(self, source: socket.socket, target: socket.socket, back: bool) -> None:
        time.sleep(self.delay_s)
        dead = False  # a connection that has stalled never recovers
        with suppress(OSError, ValueError), source.makefile("rb") as stream:
            while data := stream.read(1):
                if back and data == b"$":  # interleaved: a channel, a length, and a packet
                    head = stream.read(3)
                    packet = stream.read(int.from_bytes(head[1:]))
                    data += head + (self.damage(packet) if self.damage and head[:1] == b"\0" else packet)
                elif back:
                    data += stream.readline()
                else:
                    data += stream.read1()
                dead |= self.stalled
                if not dead:
                    target.sendall(data)
        _hang_up(target)


def _hang_up(connection: socket.socket) -> None:
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
